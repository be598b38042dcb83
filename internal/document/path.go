package document

import (
	"net/url"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// shares holds the files of other machines: \\host\share\a.js is /UNC:/host/share/a.js. Unlike two
// slashes this survives path.Join, and no file of Windows has a colon in its name.
const shares = "/UNC:/"

const onWindows = runtime.GOOS == "windows"

// AbsolutePath turns a file name of this system into a path as trace.Request.Path is written.
func AbsolutePath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return fromSystem(absolute, onWindows), nil
}

func fromSystem(absolute string, windows bool) string {
	if !windows {
		return CleanPath(absolute)
	}
	slashed := strings.ReplaceAll(absolute, `\`, "/")
	for _, form := range [][2]string{{"//?/UNC/", shares}, {"//?/", "/"}, {"//", shares}} {
		if rest, found := strings.CutPrefix(slashed, form[0]); found {
			return CleanPath(form[1] + rest)
		}
	}
	return CleanPath("/" + slashed)
}

// SystemPath is the inverse of AbsolutePath.
func SystemPath(filePath string) string { return toSystem(filePath, onWindows) }

func toSystem(filePath string, windows bool) string {
	if !windows {
		return filePath
	}
	if share, found := strings.CutPrefix(filePath, shares); found {
		filePath = "//" + share
	} else if hasDrive(filePath) {
		filePath = filePath[1:3] + path.Join("/", filePath[3:])
	}
	return strings.ReplaceAll(filePath, "/", `\`)
}

// PathOfURI returns the path of a file: URI, and false for any other.
func PathOfURI(uri string) (string, bool) { return pathOfURI(uri, onWindows) }

func pathOfURI(uri string, windows bool) (string, bool) {
	// url.Parse refuses the escapes that editors write in a host, as in wsl%24, so it gets the host as a path.
	rest, hasHost := strings.CutPrefix(uri, "file://")
	if hasHost {
		uri = "file:///" + rest
	}
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || !strings.HasPrefix(parsed.Path, "/") {
		return "", false
	}
	if !hasHost {
		return CleanPath(parsed.Path), true
	}
	switch host, local, _ := strings.Cut(parsed.Path[1:], "/"); {
	case host == "" && windows && strings.HasPrefix(local, "/") && !hasDrive(path.Clean(local)):
		return CleanPath(shares + local), true
	case host == "" || strings.EqualFold(host, "localhost"):
		return CleanPath("/" + local), true
	case hasDrive(parsed.Path):
		return CleanPath(parsed.Path), true
	}
	return CleanPath(shares + parsed.Path), true
}

// URIOfPath is the inverse of PathOfURI.
func URIOfPath(filePath string) string {
	uri := url.URL{Scheme: "file", Path: filePath}
	if share, found := strings.CutPrefix(filePath, shares); found {
		host, rest, _ := strings.Cut(share, "/")
		uri.Host, uri.Path = host, "/"+rest
	}
	return uri.String()
}

// CleanPath gives a file one spelling. Editors disagree on the case of a drive letter and of a host.
func CleanPath(filePath string) string {
	cleaned := path.Clean(filePath)
	if share, found := strings.CutPrefix(cleaned, shares); found {
		host, rest, _ := strings.Cut(share, "/")
		return path.Join(shares, strings.ToLower(host), rest)
	}
	if hasDrive(cleaned) {
		return strings.ToUpper(cleaned[:2]) + cleaned[2:]
	}
	return cleaned
}

func hasDrive(filePath string) bool {
	return len(filePath) >= 3 && filePath[0] == '/' && filePath[2] == ':' && (len(filePath) == 3 || filePath[3] == '/')
}
