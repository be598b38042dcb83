package message

import (
	"go/ast"
	goparser "go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	jsast "github.com/dop251/goja/ast"
	jsparser "github.com/dop251/goja/parser"
	"github.com/evanw/esbuild/pkg/api"
)

// use is one place at which the product asks for an entry of the catalogue.
type use struct {
	place, code string
	arguments   []string
	fault       string
}

const notLiteral = "the code or the name of an argument is not a literal"

func usesInProject(t *testing.T) []use {
	t.Helper()
	var uses []use
	project := os.DirFS("../..")
	for _, folder := range []string{"cmd", "internal", "web"} {
		err := fs.WalkDir(project, folder, func(name string, file fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case file.IsDir() && slices.Contains([]string{"testdata", "testkit", "node_modules", "examples"}, file.Name()):
				return fs.SkipDir
			case file.IsDir() || strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, ".d.ts"):
				return nil
			}
			source, err := fs.ReadFile(project, name)
			uses = append(uses, usesInFile(t, name, string(source))...)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return uses
}

var markedWords = regexp.MustCompile(`data-say-[\w-]+="([^"]*)"`)

func usesInFile(t *testing.T, name, source string) (uses []use) {
	t.Helper()
	switch filepath.Ext(name) {
	case ".go":
		return usesInGo(t, name, source)
	case ".js", ".ts":
		return usesInScript(t, name, source)
	case ".html":
		for _, match := range markedWords.FindAllStringSubmatch(source, -1) {
			uses = append(uses, use{place: name, code: match[1]})
		}
	}
	return uses
}

func usesInGo(t *testing.T, name, source string) (uses []use) {
	t.Helper()
	files := token.NewFileSet()
	file, err := goparser.ParseFile(files, name, source, goparser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || !slices.Contains([]string{"trace.Because", "Because"}, types.ExprString(call.Fun)) {
			return true
		}
		found := use{place: files.Position(call.Pos()).String()}
		literal := func(expression ast.Expr) string {
			text, err := strconv.Unquote(types.ExprString(expression))
			if err != nil {
				found.fault = notLiteral
			}
			return text
		}
		found.code = literal(call.Args[0])
		if with, isLiteral := call.Args[1].(*ast.CompositeLit); isLiteral {
			for _, element := range with.Elts {
				found.arguments = append(found.arguments, literal(element.(*ast.KeyValueExpr).Key))
			}
		} else if types.ExprString(call.Args[1]) != "nil" {
			found.fault = notLiteral
		}
		uses = append(uses, found)
		return true
	})
	return uses
}

// usesInScript finds a host's calls of host.assume and host.stop, and the page's calls of say.
func usesInScript(t *testing.T, name, source string) (uses []use) {
	t.Helper()
	// goja's parser knows neither types nor modules.
	loader := map[string]api.Loader{".js": api.LoaderJS, ".ts": api.LoaderTS}[filepath.Ext(name)]
	script := api.Transform(source, api.TransformOptions{Loader: loader, Format: api.FormatCommonJS, Target: api.ES2017})
	if len(script.Errors) > 0 {
		t.Fatalf("%s: %s", name, script.Errors[0].Text)
	}
	program, err := jsparser.ParseFile(nil, name, "(function () {"+string(script.Code)+"})", 0)
	if err != nil {
		t.Fatal(err)
	}
	eachCall(reflect.ValueOf(program.Body), func(call *jsast.CallExpression) {
		callee := calleeName(call.Callee)
		if callee != "host.assume" && callee != "host.stop" && callee != "import_words.say" {
			return
		}
		found := use{place: name}
		literal := func(expression jsast.Expression) string {
			if text, isLiteral := expression.(*jsast.StringLiteral); isLiteral {
				return text.Value.String()
			}
			found.fault = notLiteral
			return ""
		}
		found.code = literal(call.ArgumentList[0])
		for _, argument := range call.ArgumentList[1:] {
			object, isLiteral := argument.(*jsast.ObjectLiteral)
			if !isLiteral {
				found.fault = notLiteral
				break
			}
			for _, property := range object.Value {
				switch property := property.(type) {
				case *jsast.PropertyShort:
					found.arguments = append(found.arguments, property.Name.Name.String())
				case *jsast.PropertyKeyed:
					found.arguments = append(found.arguments, literal(property.Key))
				default:
					found.fault = notLiteral
				}
			}
		}
		uses = append(uses, found)
	})
	return uses
}

func calleeName(callee jsast.Expression) string {
	switch callee := callee.(type) {
	case *jsast.Identifier:
		return callee.Name.String()
	case *jsast.DotExpression:
		return calleeName(callee.Left) + "." + callee.Identifier.Name.String()
	case *jsast.SequenceExpression: // How esbuild calls an import.
		return calleeName(callee.Sequence[len(callee.Sequence)-1])
	}
	return ""
}

// eachCall walks a tree by reflection, since goja has no visitor.
func eachCall(value reflect.Value, visit func(*jsast.CallExpression)) {
	switch value.Kind() {
	case reflect.Interface:
		eachCall(value.Elem(), visit)
	case reflect.Pointer:
		if call, isCall := value.Interface().(*jsast.CallExpression); isCall && call != nil {
			visit(call)
		}
		eachCall(value.Elem(), visit)
	case reflect.Slice:
		for index := range value.Len() {
			eachCall(value.Index(index), visit)
		}
	case reflect.Struct:
		for index := range value.NumField() {
			// A function lists its declarations a second time.
			if value.Type().Field(index).Name != "DeclarationList" {
				eachCall(value.Field(index), visit)
			}
		}
	}
}
