package differential

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/assemblertest"
	"github.com/toolcallvet/toolcallvet/assembler/internal/differential/testdata/mistakes"
	"github.com/toolcallvet/toolcallvet/assembler/internal/differential/testdata/mistakes/sdk"
	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

var fixed = flag.Bool("fixed", false, "the examples have been through toolcallvet -fix")

type example struct {
	name, rule string
	accumulate func(*sdk.Stream) []mistakes.ToolCall
}

var examples = []example{
	{"KeyedOnPosition", "wrongindex", mistakes.KeyedOnPosition},
	{"NeverCapturesID", "lostid", mistakes.NeverCapturesID},
	{"OverwritesID", "lostid", mistakes.OverwritesID},
	{"SeedsAndAppends", "replay", mistakes.SeedsAndAppends},
	{"Refeeds", "replay", mistakes.Refeeds},
	{"OverwritesArguments", "fragment", mistakes.OverwritesArguments},
	{"FlushesInMapOrder", "flushorder", mistakes.FlushesInMapOrder},
	{"CountsToLen", "sparseflush", mistakes.CountsToLen},
}

func (e example) read(body io.Reader) (calls []assembler.Call, err error) {
	stream := sdk.NewStream(body)
	for _, c := range e.accumulate(stream) {
		calls = append(calls, assembler.Call{ID: c.ID, Name: c.Name, Arguments: c.Arguments})
	}
	return calls, stream.Err()
}

func TestExamplesAgainstAssembler(t *testing.T) {
	for _, e := range examples {
		switch err := e.firstDifference(t); {
		case *fixed && err != nil:
			t.Errorf("%s, fixed: %v", e.name, err)
		case !*fixed && err == nil:
			t.Errorf("%s: no generated stream shows the mistake", e.name)
		}
	}
}

func (e example) firstDifference(t *testing.T) error {
	for seed := range 500 {
		g := streamgen.New(seed)
		// Only gaps between the indexes show a sparseflush.
		var quirks streamgen.Quirks
		if e.rule == "sparseflush" && g.Chance(2) {
			quirks.Index = "sparse"
		}
		body := g.Chat(g.Calls(), quirks)
		want, err := wire.Read(strings.NewReader(body))
		must(t, err)
		got, err := e.read(strings.NewReader(body))
		must(t, err)
		if !slices.Equal(got, want) {
			return fmt.Errorf("seed %d: got %+v; the assembler gives %+v", seed, got, want)
		}
	}
	return nil
}

func TestExamplesAgainstAssemblertest(t *testing.T) {
	for _, e := range examples {
		// Only a quirk shows a sparseflush, and the examples cope with no other.
		err := assemblertest.TestReader(e.read, assemblertest.Options{Quirks: e.rule == "sparseflush" && !*fixed})
		if *fixed != (err == nil) {
			t.Errorf("%s, fixed = %t: got %v", e.name, *fixed, err)
		}
		if err == nil {
			continue
		}
		failures, pointers := strings.Count(err.Error(), "\tsee:"), strings.Count(err.Error(), "toolcallvet help "+e.rule)
		if pointers == 0 || pointers != failures && e.rule != "sparseflush" {
			t.Errorf("%s: got %v\nwant each failure to point to %s", e.name, err, e.rule)
		}
	}
}
