package browser

import (
	"net/url"
	"path"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// origin is where the page is served from. Its root is the page's folder.
const origin = "http://localhost"

func (loop *loop) pageURL() string {
	if request := loop.realm.Request; request.Language == trace.HTML {
		return loop.urlOf(request.Path)
	}
	return origin + "/"
}

func (loop *loop) urlOf(file string) string {
	relative := strings.TrimPrefix(file, path.Dir(loop.realm.Request.Path)+"/")
	return origin + (&url.URL{Path: path.Join("/", relative)}).EscapedPath()
}

// fileAt returns the file that a URL names, or nothing if the URL leads to another site.
func (loop *loop) fileAt(reference, referrer string) string {
	address, err := url.Parse(strings.TrimPrefix(strings.TrimSpace(reference), origin))
	if err != nil || address.Scheme != "" || address.Host != "" {
		return ""
	}
	if path.IsAbs(address.Path) {
		referrer = loop.realm.Request.Path
	}
	return path.Join(path.Dir(referrer), address.Path)
}

func (loop *loop) isFile(file string) bool {
	info, err := loop.realm.Loader.Stat(file)
	return err == nil && !info.IsDirectory
}

// addressOf resolves a specifier that is a URL or a path. A bare one is no address.
func addressOf(specifier, base string) (string, bool) {
	reference, err := url.Parse(specifier)
	isPath := strings.HasPrefix(specifier, "/") || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
	if err != nil || !isPath && !reference.IsAbs() {
		return specifier, false
	}
	start, _ := url.Parse(base)
	return start.ResolveReference(reference).String(), true
}

// inMemory reports whether an address holds its content, or names an object of the program's.
func inMemory(address string) bool {
	return strings.HasPrefix(address, "data:") || strings.HasPrefix(address, "blob:")
}

// readMemory gives what such an address stands for, and its media type.
func (loop *loop) readMemory(address string) (content []byte, mediaType string, isFound bool) {
	realm := loop.realm
	answer, isFound := realm.Invoke(realm.Libraries.Require("network"), "answerFromMemory", realm.VM.ToValue(address)).(*goja.Object)
	if !isFound {
		return nil, "", false
	}
	content, _ = answer.Get("bytes").Export().([]byte)
	return content, answer.Get("type").String(), true
}
