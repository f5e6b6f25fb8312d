package jsonsamples

import (
	"go/types"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/twin"
)

var (
	keys   = strings.Fields("a A b b b B c d e f g h h i j k l m N x 1 -7 300")
	leaves = strings.Fields(`null true false 0 1 -3 300 1.5 1e3 "" "x" "7" "aGk=" "<é>" "\ud800\n" [] {}`)
)

func pick(r *rand.Rand, from []string) string { return from[r.IntN(len(from))] }

func object(r *rand.Rand, depth int) string {
	var members []string
	for range r.IntN(5) {
		members = append(members, `"`+pick(r, keys)+`": `+value(r, depth-1))
	}
	return "{" + strings.Join(members, ",") + "}"
}

func value(r *rand.Rand, depth int) string {
	switch n := r.IntN(4); {
	case depth <= 0 || n < 2:
		return pick(r, leaves)
	case n == 2:
		return object(r, depth)
	}
	elements := []string{object(r, depth), value(r, depth-1), value(r, depth-1)}
	return "[" + strings.Join(elements[:r.IntN(4)], ", ") + " ]"
}

// document is mostly an object, and now and then cut short.
func document(r *rand.Rand) string {
	switch text := object(r, 4); r.IntN(10) {
	case 0:
		return text[:r.IntN(len(text))]
	case 1:
		return " " + value(r, 2) + "\n"
	default:
		return text
	}
}

func TestAgreesWithTheCompiler(t *testing.T) {
	samples, r := twin.Load(t, "."), rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		text := document(r)
		samples.Compare(t, "Typed", Typed, text)
		samples.Compare(t, "Untyped", Untyped, text)
		samples.Compare(t, "Raw", Raw, text)
		samples.Compare(t, "Tokens", Tokens, text)
		samples.Compare(t, "Merged", Merged, object(r, 4)+object(r, 4)+"\n"+text)
	}
	samples.Compare(t, "Typed", Typed, `{"count":"12","k":[1,2],"c":{"1":2,"2":null},"m":{"a":"b"}}`)
}

func TestDecodeAndEncode(t *testing.T) {
	samples := twin.Load(t, ".")
	inner, record := samples.Type("Inner"), types.NewPointer(samples.Type("Record"))
	outcome := samples.Run(t, func(m *interp.Machine) {
		v, ok := library.Decode(m, `{"e":"<id>"}`, inner)
		if text, _ := library.Encode(m, v, inner); !ok || text != `{"A":0,"e":"<id>","X":0}` {
			t.Errorf("got %s, %v", text, ok)
		}
		if _, ok := library.Decode(m, `{"e":1}`, inner); ok {
			t.Error("a number was decoded into a string")
		}
		open := &interp.Guess{Type: record}
		if text, _ := library.Encode(m, open, record); text != "null" || open.Value != nil {
			t.Errorf("an open guess gave %s, and became %v", text, open.Value)
		}
	})
	if outcome.Ending != interp.Finished {
		t.Error(outcome.Reason)
	}
}

func TestCycleIsRefused(t *testing.T) {
	samples := twin.Load(t, ".")
	outcome := samples.Run(t, func(m *interp.Machine) {
		record := samples.Type("Record")
		cycle := new(m.Zero(record))
		m.Fields(cycle)[interp.FieldIndex(record, "H")] = cycle
		library.Encode(m, cycle, types.NewPointer(record))
	})
	if outcome.Ending != interp.Refused {
		t.Errorf("got %+v", outcome)
	}
}
