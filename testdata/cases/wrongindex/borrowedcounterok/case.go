package borrowedcounterok

import (
	"encoding/json"
	"strconv"

	openai "github.com/sashabaranov/go-openai"
)

// Reply is one line of an Ollama stream.
type Reply struct {
	Message struct {
		ToolCalls []struct {
			ID       string `json:"id"`
			Function struct {
				Name      string          `json:"name"`
				Arguments json.RawMessage `json:"arguments"`
			} `json:"function"`
		} `json:"tool_calls"`
	} `json:"message"`
}

// Translator serves one stream.
type Translator struct{ emitted int }

// Chunk translates one line.
func (t *Translator) Chunk(reply Reply) openai.ChatCompletionStreamResponse {
	next := t.emitted
	defer func() { t.emitted = next }()
	out := make([]openai.ToolCall, len(reply.Message.ToolCalls))
	for i, tc := range reply.Message.ToolCalls {
		index := next
		next++
		out[i].Index = &index
		out[i].Type = openai.ToolTypeFunction
		out[i].Function = openai.FunctionCall{Name: tc.Function.Name, Arguments: string(tc.Function.Arguments)}
		out[i].ID = "call_" + strconv.Itoa(index)
		if tc.ID != "" {
			out[i].ID = tc.ID
		}
	}
	return openai.ChatCompletionStreamResponse{Choices: []openai.ChatCompletionStreamChoice{
		{Delta: openai.ChatCompletionStreamChoiceDelta{ToolCalls: out}},
	}}
}
