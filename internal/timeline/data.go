package timeline

import (
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// data is the JSON in the page, which page/data.ts describes. It holds no absolute path, since
// people share the page.
type data struct {
	Title     string                 `json:"title"`
	Headline  string                 `json:"headline"`
	Language  message.Language       `json:"language"`
	Words     map[string]string      `json:"words"`
	Queues    map[trace.Queue]string `json:"queues"`
	Models    []modelData            `json:"models"`
	Files     []sourceFile           `json:"files"`
	Spans     []*span                `json:"spans"`
	Sentences []string               `json:"sentences"`
	Runs      []run                  `json:"runs"`
	Opening   []int                  `json:"opening"`
}

type modelData struct {
	Name    string        `json:"name"`
	Title   string        `json:"title"`
	Host    model.Host    `json:"host"`
	Batches []trace.Queue `json:"batches"`
}

type sourceFile struct {
	Name       string `json:"name"`
	Text       string `json:"text"`
	LineOffset int    `json:"lineOffset"`
}

type span struct {
	File      int `json:"file"`
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

type run struct {
	Model       trace.Model `json:"model"`
	ModuleKind  string      `json:"moduleKind"`
	Label       string      `json:"label"`
	Notes       []string    `json:"notes"`
	Cut         bool        `json:"cut"`
	Hinted      bool        `json:"hinted"`
	Partings    []int       `json:"partings"`
	Differences []string    `json:"differences"`
	Logs        []log       `json:"logs"`
	Jobs        []job       `json:"jobs"`
	Steps       []step      `json:"steps"`

	order   *trace.Order
	kind    trace.ModuleKind
	isUsual bool
}

type log struct {
	Text   string       `json:"text"`
	Stream trace.Stream `json:"stream"`
	Span   int          `json:"span"`
	Queue  trace.Queue  `json:"queue"`
}

type job struct {
	ID       int         `json:"id"`
	Queue    trace.Queue `json:"queue"`
	API      string      `json:"api"`
	Span     int         `json:"span"`
	Callback int         `json:"callback"`
	Function string      `json:"function,omitempty"`
	PassesOn bool        `json:"passesOn,omitempty"`
	BuiltIn  bool        `json:"builtIn,omitempty"`
	Owner    string      `json:"owner,omitempty"`
	DueAt    *float64    `json:"dueAt,omitempty"`
	Note     string      `json:"note,omitempty"`
}

type step struct {
	Kind     trace.StepKind `json:"kind"`
	Job      int            `json:"job,omitempty"`
	Log      int            `json:"log,omitempty"`
	Time     float64        `json:"time"`
	Clock    float64        `json:"clock"`
	Turn     int            `json:"turn"`
	Phase    trace.Phase    `json:"phase"`
	Stack    []stackFrame   `json:"stack,omitempty"`
	Deeper   bool           `json:"deeper,omitempty"`
	Span     int            `json:"span,omitempty"`
	Owner    string         `json:"owner,omitempty"`
	Text     string         `json:"text,omitempty"`
	Sentence int            `json:"sentence"`
}

type stackFrame struct {
	Name string `json:"name"`
	Span int    `json:"span"`
}
