package project

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// MaxFileBytes is the size of the largest file that a program may read.
const MaxFileBytes = 8 << 20

// Root is the folder that a program may read, and implements trace.Files. Every access goes through
// os.Root, so neither ".." nor a symbolic link leads out. The zero Root holds nothing.
type Root struct {
	Path string
	// Buffers holds the text of open documents by path. They win over the disk.
	Buffers map[string]string
}

// ReadFile returns the content of a regular file.
func (root Root) ReadFile(filePath string) ([]byte, error) {
	if text, open := root.buffer(filePath); open {
		if len(text) > MaxFileBytes {
			return nil, trace.ErrUnavailable
		}
		return []byte(text), nil
	}
	return withFile(root, filePath, func(file *os.File, info fs.FileInfo) ([]byte, error) {
		if info.IsDir() {
			return nil, trace.ErrIsDirectory
		}
		if info.Size() > MaxFileBytes {
			return nil, trace.ErrUnavailable
		}
		return io.ReadAll(io.LimitReader(file, MaxFileBytes))
	})
}

// ReadSettings reads a package.json or a tsconfig.json, which applies from above the root too.
func (root Root) ReadSettings(filePath string) ([]byte, error) {
	content, err := root.ReadFile(filePath)
	// On Windows, even a look at another volume may reach another machine.
	volumeOf := func(name string) string { return filepath.VolumeName(document.SystemPath(name)) }
	if errors.Is(err, trace.ErrUnavailable) && root.Path != "" && path.Ext(filePath) == ".json" && volumeOf(filePath) == volumeOf(root.Path) {
		return Root{Path: path.Dir(filePath), Buffers: root.Buffers}.ReadFile(filePath)
	}
	return content, err
}

// Stat describes a regular file or a directory.
func (root Root) Stat(filePath string) (trace.FileInfo, error) {
	if text, open := root.buffer(filePath); open {
		return trace.FileInfo{Name: path.Base(filePath), Size: int64(len(text))}, nil
	}
	folder, _, info, err := root.find(filePath)
	if err != nil {
		return trace.FileInfo{}, filesError(err)
	}
	defer folder.Close()
	return trace.FileInfo{Name: path.Base(filePath), Size: info.Size(), IsDirectory: info.IsDir(), RealPath: root.realPath(filePath)}, nil
}

// realPath is empty unless a link inside the root leads to the file. The root keeps its own spelling.
func (root Root) realPath(filePath string) string {
	name := document.SystemPath(path.Clean(filePath))
	if resolved, _ := filepath.EvalSymlinks(name); resolved == name {
		return ""
	}
	if relative, inside := root.resolveLinks(filePath); inside && path.Join(root.Path, relative) != path.Clean(filePath) {
		return path.Join(root.Path, relative)
	}
	return ""
}

// ReadDirectory lists a directory by name, with the buffers in it that were never saved.
func (root Root) ReadDirectory(directory string) ([]trace.FileInfo, error) {
	return withFile(root, directory, func(file *os.File, info fs.FileInfo) ([]trace.FileInfo, error) {
		if !info.IsDir() {
			return nil, trace.ErrNotDirectory
		}
		entries, err := file.Readdir(-1)
		var listing []trace.FileInfo
		for _, entry := range entries {
			if _, open := root.buffer(path.Join(directory, entry.Name())); !open {
				listing = append(listing, trace.FileInfo{Name: entry.Name(), Size: entry.Size(), IsDirectory: entry.IsDir()})
			}
		}
		for filePath, text := range root.Buffers {
			if path.Dir(filePath) == path.Clean(directory) {
				listing = append(listing, trace.FileInfo{Name: path.Base(filePath), Size: int64(len(text))})
			}
		}
		slices.SortFunc(listing, func(a, b trace.FileInfo) int { return strings.Compare(a.Name, b.Name) })
		return listing, err
	})
}

func (root Root) buffer(filePath string) (string, bool) {
	if _, inside := relativePath(root.Path, filePath); !inside || root.Path == "" {
		return "", false
	}
	text, open := root.Buffers[document.CleanPath(filePath)]
	return text, open
}

// withFile hands an open regular file or directory to use, and reduces errors to those of trace.Files.
func withFile[T any](root Root, filePath string, use func(*os.File, fs.FileInfo) (T, error)) (T, error) {
	var nothing T
	file, info, err := root.open(filePath)
	if err != nil {
		return nothing, filesError(err)
	}
	defer file.Close()
	value, err := use(file, info)
	if err != nil {
		return nothing, filesError(err)
	}
	return value, nil
}

func (root Root) open(filePath string) (*os.File, fs.FileInfo, error) {
	folder, relative, info, err := root.find(filePath)
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	file, err := folder.OpenFile(relative, document.ReadFlags, 0)
	return file, info, err
}

// find looks without opening, since even a brief open of a FIFO or a device is felt at its other end.
// The caller closes the folder.
func (root Root) find(filePath string) (folder *os.Root, relative string, info fs.FileInfo, err error) {
	relative, inside := relativePath(root.Path, filePath)
	if !inside || root.Path == "" {
		return nil, "", nil, trace.ErrUnavailable
	}
	if folder, err = os.OpenRoot(document.SystemPath(root.Path)); err != nil {
		return nil, "", nil, err
	}
	info, err = folder.Stat(relative)
	if err != nil && errors.Is(filesError(err), trace.ErrUnavailable) {
		// os.Root refuses every absolute link, even one that leads back in, as package managers make.
		if resolved, inside := root.resolveLinks(filePath); inside {
			relative = resolved
			info, err = folder.Stat(relative)
		}
	}
	if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		err = trace.ErrUnavailable
	}
	if err != nil {
		folder.Close()
	}
	return folder, relative, info, err
}

func (root Root) resolveLinks(filePath string) (relative string, inside bool) {
	folder, folderError := filepath.EvalSymlinks(document.SystemPath(root.Path))
	file, fileError := filepath.EvalSymlinks(document.SystemPath(filePath))
	relative, inside = relativePath(filepath.ToSlash(folder), filepath.ToSlash(file))
	return relative, inside && folderError == nil && fileError == nil
}

func filesError(err error) error {
	switch {
	case errors.Is(err, syscall.ENOTDIR) && !errors.Is(err, fs.ErrNotExist), errors.Is(err, trace.ErrNotDirectory):
		return trace.ErrNotDirectory
	case errors.Is(err, fs.ErrNotExist):
		return fs.ErrNotExist
	case errors.Is(err, trace.ErrIsDirectory):
		return trace.ErrIsDirectory
	}
	return trace.ErrUnavailable
}

// relativePath returns the path of a file inside a folder, "." for the folder itself.
func relativePath(folder, filePath string) (string, bool) {
	folder, filePath = path.Clean(folder), path.Clean(filePath)
	if filePath == folder {
		return ".", true
	}
	return strings.CutPrefix(filePath, strings.TrimSuffix(folder, "/")+"/")
}
