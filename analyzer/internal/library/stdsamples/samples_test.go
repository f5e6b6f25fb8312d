package stdsamples

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/twin"
)

var alphabet = []string{
	"a", "a", "b", "Z", "1", "2", "7", " ", " ", "\n", "\r\n", ",", ".", "-", "%", "d", "s", "v", "[", "]", "*", `\`,
	"é", "世", "\xff",
}

func randomText(r *rand.Rand) string {
	var text strings.Builder
	for range r.IntN(24) {
		text.WriteString(alphabet[r.IntN(len(alphabet))])
	}
	return text.String()
}

func nameOf(sample func(string) string) string {
	name := runtime.FuncForPC(reflect.ValueOf(sample).Pointer()).Name()
	return name[strings.LastIndex(name, ".")+1:]
}

func TestModelsAgreeWithTheLibrary(t *testing.T) {
	samples := twin.Load(t, ".")
	for _, sample := range []func(string) string{
		searchText, buildText, useBuffers, convertText, matchText, useAddresses, useTimes, formatLists, wrapErrors,
		scanLines, bufferStreams, copyStreams, usePipe, sortLists, editLists, editMaps, pullValues, linkValues,
		shareState, takeTurns, cancelContexts, awaitTimers,
	} {
		t.Run(nameOf(sample), func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 1))
			for range 60 {
				samples.Compare(t, nameOf(sample), sample, randomText(r))
			}
		})
	}
}

// fmt has corners that the model leaves out. It must then say that its text is a guess.
func TestFormattingIsExactOrAGuess(t *testing.T) {
	samples := twin.Load(t, ".")
	for _, test := range []struct {
		sample   func(string) string
		minExact int
	}{{formatOperand, 2700}, {formatAnything, 100}} {
		r, exact := rand.New(rand.NewPCG(2, 2)), 0
		for range 3000 {
			input := randomText(r)
			var got interp.Value
			outcome := samples.Run(t, func(m *interp.Machine) {
				got = m.Apply(&interp.Func{Code: samples.Root.Func(nameOf(test.sample))}, input)
			})
			if guess, ok := got.(*interp.Guess); ok && guess.Derived {
				continue
			}
			if exact++; got != test.sample(input) {
				t.Errorf("%s(%q) = %q, want %q %s", nameOf(test.sample), input, got, test.sample(input), outcome.Reason)
			}
		}
		if exact < test.minExact {
			t.Errorf("%s is exact on %d inputs, want at least %d", nameOf(test.sample), exact, test.minExact)
		}
	}
}
