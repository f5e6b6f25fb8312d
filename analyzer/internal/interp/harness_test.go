package interp_test

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

var (
	fset    = token.NewFileSet()
	imports = importer.ForCompiler(fset, "gc", exportData)
)

func exportData(path string) (io.ReadCloser, error) {
	name, err := exec.Command("go", "list", "-export", "-f={{.Export}}", path).Output()
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(string(name)))
}

// build returns the program in one file. After a type error, it returns what is well typed as well.
func build(source string) (*interp.Program, error) {
	file, err := parser.ParseFile(fset, "main.go", source, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(source[:fset.Position(file.Package).Offset]) {
		if expr, err := constraint.Parse(line); err == nil && !expr.Eval(isBuildTag) {
			return nil, fmt.Errorf("it needs %s", expr)
		}
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Scopes: map[ast.Node]*types.Scope{},
		Instances: map[*ast.Ident]types.Instance{}, FileVersions: map[*ast.File]string{},
	}
	checked := runs.Source{Fset: fset, Files: []*ast.File{file}, Info: info}
	config := types.Config{Importer: imports, Error: func(err error) {
		problem, _ := errors.AsType[types.Error](err)
		checked.Errors = append(checked.Errors, problem)
	}}
	var typeErr error
	checked.Types, typeErr = config.Check("main", fset, checked.Files, info)
	code, err := interp.Build(checked)
	if err != nil {
		return nil, err
	}
	return interp.NewProgram(code, exitStatus{}, nil), typeErr
}

func isBuildTag(tag string) bool {
	return strings.HasPrefix(tag, "go1.") || slices.Contains([]string{runtime.GOOS, runtime.GOARCH, "gc", "unix"}, tag)
}

// exitStatus is the library, except that a program which gives up says so.
type exitStatus struct{ library.Models }

func (l exitStatus) Func(fn *types.Func) interp.Model {
	name := fn.FullName()
	if name != "os.Exit" && !strings.HasPrefix(name, "log.Fatal") {
		return l.Models.Func(fn)
	}
	return func(c *interp.Call) interp.Value {
		if c.Arg(0) != int64(0) {
			c.Name, c.Args = "print", []interp.Value{"exit with a failure"}
			c.Unmodelled()
		}
		c.Stop()
		return nil
	}
}

// runMain returns what a program prints.
func runMain(ctx context.Context, program *interp.Program, limits interp.Limits) (string, interp.Outcome) {
	w := new(console)
	w.Machine = interp.NewMachine(ctx, program, w, limits)
	outcome := w.Run(func() {
		w.Init()
		w.Apply(&interp.Func{Code: program.Root.Func("main")})
		w.Stop()
	})
	return w.printed.String(), outcome
}

func place(program *interp.Program, outcome interp.Outcome) (lines []int) {
	for _, instr := range outcome.Stack {
		lines = append(lines, program.Root.Prog.Fset.Position(instr.Pos()).Line)
	}
	return lines
}

// A console is a World that can print, and refuses all else.
type console struct {
	*interp.Machine
	printed strings.Builder
}

func (w *console) Call(c *interp.Call) interp.Value {
	var texts []string
	if c.Name != "print" && c.Name != "println" {
		w.Refuse("no model of %s", c.Name)
	}
	for _, arg := range c.Args {
		texts = append(texts, w.spell(arg))
	}
	if c.Name == "println" {
		w.printed.WriteString(strings.Join(texts, " ") + "\n")
	} else {
		w.printed.WriteString(strings.Join(texts, ""))
	}
	return nil
}

// spell formats an operand of the built-in print.
func (w *console) spell(arg interp.Value) string {
	if text, ok := arg.(string); ok {
		return text
	}
	operand, _ := arg.(interp.Iface)
	switch v := operand.Value.(type) {
	case int64:
		if gotype.IsBasic(operand.Type, types.IsUnsigned) {
			return fmt.Sprint(uint64(v))
		}
		return fmt.Sprint(v)
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 8*int(types.SizesFor("gc", "amd64").Sizeof(operand.Type)))
	case string, bool:
		return fmt.Sprint(v)
	}
	w.Refuse("printing an address or a guess")
	return ""
}

func (w *console) Invent(g *interp.Guess) interp.Value {
	w.Refuse("the value of %s", g.Origin)
	return nil
}

func (w *console) Branch(_ *ssa.If, g *interp.Guess) bool { return w.Invent(g).(bool) }
func (w *console) Watch(interp.Effect)                    {}
