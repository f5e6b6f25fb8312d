package sharedfieldindex

import (
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

type Event struct {
	Type         string `json:"type"`
	Index        int    `json:"index"`
	ContentBlock struct {
		Type  string          `json:"type"`
		ID    string          `json:"id"`
		Name  string          `json:"name"`
		Input json.RawMessage `json:"input"`
	} `json:"content_block"`
	Delta struct {
		Type        string `json:"type"`
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type Bridge struct {
	current int
	Queue   []openai.ChatCompletionStreamResponse
}

func NewBridge() *Bridge { return &Bridge{current: -1} }

func (b *Bridge) Handle(ev Event) {
	var call openai.ToolCall
	switch {
	case ev.Type == "content_block_start" && ev.ContentBlock.Type == "tool_use":
		b.current++
		call.ID = ev.ContentBlock.ID
		call.Type = openai.ToolTypeFunction
		call.Function.Name = ev.ContentBlock.Name
	case ev.Type == "content_block_delta" && ev.Delta.Type == "input_json_delta":
		call.Function.Arguments = ev.Delta.PartialJSON
	default:
		return
	}
	call.Index = &b.current // want `wrongindex: every fragment points at the one variable b\.current, which goes on counting`
	b.Queue = append(b.Queue, openai.ChatCompletionStreamResponse{
		Choices: []openai.ChatCompletionStreamChoice{{
			Delta: openai.ChatCompletionStreamChoiceDelta{ToolCalls: []openai.ToolCall{call}},
		}},
	})
}
