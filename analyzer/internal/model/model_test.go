package model_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/passtest"
)

const wire = `
import "fmt"
var _ = fmt.Sprint
type ToolCall struct { Index int; ID string; Function struct{ Name, Arguments string } }
type Message struct{ ToolCalls []ToolCall }
type Chunk struct{ Choices []struct{ Index int; Delta, Message Message } }
type Slot struct{ id, text string }
var enabled bool
var external func(any)
`

func build(t *testing.T, source string) *model.Model {
	result, err := model.NewAnalyzer().Run(passtest.New(t, wire+source))
	if err != nil {
		t.Fatal(err)
	}
	return result.(*model.Model)
}

// join returns the last join of a function that runs body for each fragment tc, at position i in choice.
func join(t *testing.T, body string) *model.Move {
	m := build(t, `func f(chunks chan Chunk, slots map[any]*Slot, list []*Slot, seen map[int]int) {
		done := false
		for chunk := range chunks {
			n := 0
			for _, choice := range chunk.Choices {
				for i, tc := range choice.Delta.ToolCalls {
					_, _, _ = i, n, done
					`+body+`
				}
			}
		}
	}`)
	if len(m.Traces) != 1 || len(m.Traces[0].Joins) == 0 {
		t.Fatalf("%s: no join in\n%s", body, m)
	}
	return m.Traces[0].Joins[len(m.Traces[0].Joins)-1]
}

const add = "; slots[tc.Index].text += tc.Function.Arguments;"

func TestKeys(t *testing.T) {
	for slot, want := range map[string]model.Basis{
		"slots[tc.Index]":             model.ByIndex,
		"slots[seen[tc.Index]]":       model.Remapped,
		"slots[i]":                    model.ByPosition,
		`slots[fmt.Sprint("c", i)]`:   model.ByPosition,
		"n++; slots[n]":               model.ByCounter,
		"slots[0]":                    model.ByConstant,
		"slots[choice.Index]":         model.ByChoice,
		"slots[tc.ID]":                model.ByID,
		"list[len(list)-1]":           model.ByLatest,
		"external(&n); n++; slots[n]": model.Unknown,
		"m := 0; for k := range seen { m = k }; slots[m]": model.ByAnyKey,
	} {
		if got := join(t, slot+".text += tc.Function.Arguments").Key.Basis; got != want {
			t.Errorf("%s is keyed on %s, want %s", slot, got, want)
		}
	}
}

func TestArrivals(t *testing.T) {
	for source, want := range map[string]model.Arrival{
		`func f(c Chunk) { for _, tc := range c.Choices[0].Delta.ToolCalls { external(tc.Function.Arguments) } }`:   model.Raw,
		`func f(c Chunk) { for _, tc := range c.Choices[0].Message.ToolCalls { external(tc.Function.Arguments) } }`: model.Finished,
		`func f(calls chan ToolCall) { for tc := range calls { external(tc.Function.Arguments) } }`:                 model.Streamed,
		`const address = "https://api.groq.com/openai/v1"
		func f(c Chunk) { for _, tc := range c.Choices[0].Delta.ToolCalls { external(tc.Function.Arguments) } }`: model.Fragment,
	} {
		if got := build(t, source).Traces[0].ToolCalls[0].Arrival; got != want {
			t.Errorf("got %s, want %s, in %s", got, want, source)
		}
	}
}

func TestOnlyGuardsThatTellFragmentsApartCount(t *testing.T) {
	for guard, want := range map[string]bool{
		`if tc.Function.Arguments == "" { continue }`:              false,
		`if slots[tc.Index] == nil { continue }`:                   false,
		`if !enabled { continue }`:                                 false,
		`if tc.ID == "" { continue }`:                              true,
		`if done { continue }; done = true`:                        true,
		`if enabled { external(tc.Function.Arguments); continue }`: true,
	} {
		if move := join(t, guard+add); move.Trace.Guarded(move.Point, move.Call) != want {
			t.Errorf("%s: want guarded: %t", guard, want)
		}
	}
}

func TestASanityCheckDoesNotAskForTheIndex(t *testing.T) {
	for cond, want := range map[string]bool{
		"tc.Index < 0": false, "tc.Index > 128": false, "0 > tc.Index || tc.Index >= 64": false,
		"tc.Index != 0": true, "tc.Index >= 0": true, "tc.Index != i": true,
	} {
		if move := join(t, "if "+cond+" { continue }"+add); move.Trace.AsksIndex(move.Point, move.Call) != want {
			t.Errorf("%s: want %t", cond, want)
		}
	}
}

func TestResets(t *testing.T) {
	for code, want := range map[string][]model.ResetKind{
		`if slots[tc.Index] == nil { slots[tc.Index] = &Slot{} }`:          nil,
		`slot := slots[tc.Index]; slots[tc.Index] = slot`:                  nil,
		`slots[tc.Index].id = ""`:                                          nil,
		`fmt.Println(slots); external(slots[0].text); external(*slots[0])`: nil,
		`delete(slots, i)`:          {model.Deleted},
		`slots[tc.Index].text = ""`: {model.Blanked},
		`slots[tc.Index] = list[0]`: {model.Replaced},
		`external(slots)`:           {model.Unseen},
		`external(slots[i])`:        {model.Unseen},
	} {
		move := join(t, code+add)
		var got []model.ResetKind
		for _, reset := range move.Trace.Resets(move.At, move.Call, move.Call.Chunk) {
			got = append(got, reset.How)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", code, got, want)
		}
	}
}

func TestLacks(t *testing.T) {
	for after, want := range map[string]bool{
		`return out`: true,
		`for i := range out { out[i].ID = "x" }; return out`: false,
		`return tidy(out)`: false,
		`return nil`:       false,
	} {
		m := build(t, `var tidy func([]ToolCall) []ToolCall
		func f(in []ToolCall) (out []ToolCall) {
			for _, tc := range in { out = append(out, ToolCall{Function: tc.Function}) }
			`+after+`
		}`)
		if b := m.Traces[0].Builds[0]; b.Lacks(model.ID) != want {
			t.Errorf("%s: want %t, in\n%s", after, want, m)
		}
	}
}

func TestOnlySyntaxCountsTowardsTheSizeOfAHelper(t *testing.T) {
	const caller = `func f(c Chunk, slots map[int]*Slot) {
		for _, tc := range c.Choices[0].Delta.ToolCalls { forget(slots); slots[tc.Index].text += tc.Function.Arguments }
	}`
	for padding, want := range map[string]model.ResetKind{"// a comment\n": model.Deleted, "println()\n": model.Unseen} {
		m := build(t, caller+"\nfunc forget(slots map[int]*Slot) {\n"+strings.Repeat(padding, 1000)+"clear(slots) }")
		move := m.Traces[0].Joins[0]
		if resets := move.Trace.Resets(move.At, move.Call, move.Call.Chunk); len(resets) != 1 || resets[0].How != want {
			t.Errorf("%q: got %v, want one of kind %d", padding, resets, want)
		}
	}
}

func TestQueriesChangeNothing(t *testing.T) {
	move := join(t, add)
	trace := move.Trace
	before := [...]int{len(trace.Fields), len(trace.Subscripts), len(trace.ToolCalls), len(move.Call.Parts)}
	name := trace.Field(move.Source.Base, move.Source.Owner, 0)
	trace.PartOf(name)
	trace.Handovers(trace.End(move.At.Table()))
	trace.Was(name, move.Call)
	if after := [...]int{len(trace.Fields), len(trace.Subscripts), len(trace.ToolCalls), len(move.Call.Parts)}; after != before {
		t.Errorf("the model grew from %v to %v", before, after)
	}
}
