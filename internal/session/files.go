package session

import (
	"maps"
	"path"
	"slices"
	"sync/atomic"

	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

// trackedFiles is a program's view of the workspace. It notes each path before it looks at the
// current buffers, so a change is either seen by the run or finds the path noted.
type trackedFiles struct {
	session *Session
	root    project.Root
	// paths also holds those that were not found, and for a directory's listing its anyEntry. The
	// session's mutex guards it.
	paths map[string]bool
	// hasRead is set once the program has had the content of another file.
	hasRead atomic.Bool
}

// anyEntry stands for every name in a directory.
func anyEntry(directory string) string { return path.Join(directory, "*") }

func (files *trackedFiles) note(filePath string) project.Root {
	files.session.mutex.Lock()
	defer files.session.mutex.Unlock()
	files.paths[path.Clean(filePath)] = true
	root := files.root
	root.Buffers = files.session.buffers
	return root
}

func (files *trackedFiles) ReadFile(filePath string) ([]byte, error) {
	content, err := files.note(filePath).ReadFile(filePath)
	if err == nil {
		files.hasRead.Store(true)
	}
	return content, err
}

func (files *trackedFiles) ReadSettings(filePath string) ([]byte, error) {
	return files.note(filePath).ReadSettings(filePath)
}

func (files *trackedFiles) Stat(filePath string) (trace.FileInfo, error) {
	return files.note(filePath).Stat(filePath)
}

func (files *trackedFiles) ReadDirectory(directory string) ([]trace.FileInfo, error) {
	return files.note(anyEntry(directory)).ReadDirectory(directory)
}

// SetBuffer makes a text stand in for a file on disk, or with nil ends that. It returns what
// FilesChanged does.
func (session *Session) SetBuffer(filePath string, text *string) map[*Document]bool {
	session.mutex.Lock()
	session.buffers = maps.Clone(session.buffers)
	if text == nil {
		delete(session.buffers, filePath)
	} else {
		session.buffers[filePath] = *text
	}
	session.mutex.Unlock()
	return session.FilesChanged(filePath)
}

// FilesChanged forgets the programs that looked at these files or folders. It returns their
// documents, which need another Update.
func (session *Session) FilesChanged(filePaths ...string) map[*Document]bool {
	changed := map[string]bool{}
	for _, filePath := range filePaths {
		changed[path.Clean(filePath)], changed[anyEntry(path.Dir(filePath))] = true, true
	}
	// Editors report a folder that came or went, and not each file in it.
	isChanged := func(filePath string) bool {
		for ; len(filePath) > 1; filePath = path.Dir(filePath) {
			if changed[filePath] {
				return true
			}
		}
		return false
	}
	session.mutex.Lock()
	defer session.mutex.Unlock()
	outdated := map[*Document]bool{}
	for file := range session.documents {
		if file.forgetReaders(isChanged) {
			outdated[file] = true
		}
	}
	return outdated
}

// ForgetFiles forgets the programs that looked at any other file, and reports whether there were some.
func (file *Document) ForgetFiles() bool {
	file.session.mutex.Lock()
	defer file.session.mutex.Unlock()
	return file.forgetReaders(func(string) bool { return true })
}

func (file *Document) forgetReaders(isChanged func(filePath string) bool) (forgot bool) {
	if file.surveyed != nil && slices.ContainsFunc(slices.Collect(maps.Keys(file.surveyed.paths)), isChanged) {
		file.surveyed = nil
	}
	for key, record := range file.records {
		for filePath := range record.files.paths {
			if isChanged(filePath) {
				record.forget()
				delete(file.records, key)
				forgot = true
				break
			}
		}
	}
	return forgot
}

// Dependencies returns the paths that the document's programs have looked at or for, sorted. The
// listing of a directory has "*" for its last name.
func (file *Document) Dependencies() []string {
	file.session.mutex.Lock()
	defer file.session.mutex.Unlock()
	paths := map[string]bool{}
	for _, record := range file.records {
		maps.Copy(paths, record.files.paths)
	}
	return slices.Sorted(maps.Keys(paths))
}
