package recorder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"loop-lsp/internal/testkit/realtest"
)

var clickDirective = regexp.MustCompile(`(?m)loop-lsp: click (.+?)\s*(?:-->|$)`)

// visit is one page for record.driver.mjs to load.
type visit struct {
	Address string   `json:"address"`
	Clicks  []string `json:"clicks"`
	Quiet   int64    `json:"quiet"`
}

// InChromium loads each file of one folder in turn, from a server on the loopback interface. A page
// has ended when its ready tasks have run and it has printed nothing for the quiet period.
func InChromium(files []string, quiet time.Duration) (runtime string, outcomes []Outcome, err error) {
	server := httptest.NewServer(serve(filepath.Dir(files[0])))
	defer server.Close()
	var visits []visit
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return "", nil, err
		}
		next := visit{Address: server.URL + "/?" + url.QueryEscape(filepath.Base(file)), Clicks: []string{}, Quiet: quiet.Milliseconds()}
		for _, found := range clickDirective.FindAllSubmatch(source, -1) {
			next.Clicks = append(next.Clicks, string(found[1]))
		}
		visits = append(visits, next)
	}
	return drive(visits)
}

// serve answers /?NAME with a page that runs that file, and any other path from the folder.
func serve(folder string) http.HandlerFunc {
	return func(response http.ResponseWriter, request *http.Request) {
		// A case reaches no other server.
		response.Header().Set("Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:")
		name := strings.TrimPrefix(request.URL.Path, "/")
		if name == "" {
			name, _ = url.QueryUnescape(request.URL.RawQuery)
			if filepath.Ext(name) != ".html" {
				kind := map[string]string{".mjs": "module"}[filepath.Ext(name)]
				response.Header().Set("Content-Type", mime.TypeByExtension(".html"))
				fmt.Fprintf(response, `<!doctype html><body><script type="%s" src="/%s"></script>`, kind, html.EscapeString(url.PathEscape(name)))
				return
			}
		}
		file, err := os.OpenInRoot(folder, name)
		if err != nil {
			response.WriteHeader(http.StatusNotFound)
			return
		}
		defer file.Close()
		http.ServeContent(response, request, name, time.Time{}, file)
	}
}

func drive(visits []visit) (runtime string, outcomes []Outcome, err error) {
	node, err := realtest.Node24.Find()
	if err != nil {
		return "", nil, err
	}
	chromium, err := realtest.Chromium.Find()
	if err != nil {
		return "", nil, err
	}
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", "loop-lsp/internal/testkit/recorder").Output()
	if err != nil {
		return "", nil, fmt.Errorf("the recorder runs only inside the repository: %w", err)
	}
	input, err := json.Marshal(visits)
	if err != nil {
		return "", nil, err
	}
	var complaint bytes.Buffer
	command := exec.Command(node, filepath.Join(strings.TrimSpace(string(folder)), "record.driver.mjs"))
	command.Env = append(os.Environ(), realtest.Chromium.Variable+"="+chromium)
	command.Stdin, command.Stderr = bytes.NewReader(input), &complaint
	output, err := command.Output()
	if err != nil {
		return "", nil, fmt.Errorf("driving Chromium, which needs npm ci: %w\n%s", err, &complaint)
	}
	var answer struct {
		Version  string
		Outcomes []Outcome
	}
	err = json.Unmarshal(output, &answer)
	return "chromium " + answer.Version, answer.Outcomes, err
}
