package timeline

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"path"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/lazy"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// These bound what one step adds to the page.
const (
	maxFrames   = 12
	maxLogRunes = 2000
)

// builder fills a data, and stores each file, span and sentence once.
type builder struct {
	data
	// stepPrinter marks code with backticks, and printer writes plain text.
	printer, stepPrinter message.Printer
	directory            string
	workspace            trace.Files
	subject              *explain.Subject

	fileIndexes     map[string]int
	spanIndexes     map[trace.Span]int
	sentenceIndexes map[string]int
}

// noFile marks a file whose text cannot be shown.
const noFile = -1

func newBuilder(source Source) *builder {
	program := source.Program
	name := path.Base(program.Path)
	title := name
	if program.LineOffset > 0 {
		title += fmt.Sprintf(":%d", program.LineOffset+1)
	}
	printer := message.Printer{Language: cmp.Or(source.Language, message.English), Path: program.Path, LineOffset: program.LineOffset}
	stepPrinter := printer
	stepPrinter.Markdown = true
	headline := ""
	if source.Subject != nil {
		headline = stepPrinter.Sentence(source.Subject.Headline())
	}
	return &builder{
		subject: source.Subject,
		data: data{
			Title: title, Headline: headline, Language: printer.Language, Words: printer.Forms("page"), Queues: map[trace.Queue]string{},
			Files: []sourceFile{{name, program.Text, program.LineOffset}}, Spans: []*span{nil},
		},
		printer: printer.Remembering(), stepPrinter: stepPrinter.Remembering(),
		directory: path.Dir(program.Path), workspace: source.Files,
		fileIndexes:     map[string]int{program.Path: 0},
		spanIndexes:     map[trace.Span]int{{}: 0},
		sentenceIndexes: map[string]int{},
	}
}

func (builder *builder) model(descriptor trace.Model) modelData {
	drawn := modelData{Name: descriptor.Name, Title: builder.printer.Say(explain.Heading(descriptor)), Host: descriptor.Host, Batches: []trace.Queue{}}
	for _, queue := range []trace.Queue{trace.Timer, trace.Immediate} {
		if explain.RunsInBatches(descriptor, queue) {
			drawn.Batches = append(drawn.Batches, queue)
		}
	}
	return drawn
}

// draw returns the logs, jobs and steps of a replayed order.
func (builder *builder) draw(order *trace.Order, steps []explain.Step) run {
	drawn := run{Cut: order.StepsCut || compare.IsCut(order), Notes: []string{}, Logs: []log{}, Jobs: []job{}, order: order}
	inSteps, owners := map[int]bool{}, explain.Owners(order)
	for _, source := range steps {
		inSteps[source.Job] = true
	}
	for _, source := range order.Jobs {
		if !inSteps[source.ID] {
			continue
		}
		next := job{
			ID: source.ID, Queue: source.Queue, API: source.API, Note: builder.printer.Say(source.Note),
			Span: builder.span(source.Span), Callback: builder.span(source.Callback),
			Function: message.Escape(source.Function), PassesOn: source.PassesOn, BuiltIn: source.IsBuiltIn, Owner: builder.printer.Say(owners[source.ID]),
		}
		if _, named := builder.Queues[source.Queue]; !named {
			builder.Queues[source.Queue] = builder.printer.Say(explain.Queue(source.Queue))
		}
		if source.Queue == trace.Timer {
			next.DueAt = new(rounded(source.DueAt))
		}
		drawn.Jobs = append(drawn.Jobs, next)
	}
	for _, source := range steps {
		next := step{
			Kind: source.Kind, Job: source.Job, Time: rounded(source.Time), Clock: float64(message.Time(source.Time)), Turn: source.Turn, Phase: source.Phase,
			Deeper: len(source.Stack) > maxFrames, Span: builder.span(source.Span), Sentence: builder.sentence(source),
			Owner: builder.printer.Say(source.Owner), Text: builder.logText(cmp.Or(source.Text, message.Plain(source.Error))),
		}
		for _, frame := range source.Stack[:min(len(source.Stack), maxFrames)] {
			next.Stack = append(next.Stack, stackFrame{message.Escape(frame.Function), builder.span(frame.Span)})
		}
		if source.Kind == trace.Logged {
			printed := order.Logs[source.Log]
			next.Log = len(drawn.Logs)
			drawn.Logs = append(drawn.Logs, log{builder.logText(printed.Text), printed.Stream, builder.span(printed.Span), printed.Queue})
		}
		drawn.Steps = append(drawn.Steps, next)
	}
	return drawn
}

func rounded(milliseconds float64) float64 { return math.Round(milliseconds*1000) / 1000 }

var betweenSpacing = lazy.Regexp(`[^\n\t]+`)

// withoutFolder writes "…" for the program's folder and for those above it.
func (builder *builder) withoutFolder(text string) string {
	// A path of one part, such as /tmp, gives nothing away, and could be part of any text.
	for folder := builder.directory; strings.Count(folder, "/") > 1 && strings.Contains(text, "/"); folder = path.Dir(folder) {
		text = strings.ReplaceAll(strings.ReplaceAll(text, document.URIOfPath(folder), "file:///…"), folder, "/…")
	}
	if strings.Count(builder.printer.Path, "/") > 1 {
		text = strings.ReplaceAll(text, builder.printer.Path, "/…/"+path.Base(builder.printer.Path))
	}
	return text
}

// logText keeps a log's line breaks and tabs, and shows its other control characters as escapes. It takes
// out the program's folder, since a log may quote a path.
func (builder *builder) logText(text string) string {
	text = builder.withoutFolder(text)
	count := 0
	for offset := range text {
		if count++; count > maxLogRunes {
			text = text[:offset] + "…"
			break
		}
	}
	return betweenSpacing().ReplaceAllStringFunc(text, message.Escape)
}

// sentence has code between backticks, but for the last step's, which may quote the program and is plain text.
func (builder *builder) sentence(step explain.Step) int {
	printer := builder.stepPrinter
	if step.Kind == explain.Ended {
		printer = builder.printer
	}
	text := builder.withoutFolder(printer.Sentence(step.Reason))
	index, known := builder.sentenceIndexes[text]
	if !known {
		index = len(builder.Sentences)
		builder.Sentences, builder.sentenceIndexes[text] = append(builder.Sentences, text), index
	}
	return index
}

func (builder *builder) span(source trace.Span) int {
	index, known := builder.spanIndexes[source]
	if known || source.IsZero() {
		return index
	}
	if file := builder.file(source.File); file != noFile {
		index = len(builder.Spans)
		builder.Spans = append(builder.Spans, &span{file, source.Start.Line, source.Start.Column, source.End.Line, source.End.Column})
	}
	builder.spanIndexes[source] = index
	return index
}

func (builder *builder) file(filePath string) int {
	index, known := builder.fileIndexes[filePath]
	if known {
		return index
	}
	index = noFile
	if content, err := builder.workspace.ReadFile(filePath); err == nil {
		if text, err := document.Read(bytes.NewReader(content)); err == nil {
			name, isBelow := strings.CutPrefix(filePath, builder.directory+"/")
			if !isBelow {
				name = path.Base(filePath)
			}
			index = len(builder.Files)
			builder.Files = append(builder.Files, sourceFile{Name: name, Text: text})
		}
	}
	builder.fileIndexes[filePath] = index
	return index
}
