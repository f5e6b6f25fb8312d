package dialect_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler/wire"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// The assembler is the judge of what a stream means.
func TestWitnessesMeanTheirCalls(t *testing.T) {
	for _, f := range dialect.Formats {
		for _, w := range f.Stream.Witnesses {
			var got []dialect.Call
			for _, events := range [][]string{w.Events, w.Next} {
				if events == nil {
					continue
				}
				calls, err := wire.Read(strings.NewReader(strings.Join(f.Frame(w, events), "")))
				if err != nil {
					t.Errorf("%s %s: %v", f.Name, w.Name, err)
				}
				for _, c := range calls {
					got = append(got, dialect.Call{ID: c.ID, Name: c.Name, Arguments: c.Arguments, Signature: c.Signature, Freeform: c.Freeform})
				}
			}
			want := slices.Clone(w.Calls)
			for i := range want {
				want[i].Result = ""
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s %s: the assembler reads %.300v, want %.300v", f.Name, w.Name, got, want)
			}
		}
	}
}

func TestWitnessesAreWellFormed(t *testing.T) {
	for _, f := range dialect.Formats {
		for _, input := range []dialect.Input{f.Stream, f.Reply, f.History} {
			seen := map[string]bool{"": true}
			for _, w := range input.Witnesses {
				if seen[w.Name] || !seen[w.Base] || len(w.Shows) == 0 {
					t.Errorf("%s %s: wants a name of its own, an earlier base and a rule", f.Name, w.Name)
				}
				seen[w.Name] = true
				for _, event := range slices.Concat(w.Events, input.NoCalls) {
					if dialect.Parse(event) == nil {
						t.Errorf("%s %s: not JSON: %s", f.Name, w.Name, event)
					}
				}
			}
		}
	}
}

func TestCheck(t *testing.T) {
	for _, test := range []struct {
		format                  *dialect.Format
		witness, old, new, want string
	}{
		{&dialect.Chat, "two-calls", `"finish_reason":"tool_calls"`, `"finish_reason":"stop"`, `"stop" after a call`},
		{&dialect.Chat, "two-calls", `[{"index":1,`, `[{"index":2,`, "call 1 goes out with index 2"},
		{&dialect.Chat, "two-calls", `[{"index":1,`, `[{`, "no index"},
		{&dialect.Anthropic, "text-first", `"index":1`, `"index":0`, "index 0 is used twice"},
		{&dialect.Anthropic, "text-first", `"content_block_stop","index":2`, `"ping"`, "block 2 is never stopped"},
		{&dialect.Anthropic, "text-first", `"content_block_delta","index":1`, `"content_block_delta","index":0`, "which is no call"},
		{&dialect.Anthropic, "one-call", `"stop_reason":"tool_use"`, `"stop_reason":"end_turn"`, `"end_turn" after a call`},
		{&dialect.Anthropic, "no-arguments", `"input":{}`, `"input":{"a":1}`, "only in the start event"},
		{&dialect.Responses, "two-calls", `"output_index":1`, `"output_index":0`, "two calls go out at output_index 0"},
		{&dialect.Responses, "one-call", `"call_id"`, `"other"`, "no call_id"},
	} {
		var right, wrong []*dialect.Node
		for _, event := range test.format.Stream.Witness(test.witness).Events {
			right = append(right, dialect.Parse(event))
			wrong = append(wrong, dialect.Parse(strings.ReplaceAll(event, test.old, test.new)))
		}
		if got := dialect.Detect(right[1]); got != test.format {
			t.Errorf("%s: detected as %v", test.format.Name, got)
		}
		if got := test.format.Check(right); len(got) > 0 {
			t.Errorf("%s %s: %v in a right stream", test.format.Name, test.witness, got)
		}
		if got := test.format.Check(wrong); len(got) != 1 || !strings.Contains(got[0].What, test.want) {
			t.Errorf("%s: got %v, want %q", test.format.Name, got, test.want)
		}
	}
}

func TestBinaryFramesMeanTheSameCalls(t *testing.T) {
	for _, w := range dialect.Bedrock.Stream.Witnesses {
		var frames strings.Builder
		for _, event := range w.Events {
			frames.WriteString(dialect.Bedrock.Binary(event))
		}
		got, err := wire.Read(strings.NewReader(frames.String()))
		if err != nil || len(got) == 0 || got[0].ID != w.Calls[0].ID || got[0].Arguments != w.Calls[0].Arguments {
			t.Errorf("%s: the assembler reads %v, %v", w.Name, got, err)
		}
	}
}
