package idoverwritten

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

type callState struct {
	callID string
	name   string
	args   strings.Builder
}

// Stream calls onCall for each tool call once the reply has ended.
func Stream(stream *openai.ChatCompletionStream, onCall func(id, name, args string)) error {
	states := make(map[int]*callState)
	for {
		r, err := stream.Recv()
		if err != nil {
			if errors.Is(err, io.EOF) {
				break
			}
			return err
		}
		if len(r.Choices) == 0 {
			continue
		}
		for i, tc := range r.Choices[0].Delta.ToolCalls {
			at := i
			if tc.Index != nil {
				at = *tc.Index
			}
			if states[at] == nil {
				states[at] = &callState{}
			}
			st, fn := states[at], tc.Function
			st.callID = tc.ID // want `lostid: every fragment overwrites st\.callID, and all but the first have an empty tc\.ID`
			if fn.Name != "" {
				st.name = fn.Name
			}
			st.args.WriteString(fn.Arguments)
		}
	}
	for _, at := range slices.Sorted(maps.Keys(states)) {
		st := states[at]
		onCall(st.callID, st.name, st.args.String())
	}
	return nil
}
