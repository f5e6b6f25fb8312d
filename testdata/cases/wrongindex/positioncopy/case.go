package positioncopy

import (
	"fmt"
	"io"

	"example.com/fixtures/cases/wrongindex/positioncopy/provider"
)

// Step is a finished tool call.
type Step struct {
	ID   string
	Name string
	Args []byte
}

const maxSteps = 64

// Plan returns the steps that the model asks for in one reply.
func Plan(body io.Reader) ([]Step, error) {
	var steps []Step
	for delta, err := range provider.Deltas(body) {
		if err != nil {
			return nil, err
		}
		for n, frag := range delta.ToolCalls {
			slot := n
			if slot < 0 || slot >= maxSteps {
				return nil, fmt.Errorf("tool call %d is out of range", slot)
			}
			for len(steps) <= slot {
				steps = append(steps, Step{})
			}
			step := &steps[slot]
			if frag.ID != "" {
				step.ID = frag.ID
			}
			if frag.Function.Name != "" {
				step.Name = frag.Function.Name
			}
			step.Args = append(step.Args, frag.Function.Arguments...) // want `wrongindex: steps is keyed on n, the position in the chunk`
		}
	}
	return steps, nil
}
