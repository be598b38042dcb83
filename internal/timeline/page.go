package timeline

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"path"
	"strings"
	"sync"
	"text/template"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed page/*.html page/*.css page/*.ts
var pageFiles embed.FS

// shell is all of the page but its data.
type shell struct{ Policy, Style, Script string }

// loadShell bundles the page's TypeScript and CSS. The binary holds esbuild anyway, and this way
// `go build` needs no Node and no generated file can go stale.
var loadShell = sync.OnceValues(func() (shell, error) {
	style, err := bundle("style.css")
	if err != nil {
		return shell{}, err
	}
	script, err := bundle("main.ts")
	if err != nil {
		return shell{}, err
	}
	policy := fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", digest(style), digest(script))
	return shell{Policy: policy, Style: style, Script: script}, nil
})

// fill makes the page. It uses text/template, since the policy's hashes need the script and the
// style to stay byte for byte as they are.
func fill(encodedData, needsScript string) (string, error) {
	parts, err := loadShell()
	if err != nil {
		return "", err
	}
	layout, err := template.ParseFS(pageFiles, "page/index.html")
	if err != nil {
		return "", err
	}
	var html strings.Builder
	err = layout.Execute(&html, struct {
		shell
		Data, NeedsScript string
	}{parts, encodedData, needsScript})
	return html.String(), err
}

// digest allows one inline script or style in a content security policy.
func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func bundle(entry string) (string, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry},
		Bundle:      true,
		Format:      api.FormatIIFE,
		Target:      api.ES2023,
		Plugins:     []api.Plugin{{Name: "embedded", Setup: serveEmbedded}},
	})
	if len(result.Errors) > 0 {
		return "", fmt.Errorf("bundling %s: %s", entry, result.Errors[0].Text)
	}
	return string(result.OutputFiles[0].Contents), nil
}

func serveEmbedded(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		name := path.Base(args.Path)
		if path.Ext(name) == "" {
			name += ".ts"
		}
		return api.OnResolveResult{Path: name, Namespace: "page"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		content, err := pageFiles.ReadFile("page/" + args.Path)
		return api.OnLoadResult{Contents: new(string(content)), Loader: api.LoaderDefault}, err
	})
}
