package witness_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/passtest"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/witness"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

var chunkTypes = strings.ReplaceAll(`
type Chunk struct{ Choices []struct{ Delta Delta } }
type Delta struct{ ToolCalls []Fragment 'json:"tool_calls"' }
type Fragment struct {
	Index    int
	ID       string
	Function struct{ Name, Arguments string }
}
`, "'", "`")

// slowReader keeps only the last piece of each call.
const slowReader = `
func Read%d(chunks <-chan Chunk) (calls [4]Fragment, total int) {
	for i := range 2000 {
		total += i
	}
	for chunk := range chunks {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if tc.ID != "" {
					calls[tc.Index] = tc
				}
				calls[tc.Index].Function.Arguments = tc.Function.Arguments
			}
		}
	}
	return calls, total
}
`

func TestBudgetGrowsWithThePackage(t *testing.T) {
	t.Parallel()
	const readers = 14
	found := func(others int) (n int) {
		var source strings.Builder
		source.WriteString(chunkTypes)
		for i := range readers {
			fmt.Fprintf(&source, slowReader, i)
		}
		for i := range others {
			fmt.Fprintf(&source, "func Other%d() {}\n", i)
		}
		pass := passtest.New(t, source.String())
		pass.ResultOf[runs.HostPass] = new(runs.Host)
		result, err := witness.NewAnalyzer(true).Run(pass)
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range result.(*witness.Result).Findings {
			if finding.Rule == "fragment" {
				n++
			}
		}
		return n
	}
	if small, large := found(0), found(2000); small >= readers || large != readers {
		t.Errorf("of %d bugs, %d are found in a small package and %d in a large one", readers, small, large)
	}
}
