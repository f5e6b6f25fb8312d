// Package twin runs a function both compiled and in the machine, for the tests of models.
package twin

import (
	"go/types"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// A Package is the code of some samples. Their imports have no bodies, so models must answer every call.
type Package struct{ *interp.Program }

// Load builds the package that a pattern names.
func Load(t *testing.T, pattern string) Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, pattern)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading %s: %v", pattern, err)
	}
	pkg := loaded[0]
	code, err := interp.Build(runs.Source{Fset: pkg.Fset, Files: pkg.Syntax, Types: pkg.Types, Info: pkg.TypesInfo})
	if err != nil {
		t.Fatal(err)
	}
	return Package{interp.NewProgram(code, library.Models{}, nil)}
}

// Run calls body in a fresh machine.
func (p Package) Run(t *testing.T, body func(*interp.Machine)) interp.Outcome {
	w := new(world)
	w.Machine = interp.NewMachine(t.Context(), p.Program, w, interp.Limits{Steps: 2_000_000, Bytes: 64 << 20})
	return w.Run(func() { body(w.Machine) })
}

// Call calls a func(string) string in a fresh machine.
func (p Package) Call(t *testing.T, name, input string) (result string, outcome interp.Outcome) {
	outcome = p.Run(t, func(m *interp.Machine) {
		result = m.Text(m.Apply(&interp.Func{Code: p.Root.Func(name)}, input))
	})
	return result, outcome
}

// Compare fails the test unless the function of that name gives, in the machine, what it gives compiled.
func (p Package) Compare(t *testing.T, name string, compiled func(string) string, input string) {
	t.Helper()
	got, outcome := p.Call(t, name, input)
	want, ending := try(compiled, input)
	if got != want || outcome.Ending != ending {
		same := 0
		for same < min(len(got), len(want)) && got[same] == want[same] {
			same++
		}
		from := max(same-200, 0)
		t.Fatalf("%s(%s)\nmachine:  %.500s\ncompiled: %.500s\nending %d, want %d: %s",
			name, input, got[from:], want[from:], outcome.Ending, ending, outcome.Reason)
	}
}

func try(compiled func(string) string, input string) (result string, ending interp.Ending) {
	defer func() {
		if recover() != nil {
			ending = interp.Panicked
		}
	}()
	return compiled(input), interp.Finished
}

// Type returns a type that the samples declare.
func (p Package) Type(name string) types.Type { return p.Root.Type(name).Type() }

// A world knows nothing: its defaults are zero, and it refuses every call.
type world struct{ *interp.Machine }

func (w *world) Call(c *interp.Call) interp.Value {
	w.Refuse("no model of %s", c.Name)
	return nil
}

func (w *world) Invent(g *interp.Guess) interp.Value        { return w.Zero(g.Type) }
func (w *world) Branch(_ *ssa.If, guess *interp.Guess) bool { return guess.Value.(bool) }
func (w *world) Watch(interp.Effect)                        {}
