package analysis

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
	"github.com/go-sourcemap/sourcemap"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// sourceMap is one of esbuild's source maps, parsed on first use.
type sourceMap struct {
	raw      []byte
	parsed   sync.Once
	consumer *sourcemap.Consumer
	// unmappedLines counts the generated lines before the first that comes from the source.
	unmappedLines int
}

// parse moves both sides of the map down a line, since go-sourcemap drops whatever maps to the very
// first character of a source.
func (step *sourceMap) parse() {
	if step.raw == nil {
		return
	}
	const key, oneLineDown = `"mappings": "`, "AACA;"
	head, mappings, _ := bytes.Cut(step.raw, []byte(key))
	step.unmappedLines = len(mappings) - len(bytes.TrimLeft(mappings, ";"))
	step.consumer, _ = sourcemap.Parse("", slices.Concat(head, []byte(key+oneLineDown), mappings))
	step.raw = nil
}

// mapping is one step back from generated code.
type mapping struct {
	*sourceMap
	// addedLines were put in front of the generated code afterwards.
	addedLines int
}

// back also returns the name of an identifier that the step renamed.
func (step mapping) back(position trace.Position) (trace.Position, string, bool) {
	step.parsed.Do(step.parse)
	if step.consumer == nil || position.Line <= step.addedLines+step.unmappedLines {
		return position, "", false
	}
	_, name, line, column, ok := step.consumer.Source(position.Line-step.addedLines+1, position.Column-1)
	return trace.Position{Line: line - 1, Column: column + 1}, name, ok
}

// origin moves esbuild's positions to the file's: the text may start inside a page, and JavaScript
// also ends a line at U+2028 and U+2029, which an editor does not.
type origin struct {
	start trace.Position
	// lines holds where each of esbuild's lines starts, if the text has such a character.
	lines []trace.Position
}

func newOrigin(source engine.Source) origin {
	result := origin{start: source.Origin}
	if source.Origin.Line == 0 {
		result.start = trace.Position{Line: 1, Column: 1}
	}
	if !strings.Contains(source.Text, "\u2028") && !strings.Contains(source.Text, "\u2029") {
		return result
	}
	position := trace.Position{Line: 1, Column: 1}
	result.lines = []trace.Position{position}
	for _, character := range strings.ReplaceAll(source.Text, "\r\n", "\n") {
		position.Column += utf16.RuneLen(character)
		if character == '\n' || character == '\r' {
			position = trace.Position{Line: position.Line + 1, Column: 1}
		}
		if strings.ContainsRune("\n\r\u2028\u2029", character) {
			result.lines = append(result.lines, position)
		}
	}
	return result
}

func (origin origin) place(position trace.Position) trace.Position {
	if position.Line <= len(origin.lines) {
		start := origin.lines[position.Line-1]
		position = trace.Position{Line: start.Line, Column: start.Column + position.Column - 1}
	}
	if position.Line == 1 {
		position.Column += origin.start.Column - 1
	}
	position.Line += origin.start.Line - 1
	return position
}

// extent is a range of the generated code, as the byte offsets of its first and last character.
type extent struct{ first, last int }

// call is what the rewrite learnt about a call expression.
type call struct {
	extent
	function                         *function
	forwards, isStatement, isGuarded bool
	callee                           string
}

// locator maps generated code back to the user's text, only when asked, and remembers its answers.
type locator struct {
	path       string
	code       string
	lineStarts []int
	maps       []mapping
	origin     origin
	// calls is keyed by the offset that a stack frame reports: a call's "(", or the "new".
	calls map[int]call
	// uses is keyed likewise, for what is assigned to or taken apart.
	uses             map[int]engine.Subject
	marks, functions []extent
	// markFunctions holds the function that each mark is, or is in.
	markFunctions []*function
	// text is the source, if it is JavaScript.
	source, text string

	// mutex guards the answers, since models that run at once share a script.
	mutex      sync.Mutex
	frameSites map[goja.StackFrame]*engine.Place
	markSites  map[int]*engine.Place
}

func newLocator(source engine.Source, code string, maps []mapping) *locator {
	lineStarts := []int{0}
	for line := range strings.Lines(code) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	text := ""
	if source.Language == trace.JavaScript {
		text = source.Text
	}
	return &locator{
		source: source.Text, text: text, uses: map[int]engine.Subject{},
		path: source.Path, code: code, lineStarts: lineStarts, maps: maps, origin: newOrigin(source),
		calls: map[int]call{}, frameSites: map[goja.StackFrame]*engine.Place{}, markSites: map[int]*engine.Place{},
	}
}

func (places *locator) offset(position file.Position) int {
	line := min(max(position.Line, 1), len(places.lineStarts))
	return min(places.lineStarts[line-1]+max(position.Column, 1)-1, len(places.code))
}

func (places *locator) generatedPosition(offset int) trace.Position {
	offset = min(max(offset, 0), len(places.code))
	line := sort.SearchInts(places.lineStarts, offset+1)
	return trace.Position{Line: line, Column: 1 + utf16Length(places.code[places.lineStarts[line-1]:offset])}
}

func (places *locator) original(offset int) (position trace.Position, ok bool) {
	position = places.generatedPosition(offset)
	for _, step := range places.maps {
		if position, _, ok = step.back(position); !ok {
			return position, false
		}
	}
	return places.origin.place(position), true
}

// between maps a range of the generated code. It is nil inside esbuild's helpers.
func (places *locator) between(first, last int) *engine.Place {
	start, ok := places.original(first)
	if !ok {
		return nil
	}
	end, ok := places.original(last)
	if !ok || end.Compare(start) < 0 {
		end = start
	}
	end.Column++
	return &engine.Place{Span: trace.Span{File: places.path, Start: start, End: end}}
}

func (places *locator) Frame(frame goja.StackFrame) *engine.Place {
	places.mutex.Lock()
	defer places.mutex.Unlock()
	site, known := places.frameSites[frame]
	if known {
		return site
	}
	offset := places.offset(frame.Position())
	found, isCall := places.calls[offset]
	if !isCall {
		if site = places.between(offset, offset); site != nil {
			site.IsTopLevel = !slices.ContainsFunc(places.functions, func(body extent) bool { return body.first <= offset && offset <= body.last })
		}
	} else if found.function != nil {
		if site = places.between(found.first, found.last); site != nil {
			site.Function, site.Forwards, site.Callee = found.function.name, found.forwards, found.callee
			site.IsStatement, site.IsGuarded, site.IsTopLevel = found.isStatement, found.isGuarded, found.function.mark == 0
		}
	}
	places.frameSites[frame] = site
	return site
}

func (places *locator) Subject(frame goja.StackFrame) engine.Subject {
	offset := places.offset(frame.Position())
	subject := places.uses[offset]
	subject.Operand = places.originalCallee(call{extent: extent{first: offset}, callee: subject.Operand})
	if found, isCall := places.calls[offset]; isCall {
		subject.Callee = places.originalCallee(found)
	} else if !strings.HasSuffix(places.code[:offset], ".") {
		_, subject.Variable = places.wordAt(offset)
	}
	return subject
}

func (places *locator) Mark(index int) *engine.Place {
	places.mutex.Lock()
	defer places.mutex.Unlock()
	site, known := places.markSites[index]
	if !known {
		site = places.between(places.marks[index].first, places.marks[index].last)
		if function := places.markFunctions[index]; site != nil && function != nil {
			site.Function = function.name
		}
		places.markSites[index] = site
	}
	return site
}
