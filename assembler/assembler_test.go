package assembler_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler"
)

type (
	delta = assembler.Delta
	call  = assembler.Call
)

// assemble leaves the errors of Add for Finish to repeat.
func assemble(a *assembler.Assembler, reason string, deltas ...delta) ([]call, error) {
	for _, d := range deltas {
		_ = a.Add(d)
	}
	a.SetFinishReason(0, reason)
	return a.Finish()
}

// pieces returns the deltas of a call to f with the id 1.
func pieces(fragments ...string) []delta {
	deltas := []delta{{ID: "1", Name: "f"}}
	for _, fragment := range fragments {
		deltas = append(deltas, delta{Arguments: fragment})
	}
	return deltas
}

func callOf(id, arguments string) call { return call{ID: id, Name: "f", Arguments: arguments} }

func TestIndexIsOnlyAKey(t *testing.T) {
	got, err := assemble(&assembler.Assembler{Strict: true}, "tool_calls",
		delta{Index: 1 << 40, ID: "1", Name: "f"},
		delta{Index: -1, ID: "2", Name: "f", Arguments: `{"b"`},
		delta{Index: 0, ID: "3", Name: "f"},
		delta{Index: 1 << 40, Arguments: `{"a": 1}`},
		delta{Index: -1, Arguments: `:2}`})
	want := []call{callOf("1", `{"a": 1}`), callOf("2", `{"b":2}`), callOf("3", "{}")}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestStates(t *testing.T) {
	var a assembler.Assembler
	for i, state := range []assembler.State{assembler.Closed, assembler.Cut, assembler.Withdrawn, 0} {
		if err := a.Add(delta{Index: int64(i), ID: strconv.Itoa(i), Name: "f"}); err != nil {
			t.Fatal(err)
		}
		if position, _ := a.Latest(); state != 0 {
			a.SetState(position, state)
		}
	}
	a.SetFinishReason(0, "length")
	good, bad, err := a.FinishEach()
	if err != nil || !slices.Equal(good, []call{callOf("0", "{}")}) || len(bad) != 2 {
		t.Fatalf("got %+v, %+v, %v; want only the closed call to be good, and two bad", good, bad, err)
	}
	if bad[0].ID != "1" || bad[1].ID != "3" || bad[1].Err.Call != 3 || !errors.Is(bad[1].Err, assembler.ErrTruncated) {
		t.Errorf("got %+v, want the cut call and the open one", bad)
	}
	if got, err := a.Finish(); got != nil || !errors.Is(err, bad[0].Err) {
		t.Errorf("Finish gave %+v, %v; want the first bad call's error", got, err)
	}
}

func TestFinishReasonsThatFail(t *testing.T) {
	for reason, want := range map[string]error{"refusal": assembler.ErrRefused, "TIMEOUT": assembler.ErrTruncated} {
		if got, err := assemble(new(assembler.Assembler), reason, pieces("{}")...); !errors.Is(err, want) {
			t.Errorf("%s: got %+v, %v; want %v", reason, got, err, want)
		}
	}
}

func TestReadingChangesNothing(t *testing.T) {
	var a assembler.Assembler
	var shown []string
	for _, d := range pieces(`{"a":"`, "\xc3", "\xa9", `"}`) {
		if err := a.Add(d); err != nil {
			t.Fatal(err)
		}
		partial := a.Partial()
		shown = append(shown, partial[0].Arguments)
		clear(partial)
	}
	if want := []string{"", `{"a":"`, `{"a":"`, `{"a":"é`, `{"a":"é"}`}; !slices.Equal(shown, want) {
		t.Errorf("got progress %q, want %q", shown, want)
	}
	for range 2 {
		got, err := assemble(&a, "stop")
		if want := []call{callOf("1", `{"a":"é"}`)}; err != nil || !slices.Equal(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
		clear(got)
	}
}

func TestAddAfterTheEnd(t *testing.T) {
	for name, end := range map[string]func(*assembler.Assembler){
		"SetDone": (*assembler.Assembler).SetDone,
		"Finish":  func(a *assembler.Assembler) { _, _ = assemble(a, "stop") },
	} {
		var a assembler.Assembler
		before := a.Add(delta{Name: "f"})
		end(&a)
		after := a.Add(delta{Arguments: "{}"})
		if _, err := a.Finish(); before != nil || !errors.Is(after, assembler.ErrReplay) || !errors.Is(err, assembler.ErrReplay) {
			t.Errorf("%s: got %v before, %v after and %v from Finish; want a replay after", name, before, after, err)
		}
	}
}

func TestResetStartsTheNextTurn(t *testing.T) {
	a := assembler.Assembler{Strict: true}
	first, _ := assemble(&a, "stop", pieces(`{"a":1}`)...)
	a.Reset()
	if _, err := assemble(&a, "stop", delta{Name: "f", NoIndex: true}); !errors.Is(err, assembler.ErrStrict) {
		t.Errorf("got %v, want Strict to outlast Reset", err)
	}
	a.Reset()
	third, err := assemble(&a, "stop", delta{ID: "2", Name: "f", Arguments: `{"b":2}`})
	got, want := slices.Concat(first, third), []call{callOf("1", `{"a":1}`), callOf("2", `{"b":2}`)}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestRepairs(t *testing.T) {
	const a, b = `{"a":1}`, `{"b":2}`
	for _, c := range []struct {
		quirk  string
		deltas []delta
		want   []call
	}{
		{"index-changed", append(pieces(`{"a"`), delta{Index: 1, ID: "1", Arguments: ":1}"}), []call{callOf("1", a)}},
		{"index-reused", append(pieces(), delta{ID: "2", Name: "f", Arguments: b}), []call{callOf("1", "{}"), callOf("2", b)}},
		{"index-reused", []delta{{Name: "f", Arguments: a}, {Name: "f", Arguments: a}}, []call{callOf("", a), callOf("", a)}},
		{"id-changed", append(pieces(`{"a"`), delta{ID: "2", Arguments: ":1}"}), []call{callOf("1", a)}},
		{"arguments-replaced", append(pieces(`{"a"`), delta{Arguments: b, Whole: true}), []call{callOf("1", b)}},
		{"arguments-repeated", pieces(a, a, a), []call{callOf("1", a)}},
		{"arguments-cumulative", pieces("{}", `{"a"`, `{"a":`, a), []call{callOf("1", a)}},
		{"arguments-placeholder", pieces("{}", `{"a":`, "{}", "}"), []call{callOf("1", `{"a":{}}`)}},
	} {
		var lenient assembler.Assembler
		got, err := assemble(&lenient, "stop", c.deltas...)
		want := []assembler.Repair{{Quirk: c.quirk, Call: len(c.want) - 1}}
		if err != nil || !slices.Equal(got, c.want) || !slices.Equal(lenient.Repairs(), want) {
			t.Errorf("got %+v, %v, %+v; want %+v, %+v", got, err, lenient.Repairs(), c.want, want)
		}
		if _, err := assemble(&assembler.Assembler{Strict: true}, "stop", c.deltas...); !errors.Is(err, assembler.ErrStrict) {
			t.Errorf("%s: strict gave %v", c.quirk, err)
		}
	}
}

func TestBrokenCalls(t *testing.T) {
	tooDeep := strings.Repeat(`{"a":`, assembler.MaxDepth) + "{}" + strings.Repeat("}", assembler.MaxDepth)
	for _, c := range []struct {
		reason    string
		fragments []string
		want      error
	}{
		{"", []string{`{"a":`}, assembler.ErrTruncated},
		{"length", nil, assembler.ErrTruncated},
		{"a reason of the future", nil, assembler.ErrTruncated},
		{"max_tokens", []string{`{"a":`, `{"a":1}`}, assembler.ErrTruncated},
		{"stop", []string{`{"a":`}, assembler.ErrIncomplete},
		{"stop", []string{"[1]"}, assembler.ErrIncomplete},
		{"stop", []string{"{\"a\":\"\xc3\"}"}, assembler.ErrIncomplete},
		{"stop", []string{`{"a":1}`, `{"a":2}`}, assembler.ErrAmbiguous},
		{"stop", []string{`{"a":1}`, "{}"}, assembler.ErrAmbiguous},
		{"stop", []string{tooDeep}, assembler.ErrLimit},
	} {
		sound := delta{Index: 9, ID: "0", Name: "f", Arguments: "{}"}
		got, err := assemble(new(assembler.Assembler), c.reason, slices.Insert(pieces(c.fragments...), 0, sound)...)
		broken, _ := errors.AsType[*assembler.Error](err)
		partial := []call{callOf("0", "{}"), callOf("1", strings.Join(c.fragments, ""))}
		if got != nil || !errors.Is(err, c.want) || broken.Call != 1 || !slices.Equal(broken.Partial, partial) {
			t.Errorf("%.40q, then %q: got %+v, %v; want %v in call 1, with what had arrived", c.fragments, c.reason, got, err, c.want)
		}
	}
}

func TestFragmentsDoNotAllocate(t *testing.T) {
	const fragments, doublings = 100_000, 40
	allocations := testing.AllocsPerRun(1, func() {
		var a assembler.Assembler
		for range fragments {
			if err := a.Add(delta{Arguments: "fragment"}); err != nil {
				t.Fatal(err)
			}
		}
	})
	if allocations > doublings {
		t.Errorf("got %.0f allocations for %d fragments, want at most %d", allocations, fragments, doublings)
	}
}
