package compositeslotkey

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

type slotKey struct{ choice, call int }

// Completions returns the tool calls of each choice.

func Completions(stream *openai.ChatCompletionStream) (map[int][]openai.ToolCall, error) {
	slots := map[slotKey]*openai.ToolCall{}
	var order []slotKey
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, ch := range resp.Choices {
			for j, tc := range ch.Delta.ToolCalls {
				key := slotKey{choice: ch.Index, call: j}
				if prev, ok := slots[key]; ok {
					prev.Function.Arguments += tc.Function.Arguments // want `wrongindex: slots is keyed on j, the position in the chunk`
					continue
				}
				slots[key] = &tc
				order = append(order, key)
			}
		}
	}
	out := map[int][]openai.ToolCall{}
	for _, key := range order {
		out[key.choice] = append(out[key.choice], *slots[key])
	}
	return out, nil
}
