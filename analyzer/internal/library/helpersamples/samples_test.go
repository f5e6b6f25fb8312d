package helpersamples

import (
	"math/rand/v2"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/twin"
)

func TestModelsAgreeWithTheModules(t *testing.T) {
	samples, r := twin.Load(t, "."), rand.New(rand.NewPCG(1, 1))
	for range 200 {
		input := make([]byte, r.IntN(20))
		for i := range input {
			input[i] = "ab  "[r.IntN(4)]
		}
		samples.Compare(t, "useLo", useLo, string(input))
		samples.Compare(t, "useMaps", useMaps, string(input))
		samples.Compare(t, "useErrors", useErrors, string(input))
		samples.Compare(t, "useUUIDs", useUUIDs, string(input))
	}
}
