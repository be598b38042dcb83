package document

import (
	"net/url"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// AbsolutePath turns a file name of this system into a path as trace.Request.Path is written.
func AbsolutePath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	slashed := filepath.ToSlash(absolute)
	if !strings.HasPrefix(slashed, "/") {
		slashed = "/" + slashed
	}
	return cleanPath(slashed), nil
}

// SystemPath is the inverse of AbsolutePath.
func SystemPath(filePath string) string {
	if runtime.GOOS == "windows" && hasDrive(filePath) {
		return filepath.Join(filePath[1:3]+`\`, filePath[3:])
	}
	return filepath.FromSlash(filePath)
}

// PathOfURI returns the path of a file: URI, and false for any other.
func PathOfURI(uri string) (string, bool) {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || !strings.HasPrefix(parsed.Path, "/") {
		return "", false
	}
	if parsed.Host != "" && parsed.Host != "localhost" {
		return cleanPath("//" + parsed.Host + parsed.Path), true
	}
	return cleanPath(parsed.Path), true
}

// URIOfPath is the inverse of PathOfURI.
func URIOfPath(filePath string) string {
	uri := url.URL{Scheme: "file", Path: filePath}
	if share, found := strings.CutPrefix(filePath, "//"); found {
		host, rest, _ := strings.Cut(share, "/")
		uri.Host, uri.Path = host, "/"+rest
	}
	return uri.String()
}

// cleanPath gives a file one spelling. Editors disagree on the case of a drive letter, and a
// Windows share keeps its two slashes.
func cleanPath(filePath string) string {
	cleaned := path.Clean(filePath)
	switch {
	case hasDrive(cleaned):
		return strings.ToUpper(cleaned[:2]) + cleaned[2:]
	case runtime.GOOS == "windows" && strings.HasPrefix(filePath, "//"):
		return "/" + cleaned
	}
	return cleaned
}

func hasDrive(filePath string) bool {
	return len(filePath) >= 3 && filePath[0] == '/' && filePath[2] == ':' && (len(filePath) == 3 || filePath[3] == '/')
}

// relativePath returns the path of a file inside a folder, "." for the folder itself.
func relativePath(folder, filePath string) (string, bool) {
	folder, filePath = path.Clean(folder), path.Clean(filePath)
	if filePath == folder {
		return ".", true
	}
	return strings.CutPrefix(filePath, strings.TrimSuffix(folder, "/")+"/")
}
