package ollamaptrhelper

import (
	"encoding/json"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

type ChatResponse struct {
	Message struct {
		Content   string     `json:"content"`
		ToolCalls []ToolCall `json:"tool_calls"`
	} `json:"message"`
	Done bool `json:"done"`
}

type ToolCall struct {
	ID       string `json:"id"`
	Function struct {
		Index     int             `json:"index"`
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

func ptr[T any](v T) *T { return &v }

func Proxy(body io.Reader, send func(openai.ChatCompletionStreamResponse)) error {
	for dec := json.NewDecoder(body); dec.More(); {
		var msg ChatResponse
		if err := dec.Decode(&msg); err != nil {
			return err
		}
		delta := openai.ChatCompletionStreamChoiceDelta{Content: msg.Message.Content}
		delta.ToolCalls = make([]openai.ToolCall, len(msg.Message.ToolCalls))
		for i, call := range msg.Message.ToolCalls {
			dst := &delta.ToolCalls[i]
			dst.Index = ptr(i) // want `wrongindex: the outgoing index is i, the position in the chunk`
			dst.ID, dst.Type = call.ID, openai.ToolTypeFunction
			dst.Function.Name = call.Function.Name
			dst.Function.Arguments = string(call.Function.Arguments)
		}
		send(openai.ChatCompletionStreamResponse{Choices: []openai.ChatCompletionStreamChoice{{Delta: delta}}})
	}
	return nil
}
