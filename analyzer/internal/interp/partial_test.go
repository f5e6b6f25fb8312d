package interp_test

import (
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// A guesser is a World whose defaults are zero.
type guesser struct{ console }

func (w *guesser) Invent(g *interp.Guess) interp.Value { return w.Zero(g.Type) }

// Call knows one function, whose result it cannot tell.
func (w *guesser) Call(c *interp.Call) interp.Value {
	if c.Name == "os.IsExist" {
		return &interp.Guess{Type: c.ResultType(0), Derived: true}
	}
	return w.console.Call(c)
}

const guess = "a guess"

// Each program's function f is run on its own, with no start-up and with unknown arguments.
func TestFunctionsOnTheirOwn(t *testing.T) {
	for name, test := range map[string]struct {
		source string
		want   interp.Value
	}{
		"initialiser": {`var a, b = map[int]string{1: c}, fail(); var c = "x"
			func fail() int { panic(0) }; func f() string { return a[1] }`, "x"},
		"init function":       {`var n int; func init() { n = 3 }; func f() int { return n }`, int64(3)},
		"counter":             {`var N int; func f() int { N++; return N }`, int64(1)},
		"exported number":     {`var Timeout int; func f() int { return Timeout }`, guess},
		"assigned elsewhere":  {`var s string; func set() { s = "x" }; func f() string { return s }`, guess},
		"computed from guess": {`func f(n int) bool { return n+1 > 0 }`, guess},
		"sized by a guess":    {`func f(l []int) int { s := make([]int, len(l)); s[0] = 1; return 2 }`, int64(2)},
		"chosen by unknown code": {`import ("os"; "slices")
			func f() int { return slices.IndexFunc([]error{nil}, os.IsExist) }`, nil},
		"cast to a string": {`import "unsafe"; func f() string { return cast([]byte("x")) }
			func cast(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }`, "x"},
		"cast to bytes": {`import "unsafe"; func f() string { return string(cast("x")) }
			func cast(s string) []byte {
				p := (*[2]uintptr)(unsafe.Pointer(&s)); h := [3]uintptr{p[0], p[1], p[1]}
				return *(*[]byte)(unsafe.Pointer(&h))
			}`, "x"},
		"cast that cuts": {`import "unsafe"; func f() string { return cast([]byte("xy")) }
			func cast(b []byte) string { return unsafe.String(unsafe.SliceData(b), 1) }`, nil},
		"beside broken code": {`func g() int { return missing }; func f() int { return 1 }`, int64(1)},
		"calls broken code":  {`func g() int { return missing }; func f() int { return g() }`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			program, _ := build("package main\n" + test.source)
			w := new(guesser)
			w.Machine = interp.NewMachine(t.Context(), program, w, limits)
			var got interp.Value
			outcome := w.Run(func() { got = w.Apply(&interp.Func{Code: program.Root.Func("f")}, unknowns(program)...) })
			if _, ok := got.(*interp.Guess); ok {
				got = guess
			}
			if got != test.want || got == nil && outcome.Ending != interp.Refused {
				t.Errorf("f gave %v, want %v; the run ended with %d %q", got, test.want, outcome.Ending, outcome.Reason)
			}
		})
	}
}

func unknowns(program *interp.Program) (args []interp.Value) {
	for param := range program.Root.Func("f").Signature.Params().Variables() {
		args = append(args, &interp.Guess{Type: param.Type(), Origin: param.Name()})
	}
	return args
}
