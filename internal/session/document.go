package session

import (
	"context"
	"crypto/sha256"
	"fmt"

	"loop-lsp/internal/document"
	"loop-lsp/internal/project"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

// Source is one version of a document.
type Source struct {
	// Path is written as trace.Request.Path is.
	Path string
	// LanguageID is the editor's. When it is empty or unknown, the path's extension decides.
	LanguageID string
	Text       string
	// Root is what the programs may read. Without one, it is found from the path.
	Root *project.Root
}

// Document is a file through all its versions.
type Document struct {
	session *Session
	queue   *queue
	// records holds one for each distinct program of the latest version.
	records map[recordKey]*record
	// surveyed lets the next version call only the functions that its edit touched.
	surveyed *surveyed
}

// recordKey holds everything that a result depends on, but for the files that it read.
type recordKey struct {
	root, text string
	request    description
}

// description is a digest, since a request in full takes kilobytes, and a post may have thousands.
type description [sha256.Size]byte

// Open adds a document, which has no text until Update gives it one.
func (session *Session) Open() *Document {
	session.mutex.Lock()
	defer session.mutex.Unlock()
	opened := &Document{session: session, queue: &queue{}}
	session.documents[opened] = true
	return opened
}

// Update returns the programs of a new version, and ends the work on those that are no longer in it.
// It runs nothing. It fails if the text is too large, which leaves the document with no program, or
// if ctx has ended: so a caller that cancels a version before it sends the next needs no other order.
func (file *Document) Update(ctx context.Context, source Source, chosen settings.Settings) ([]*Program, error) {
	if source.Root == nil {
		source.Root = new(project.FindRoot(source.Path))
	}
	var programs []*Program
	var keys []recordKey
	var refusal error
	if len(source.Text) > trace.MaxSourceBytes {
		refusal = document.ErrTooLarge
	} else {
		for _, found := range document.Programs(source.Path, source.LanguageID, source.Text) {
			program := &Program{Program: found, request: found.Request(trace.Model{}, chosen.Kind()), models: found.Models(chosen.Models)}
			program.request.Timing = chosen.Timing
			programs = append(programs, program)
			keys = append(keys, recordKey{source.Root.Path, found.Text, describe(program.request, program.models)})
		}
	}

	file.session.mutex.Lock()
	defer file.session.mutex.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	kept := make(map[recordKey]*record, len(keys))
	for index, key := range keys {
		if kept[key] == nil {
			kept[key] = file.records[key]
		}
		if kept[key] == nil {
			kept[key] = newRecord(file, *source.Root)
		}
		programs[index].record = kept[key]
	}
	file.keepOnly(kept)
	file.session.scheduler.setProgramCount(file.queue, len(kept))
	return programs, refusal
}

// describe tells apart the requests about one text. It prints every field, so none can be forgotten.
func describe(request trace.Request, models []trace.Model) description {
	survey := request.Survey
	request.Text, request.Survey = "", nil
	digest := sha256.New()
	_, _ = fmt.Fprintf(digest, "%#v %#v %#v", request, survey, models)
	return description(digest.Sum(nil))
}

// keepOnly forgets all other records. The caller holds the mutex.
func (file *Document) keepOnly(kept map[recordKey]*record) {
	for key, record := range file.records {
		if kept[key] != record {
			record.forget()
		}
	}
	file.records = kept
}

// Focus says that a person is waiting for this document. Its programs go before all others.
func (file *Document) Focus() { file.session.scheduler.focus(file.queue) }

// Close ends the work on the document.
func (file *Document) Close() {
	file.session.mutex.Lock()
	defer file.session.mutex.Unlock()
	file.keepOnly(nil)
	delete(file.session.documents, file)
	giveBack().Reset(giveBackAfter)
}
