package analyzer_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

var modules = flag.String("modules", "", "comma-separated directories of modules for BenchmarkShare, in the place of the SDKs")

// BenchmarkShare reports the passes' time as a share of parsing and type-checking the same packages.
func BenchmarkShare(b *testing.B) {
	patterns := map[string][]string{"../testdata": {
		"github.com/sashabaranov/go-openai", "github.com/openai/openai-go/v3", "github.com/anthropics/anthropic-sdk-go/v2",
	}}
	if *modules != "" {
		clear(patterns)
		for dir := range strings.SplitSeq(*modules, ",") {
			patterns[dir] = []string{"./..."}
		}
	}
	for dir, patterns := range patterns {
		b.Run(dir[strings.LastIndex(dir, "/")+1:], func(b *testing.B) {
			pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax &^ packages.NeedTypesInfo, Dir: dir, ParseFile: declarations}, patterns...)
			if err != nil || len(pkgs) == 0 {
				b.Fatalf("no packages: %v", err)
			}
			imports := importsOf(pkgs...)
			for pkg := range packages.Postorder(pkgs) {
				pkg.Syntax = nil // or the collector's work on them would be measured
			}
			files := map[string]sources{}
			for _, pkg := range pkgs {
				files[pkg.PkgPath] = sourcesOf(b, pkg)
			}
			var checking, analysing time.Duration
			for b.Loop() {
				// One package after another, as the drivers do.
				for path, files := range files {
					var pkg *packages.Package
					checking += timed(func() { pkg = check(path, files, imports) })
					analysing += timed(func() { analyse(b, analyzer.Config{Strict: true}, pkg) })
				}
			}
			b.ReportMetric(100*float64(analysing)/float64(checking), "%-of-typecheck")
		})
	}
}

// declarations parses a file without its function bodies, which an importer does not need.
func declarations(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
	file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
	return file, err
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

const (
	accumulate = `
	slots%[1]d := map[int]*ToolCall{}
	for chunk := range chunks {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			if slots%[1]d[tc.Index] == nil {
				slots%[1]d[tc.Index] = &ToolCall{ID: tc.ID}
			}
			extend(slots%[1]d[tc.Index], tc)
		}
	}
	if len(slots%[1]d) == 0 {
		return
	}
	var calls%[1]d []ToolCall
	for _, slot := range slots%[1]d {
		calls%[1]d = append(calls%[1]d, ToolCall{Index: slot.Index, ID: slot.ID, Function: slot.Function})
	}
	%[2]s(calls%[1]d)
`
	extend = "package p\nfunc extend(slot *ToolCall, tc ToolCall) { slot.Function.Arguments += tc.Function.Arguments }\n" +
		"func sortCalls([]ToolCall)\nfunc runCalls([]ToolCall)\n"
	header = "func f%d(chunks chan Chunk) {"
)

// uncaptured has a finding in every function: its slot never gets the id.
const uncaptured = `
func f%[1]d(chunks chan Chunk) (calls []ToolCall) {
	type slot struct{ name, text string }
	slots := map[int]*slot{}
	for chunk := range chunks {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			if slots[tc.Index] == nil {
				slots[tc.Index] = &slot{name: tc.Function.Name}
			}
			slots[tc.Index].text += tc.Function.Arguments
		}
	}
	for i := range 8 {
		var call ToolCall
		call.Function.Name, call.Function.Arguments = slots[i].name, slots[i].text
		calls = append(calls, call)
	}
	return calls
}`

func withoutIDs(functions int) *packages.Package {
	code := []byte("package p\n")
	for f := range functions {
		code = fmt.Appendf(code, uncaptured, f)
	}
	return check("p", sources{"types.go": wireTypes, "f.go": string(code)}, nil)
}

// generated returns a package with the given number of functions, each with as many accumulators as loops.
// Their calls go, in the order of a map, to the function named then.
func generated(functions, loops int, then string) *packages.Package {
	var code strings.Builder
	code.WriteString(extend)
	for f := range functions {
		fmt.Fprintf(&code, header, f)
		for loop := range loops {
			fmt.Fprintf(&code, accumulate, loop, then)
		}
		code.WriteString("}\n")
	}
	return check("p", sources{"types.go": wireTypes, "f.go": code.String()}, nil)
}

// BenchmarkGrowth reports how much longer ten times the code takes, beside the type checker, which is linear.
func BenchmarkGrowth(b *testing.B) {
	for name, generate := range map[string]func(int) *packages.Package{
		"functions": func(n int) *packages.Package { return generated(n, 1, "sortCalls") },
		"length":    func(n int) *packages.Package { return generated(1, n, "sortCalls") },
		"findings":  withoutIDs,
	} {
		b.Run(name, func(b *testing.B) {
			var checking, analysing [2]time.Duration
			for b.Loop() {
				// The small one runs ten times, so that both meet the garbage collector.
				for _, i := range append(make([]int, 10), 1) {
					var pkg *packages.Package
					checking[i] += timed(func() { pkg = generate([...]int{100, 1000}[i]) })
					analysing[i] += timed(func() { analyse(b, analyzer.Config{Strict: true}, pkg) })
				}
			}
			b.ReportMetric(10*float64(analysing[1])/float64(analysing[0]), "x-passes")
			b.ReportMetric(10*float64(checking[1])/float64(checking[0]), "x-typecheck")
		})
	}
}

func TestEveryAccumulatorOfALargePackageIsSeen(t *testing.T) {
	for _, pkg := range []*packages.Package{generated(200, 1, "runCalls"), generated(1, 200, "runCalls"), withoutIDs(200)} {
		if got := len(analyse(t, analyzer.Config{}, pkg)); got != 200 {
			t.Errorf("got %d findings, want one for each of the 200 accumulators", got)
		}
	}
}

func TestRecursionEnds(t *testing.T) {
	code := `package p
type Node struct {
	ToolCalls []Node
	Function  *Node
	Delta     *Node
	Arguments string
	Next      func(*Node) *Node
}
type List []List
func ping(n *Node, args map[int]string, i int, tc ToolCall) { n.Function = n; n.Delta = &Node{Delta: n, ToolCalls: []Node{*n}}; pong(n.Delta, args, i, tc) }
func pong(n *Node, args map[int]string, i int, tc ToolCall) { args[i] += tc.Function.Arguments; ping(n.Function, args, i, tc); pong(n, args, i, tc) }
func read(chunks chan Chunk, n *Node) {
	args := map[int]string{}
	var l List
	var again func(*Node) *Node
	again = func(n *Node) *Node { l = append(l, l); return again(again(n)) }
	for chunk := range chunks {
		for i, tc := range chunk.Choices[0].Delta.ToolCalls {
			ping(again(&Node{Next: again}), args, i, tc)
		}
	}
}
`
	// Each of these calls the next four times, which is 4^30 paths.
	for n := range 30 {
		code += fmt.Sprintf("func fan%d(tc ToolCall) string { return %s }\n", n, strings.Repeat(fmt.Sprintf("fan%d(tc) + ", n+1), 4)+"tc.ID")
	}
	code += "func fan30(tc ToolCall) string { return tc.Function.Arguments }\n"
	pkg := check("p", sources{"types.go": wireTypes, "f.go": code}, nil)
	if got := rulesOf(analyse(t, analyzer.Config{}, pkg)); pkg.IllTyped || !slices.Equal(strings.Fields(got), []string{"wrongindex"}) {
		t.Errorf("got [%s], want the position that reaches args (type errors: %v)", got, pkg.TypeErrors)
	}
}
