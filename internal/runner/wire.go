package runner

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"slices"
	"time"

	"loop-lsp/internal/trace"
)

func init() {
	for _, argument := range trace.ArgumentTypes() {
		gob.Register(argument)
	}
}

// parentMessage is what a worker reads. One field is set.
//
// All models of a program travel as one batch, so that they share one compilation and one round trip:
//
//	parent                          worker
//	batch                  ─▶
//	                       ◀─       a question about a file, once for each file
//	answer                 ─▶
//	                       ◀─       the logs so far, only from a run that takes a while
//	                       ◀─       a result for each model, or the limit that stopped the worker
type parentMessage struct {
	Batch  *batch
	Answer *fileAnswer
}

// batch asks for one request to be run under each of several models.
type batch struct {
	Request trace.Request
	Models  []trace.Model
	// Budget is the time that the models have between them.
	Budget time.Duration
	// SideBySide lets the models start at once, on a first try.
	SideBySide bool
	// Careful sends each log and result at once, for a program that has crashed a worker before.
	Careful bool
}

// workerMessage is what the parent reads. Results come first: Logs and Stop belong to the model
// that follows them.
type workerMessage struct {
	Results  []trace.Result
	Logs     []trace.Log
	Question *fileQuestion
	// Stop is the limit for which the worker is about to exit.
	Stop trace.Cause
	// Memory comes with the last result, and is the most that the worker was seen to hold.
	Memory uint64
}

// sender writes each message in one piece, where gob would write once for every type that is new.
type sender struct {
	buffer  *bufio.Writer
	encoder *gob.Encoder
}

func newSender(writer io.Writer) sender {
	buffer := bufio.NewWriterSize(writer, 16<<10)
	return sender{buffer, gob.NewEncoder(buffer)}
}

func (sender sender) send(message any) error {
	if err := sender.encoder.Encode(message); err != nil {
		return err
	}
	return sender.buffer.Flush()
}

type fileOperation int

const (
	readFile fileOperation = iota
	statFile
	readDirectory
	readSettings
)

type fileQuestion struct {
	Operation fileOperation
	Path      string
}

type fileAnswer struct {
	Content []byte
	Info    trace.FileInfo
	Listing []trace.FileInfo
	// Failure indexes fileErrors.
	Failure int
}

var fileErrors = []error{nil, fs.ErrNotExist, trace.ErrIsDirectory, trace.ErrNotDirectory, trace.ErrUnavailable}

// answerFrom is the parent's side of a question.
func (question fileQuestion) answerFrom(files trace.Files) *fileAnswer {
	var answer fileAnswer
	var err error
	switch question.Operation {
	case readFile:
		answer.Content, err = files.ReadFile(question.Path)
	case readSettings:
		answer.Content, err = files.ReadSettings(question.Path)
	case statFile:
		answer.Info, err = files.Stat(question.Path)
	case readDirectory:
		answer.Listing, err = files.ReadDirectory(question.Path)
	}
	if answer.Failure = slices.IndexFunc(fileErrors, func(known error) bool { return errors.Is(err, known) }); answer.Failure < 0 {
		answer.Failure = slices.Index(fileErrors, trace.ErrUnavailable)
	}
	return &answer
}

// parentFiles is the worker's side.
type parentFiles func(fileQuestion) *fileAnswer

func (ask parentFiles) ReadFile(path string) ([]byte, error) {
	answer := ask(fileQuestion{readFile, path})
	return answer.Content, fileErrors[answer.Failure]
}

func (ask parentFiles) ReadSettings(path string) ([]byte, error) {
	answer := ask(fileQuestion{readSettings, path})
	return answer.Content, fileErrors[answer.Failure]
}

func (ask parentFiles) Stat(path string) (trace.FileInfo, error) {
	answer := ask(fileQuestion{statFile, path})
	return answer.Info, fileErrors[answer.Failure]
}

func (ask parentFiles) ReadDirectory(path string) ([]trace.FileInfo, error) {
	answer := ask(fileQuestion{readDirectory, path})
	return answer.Listing, fileErrors[answer.Failure]
}
