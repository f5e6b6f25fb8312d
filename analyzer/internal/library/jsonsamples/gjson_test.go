package jsonsamples

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/twin"
)

func TestPathsAgreeWithTheCompiler(t *testing.T) {
	samples, r := twin.Load(t, "."), rand.New(rand.NewPCG(3, 4))
	steps := strings.Fields("a b b b h 0 0 1 -1 # * @this")
	for range 300 {
		path := []string{pick(r, steps), pick(r, steps), pick(r, steps)}[:1+r.IntN(3)]
		input := strings.Join(path, ".") + "\n" + object(r, 3)
		samples.Compare(t, "Queried", Queried, input)
		samples.Compare(t, "Edited", Edited, input)
	}
}

func TestHugeResultsEndTheRun(t *testing.T) {
	samples := twin.Load(t, ".")
	for name, path := range map[string]string{
		"Queried": strings.Repeat("[@this,@this].", 60) + "0",
		"Edited":  "a.99999999999999",
	} {
		if _, outcome := samples.Call(t, name, path+"\n{}"); outcome.Ending != interp.Exhausted {
			t.Errorf("%s: got %+v", name, outcome)
		}
	}
}
