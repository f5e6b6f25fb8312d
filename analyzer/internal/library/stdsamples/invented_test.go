package stdsamples

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/twin"
)

// Only the machine runs these.
var _ = []any{serve, joinPieces, drawIDs, parseSetting, giveUp}

// An inventor is a World that makes up values field by field, and notes what reaches it.
type inventor struct {
	*interp.Machine
	body  interp.Iface
	calls []string
	seen  []string
}

func (w *inventor) Invent(g *interp.Guess) interp.Value {
	switch t := g.Type.Underlying().(type) {
	case *types.Pointer:
		return interp.New(&interp.Guess{Type: t.Elem()})
	case *types.Interface:
		return interp.Foreign("unknown")
	case *types.Struct:
		var fields interp.Struct
		for field := range t.Fields() {
			fields = append(fields, &interp.Guess{Type: field.Type()})
		}
		return fields
	}
	return w.Zero(g.Type)
}

func (w *inventor) Call(c *interp.Call) interp.Value {
	if c.Name == "reader.Read" {
		return w.Invoke(w.body, "Read", c.Args[1])
	}
	last := c.Args[len(c.Args)-1]
	w.calls = append(w.calls, c.Name+" "+w.Text(last))
	return interp.Tuple{int64(w.Len(last)), interp.Iface{}}
}

func (w *inventor) Branch(_ *ssa.If, g *interp.Guess) bool {
	w.seen = append(w.seen, "guess")
	return g.Value.(bool) && !g.Derived
}

func (w *inventor) Watch(e interp.Effect) {
	switch old, _ := e.Old.(string); {
	case e.Kind == interp.Joined:
		w.seen = append(w.seen, w.Text(e.Old)+"+"+w.Text(e.New))
	case e.Kind == interp.Stored && e.New == "":
		w.seen = append(w.seen, "drop "+old)
	case e.Kind == interp.Ranged:
		w.seen = append(w.seen, "range")
	}
}

func invent(t *testing.T, samples twin.Package, name string, args ...interp.Value) (w *inventor, result interp.Value) {
	t.Helper()
	w = &inventor{body: library.NewReader("one\ntwo\n")}
	w.Machine = interp.NewMachine(t.Context(), samples.Program, w, interp.Limits{Steps: 10_000, Bytes: 1 << 20})
	outcome := w.Run(func() { result = w.Apply(&interp.Func{Code: samples.Root.Func(name)}, args...) })
	if outcome.Ending != interp.Finished {
		t.Fatalf("%s ended with %d %q", name, outcome.Ending, outcome.Reason)
	}
	return w, result
}

func TestWhatTheWorldSees(t *testing.T) {
	samples := twin.Load(t, ".")

	t.Run("invented receivers", func(t *testing.T) {
		state := interp.New(&interp.Guess{Type: samples.Type("server")})
		w, _ := invent(t, samples, "serve", state)
		if want := []string{"writer.Write onetwo one 2"}; !slices.Equal(w.calls, want) {
			t.Errorf("the World was asked %q, want %q", w.calls, want)
		}
		contents := func(name string) interp.Value {
			i := interp.FieldIndex(samples.Type("server"), name)
			field := samples.Type("server").Underlying().(*types.Struct).Field(i)
			held, _ := library.Contents(w.Machine, w.Fields(state)[i], field.Type())
			return held
		}
		if contents("text") != "onetwo" || contents("buffer") != "one" || contents("lock") != nil {
			t.Errorf("the contents are %v, %v and %v", contents("text"), contents("buffer"), contents("lock"))
		}
		if n := contents("table").(*interp.Map).Len(); n != 2 {
			t.Errorf("the sync.Map has %d entries, want 2", n)
		}
	})
	t.Run("effects", func(t *testing.T) {
		w, _ := invent(t, samples, "joinPieces")
		for _, want := range []string{"a+b", "drop ab", "c+d", "drop cd", "e+f", "g+h", "range"} {
			if !slices.Contains(w.seen, want) {
				t.Errorf("%q is not among %q", want, w.seen)
			}
		}
	})
	t.Run("random ids", func(t *testing.T) {
		_, first := invent(t, samples, "drawIDs")
		_, second := invent(t, samples, "drawIDs")
		if ids := slices.Sorted(strings.FieldsSeq(first.(string))); first != second || len(slices.Compact(ids)) != 6 {
			t.Errorf("one run drew %s, and another %s", first, second)
		}
	})
	t.Run("an address made of settings", func(t *testing.T) {
		if w, parsed := invent(t, samples, "parseSetting"); parsed != true || len(w.calls) != 1 {
			t.Errorf("it parsed: %v; the World was asked %q", parsed, w.calls)
		}
	})
	t.Run("settings and exits", func(t *testing.T) {
		if w, _ := invent(t, samples, "giveUp"); len(w.calls) > 0 || !slices.Contains(w.seen, "guess") {
			t.Errorf("the World was asked %q, and saw %q", w.calls, w.seen)
		}
	})
}
