package trace

import (
	"errors"

	"loop-lsp/internal/model"
)

// Model is the runtime that a request or result is about.
type Model = model.Descriptor

// Language says how a program's text is parsed.
type Language string

// The languages. Only the browser model runs HTML.
const (
	JavaScript Language = "js" // JSX is accepted here too
	TypeScript Language = "ts"
	TSX        Language = "tsx"
	HTML       Language = "html"
)

// ModuleKind says whether a file runs as CommonJS (in the browser, a classic script) or as an ES module.
type ModuleKind string

// The module kinds. AutomaticKind decides as Node 24 does: extension, nearest package.json, syntax.
const (
	AutomaticKind ModuleKind = ""
	CommonJS      ModuleKind = "commonjs"
	ESModule      ModuleKind = "module"
)

// Detail says how much of a run is recorded.
type Detail int

const (
	// Orders explores the races and records the logs of each order, which is all that hints need.
	Orders Detail = iota
	// Causes replays one order and adds the jobs on each log's cause chain.
	Causes
	// Steps replays one order and adds every job and step, up to MaxSteps.
	Steps
)

// Depth says how far an exploration goes once it knows where each log can land.
type Depth int

const (
	// PositionsOnly is enough for hints. Among orders that differ in nothing else, any may come first.
	PositionsOnly Depth = iota - 1
	// UsualOrder puts the order of a typical machine first.
	UsualOrder
	// AllOrders also goes on finding orders, up to the limits.
	AllOrders
)

// Limits on what is accepted and recorded.
const (
	MaxSourceBytes = 1 << 20
	MaxSteps       = 50_000
	MaxEvents      = 20_000
)

// Request asks for one program to be run under one model.
type Request struct {
	// Path is absolute and slash-separated on every system (/C:/dir/a.js on Windows). The file need
	// not exist: it places the program, for its imports, and names it in spans.
	Path string
	// Text has no byte order mark.
	Text       string
	Language   Language
	Model      Model
	ModuleKind ModuleKind
	// Excerpt is set for a Markdown fence, and Component for the script of a Vue or Svelte file.
	Excerpt, Component bool
	Detail             Detail
	Timing             model.Timing
	Depth              Depth
	// Sites asks for the events of each order, and keeps apart the orders that differ only in those.
	Sites bool
	// Choices selects the order to replay when Detail is not Orders. None means the usual order.
	Choices []Choice
	// Survey asks for the file's functions in place of its own run.
	Survey *Survey
	// Call is the ID of a function, to replay the order of a call that Choices selects.
	Call string
}

// Files is the program's read-only view of the workspace. Paths are written as Request.Path is.
// Errors match fs.ErrNotExist, ErrIsDirectory, ErrNotDirectory or ErrUnavailable.
type Files interface {
	ReadFile(path string) ([]byte, error)
	Stat(path string) (FileInfo, error)
	ReadDirectory(path string) ([]FileInfo, error)
	// ReadSettings reads a package.json or tsconfig.json, even above the root. No program sees what it gives.
	ReadSettings(path string) ([]byte, error)
}

// FileInfo describes a file or a directory.
type FileInfo struct {
	Name        string
	Size        int64
	IsDirectory bool
	// RealPath is set by Stat when a symbolic link leads to the file.
	RealPath string
}

// Errors of Files.
var (
	ErrIsDirectory  = errors.New("is a directory")
	ErrNotDirectory = errors.New("is not a directory")
	// ErrUnavailable stands for what the real runtime might read but a simulated program may not:
	// anything outside the root, not a regular file, or too large.
	ErrUnavailable = errors.New("is outside the workspace, too large or not a regular file")
)
