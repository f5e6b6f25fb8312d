package dedupekeyok

import (
	"fmt"

	openai "github.com/sashabaranov/go-openai"
)

type Call struct {
	ID        string
	Name      string
	Arguments string
}

// Fresh converts the calls, and fails if the model repeats itself.
func Fresh(calls []openai.ToolCall) ([]Call, error) {
	seen := map[Call]int{}
	var out []Call
	for _, tc := range calls {
		key := Call{Name: tc.Function.Name, Arguments: tc.Function.Arguments}
		seen[key]++
		if seen[key] > 3 {
			return nil, fmt.Errorf("stuck on %s", key.Name)
		}
		out = append(out, Call{ID: tc.ID, Name: tc.Function.Name, Arguments: tc.Function.Arguments})
	}
	return out, nil
}
