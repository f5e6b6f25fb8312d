package lsp

import (
	"go/ast"
	"go/types"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

// A toy is a client whose server has one small rule, and records its runs.
// The rule reports an int field Position (if strict, an int64 too), and uses Index instead.
// It also reports a struct with the sole field NoID, and adds a field.
type toy struct {
	*client
	mu   sync.Mutex
	runs []*types.Package
}

const (
	toyModule = `
-- go.mod --
module example.com/m

go 1.26
-- wire/wire.go --
` + wire + `-- app/app.go --
` + app

	wire = "package wire\n\ntype ToolCall struct{ Position, Index int }\n\nfunc Next() ToolCall { return ToolCall{} }\n"
	app  = `package app

import "example.com/m/wire"

func slot(call wire.ToolCall) int {
	return call.Index
}
`
)

var (
	buggyApp = strings.Replace(app, "call.Index", "call.Position", 1)
	wideWire = strings.Replace(wire, "Position, Index int", "Position int64; Index int", 1)
)

// launchToy unpacks a txtar archive where the URIs need escaping.
func launchToy(t *testing.T, archive string) *toy {
	toy := new(toy)
	toy.client = launch(t, filepath.Join(t.TempDir(), "my café #1"), func(stdin io.Reader, stdout, stderr io.Writer) int {
		return serve(toy.rules, stdin, stdout, stderr)
	})
	for _, file := range txtar.Parse([]byte(archive)).Files {
		toy.write(file.Name, string(file.Data))
	}
	return toy
}

// startToy also runs the test in parallel, and fails it if the server logs anything.
func startToy(t *testing.T, archive string) *toy {
	t.Parallel()
	toy := launchToy(t, archive)
	toy.initialize(versionedEdits)
	t.Cleanup(func() { equal(t, "log", toy.finish(), "") })
	return toy
}

// takeRuns returns the packages analysed since the last call.
func (toy *toy) takeRuns() (runs []*types.Package) {
	toy.mu.Lock()
	defer toy.mu.Unlock()
	runs, toy.runs = toy.runs, nil
	return runs
}

func (toy *toy) rules(config analyzer.Config) []*analysis.Analyzer {
	if slices.Contains(config.Disable, "toy") {
		return nil
	}
	run := func(pass *analysis.Pass) (any, error) {
		toy.mu.Lock()
		defer toy.mu.Unlock()
		toy.runs = append(toy.runs, pass.Pkg)
		for _, file := range pass.Files {
			for node := range ast.Preorder(file) {
				if name, ok := node.(*ast.Ident); ok {
					judge(pass, name, config.Strict)
				}
			}
		}
		return nil, nil
	}
	return []*analysis.Analyzer{{Name: "toy", Doc: "a toy", URL: "https://example.com/toy", Run: run}}
}

func judge(pass *analysis.Pass, name *ast.Ident, strict bool) {
	report := func(replacement string) {
		pass.Report(analysis.Diagnostic{
			Pos: name.Pos(), End: name.End(), Message: "toy: " + name.Name + " is wrong",
			SuggestedFixes: []analysis.SuggestedFix{{
				Message:   "Use " + replacement,
				TextEdits: []analysis.TextEdit{{Pos: name.Pos(), End: name.End(), NewText: []byte(replacement)}},
			}},
		})
	}
	switch used := pass.TypesInfo.Uses[name]; {
	case name.Name == "explode":
		panic("as asked")
	case name.Name == "NoID":
		report("ID, Name")
	case name.Name != "Position" || used == nil:
	case used.Type() == types.Typ[types.Int], strict && used.Type() == types.Typ[types.Int64]:
		report("Index")
	}
}
