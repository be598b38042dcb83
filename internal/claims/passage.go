package claims

import (
	"slices"
	"strings"

	"loop-lsp/internal/document"
	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// passage is a run of text that may hold claims about one program.
type passage struct {
	kind  passageKind
	path  string
	lines []line
	// introduction is the paragraph before a fence, info the text after its backticks, and opening their place.
	introduction, info string
	opening            trace.Position
	// surroundings is the prose around the program, which may say what runtime it is about.
	surroundings string
	// earlier is the prose between the program and the passage, and sequel that after the passage.
	earlier, sequel string
	// isFurther is set when another fence stands between the program and the passage.
	isFurther bool

	// A comment is beside code on its line, or under code on the line before. It follows that code
	// unless it may as well lead to the next line, and is a title if it can only do that.
	isBesideCode, isUnderCode, followsCode, isTitle bool

	// isBefore marks the sentence that leads to the program, and leadsOn prose that another program follows.
	isBefore, leadsOn bool

	// answerSpan is where an answer names its option, and options holds all those of its quiz.
	answerSpan trace.Span
	options    []option
}

type passageKind int

const (
	// comment is a block comment, or line comments that follow one another.
	comment passageKind = iota
	fence
	prose
	// answer is the option of a quiz that its answer names.
	answer
)

// line is a piece of one line of the document.
type line struct {
	text  string
	start trace.Position
	// isRemark marks a comment among the lines of a fence.
	isRemark bool
}

// from returns the line from a byte offset on, without the space around it.
func (piece line) from(offset int) line {
	text := strings.TrimSpace(piece.text[offset:])
	piece.start.Column += document.Width(piece.text[:offset+strings.Index(piece.text[offset:], text)])
	piece.text = text
	return piece
}

func (piece line) end() trace.Position {
	return trace.Position{Line: piece.start.Line, Column: piece.start.Column + document.Width(piece.text)}
}

var marker = lazy.Regexp(`^(?:(?://+|#+|[*>•+-]|[-=]+>|→|>>)(?:\s+|$)|//+)+`)

// unmarked returns the line without its bullets and prompts.
func (piece line) unmarked() line {
	piece = piece.from(0)
	return piece.from(len(marker().FindString(piece.text)))
}

// optOut is the word after a fence's language that leaves a block unchecked.
const optOut = "no-check"

// passages returns the text about a program, and false if it is not to be checked.
func (source *Document) passages(program document.Program) ([]*passage, bool) {
	passages := commentPassages(program)
	if index, inFence := source.fenceOf(program); inFence {
		own := source.fences[index]
		// Output is often put in a js fence.
		if strings.Contains(own.Info, optOut) || !isProgram(own) {
			return nil, false
		}
		for _, found := range passages {
			found.surroundings, found.sequel = sectionEnd(own.Lead)+own.Info, textOf(sectionStart(own.Trail))
		}
		passages = slices.Concat(source.sentenceBefore(own), passages, source.passagesAfter(index))
	} else if len(passages) == 0 {
		return nil, false
	}
	for _, found := range passages {
		found.path = source.path
	}
	return withAnswer(passages), true
}

// passagesAfter returns the prose and the fences between a program and the next.
func (source *Document) passagesAfter(index int) []*passage {
	const furthest = 8
	var passages []*passage
	own, earlier := source.fences[index], ""
	surroundings := sectionEnd(own.Lead) + own.Info
	for distance, previous := range source.fences[index:min(len(source.fences), index+furthest)] {
		next, trail := index+distance+1, sectionStart(previous.Trail)
		isLast := next == len(source.fences) || isProgram(source.fences[next])
		if lines := source.sentences(trail); len(lines) > 0 {
			passages = append(passages, &passage{
				kind: prose, lines: lines, earlier: earlier, surroundings: surroundings, isFurther: distance > 0,
				leadsOn: isLast && next < len(source.fences) && len(trail) == len(previous.Trail),
			})
		}
		if isLast {
			break
		}
		earlier += textOf(previous.Trail)
		if block := source.fences[next]; !strings.Contains(block.Info, optOut) {
			found := fencePassage(block)
			found.earlier, found.isFurther = earlier, distance > 0 && !isCommand(previous) || len(trail) < len(previous.Trail)
			if distance == 0 {
				found.surroundings += surroundings
			}
			passages = append(passages, found)
		}
	}
	return passages
}

func fencePassage(block document.Fence) *passage {
	found := &passage{kind: fence, info: block.Info, opening: block.Opening, surroundings: sectionEnd(block.Lead), sequel: textOf(sectionStart(block.Trail))}
	for _, before := range slices.Backward(block.Lead) {
		if text := strings.TrimSpace(withoutMarkup(before.Text)); text != "" {
			found.introduction = text
			break
		}
	}
	hasOutput := slices.ContainsFunc(strings.Split(block.Text, "\n"), func(text string) bool {
		return strings.TrimSpace(text) != "" && !isComment(text)
	})
	for number, text := range strings.Split(strings.TrimSuffix(block.Text, "\n"), "\n") {
		start := block.ToDocument(trace.Position{Line: number + 1, Column: 1})
		found.lines = append(found.lines, line{text, start, hasOutput && isComment(text)}.unmarked())
	}
	return found
}

func isComment(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "#")
}

var (
	looksLikeCode = lazy.Regexp(`(?m)^(?:[^/\n]|/[^/\n])*?(\w\(|\)\(| = |</|<script|;[ \t]*$)`)
	stackLine     = lazy.Regexp(`(?m)^\s*at .*$`)
	command       = lazy.Regexp(`^\W*(?:node|npm|npx|deno|bun|tsx|ts-node) .*\n$`)
)

func isProgram(block document.Fence) bool {
	return block.Language != "" && looksLikeCode().MatchString(stackLine().ReplaceAllString(block.Text, ""))
}

// isCommand reports whether a fence only says how to run the program.
func isCommand(block document.Fence) bool { return command().MatchString(block.Text) }

func (source *Document) fenceOf(program document.Program) (int, bool) {
	return slices.BinarySearchFunc(source.fences, program.LineOffset, func(fence document.Fence, offset int) int {
		return fence.LineOffset - offset
	})
}
