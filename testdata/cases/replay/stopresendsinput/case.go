package stopresendsinput

import (
	"cmp"
	"encoding/json"
	"strings"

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

type block struct {
	ordinal int
	input   strings.Builder
}

type Bridge struct {
	Send   func(openai.ChatCompletionStreamResponse)
	blocks map[int]*block
}

func (b *Bridge) emit(index int, id string, fn openai.FunctionCall) {
	delta := openai.ChatCompletionStreamChoiceDelta{ToolCalls: []openai.ToolCall{{Index: &index, ID: id, Type: openai.ToolTypeFunction, Function: fn}}}
	b.Send(openai.ChatCompletionStreamResponse{Choices: []openai.ChatCompletionStreamChoice{{Delta: delta}}})
}

func (b *Bridge) On(ev Event) {
	switch ev.Type {
	case "message_start":
		b.blocks = map[int]*block{}
	case "content_block_start":
		if ev.ContentBlock.Type == "tool_use" {
			blk := &block{ordinal: len(b.blocks)}
			b.blocks[ev.Index] = blk
			b.emit(blk.ordinal, ev.ContentBlock.ID, openai.FunctionCall{Name: ev.ContentBlock.Name})
		}
	case "content_block_delta":
		if blk := b.blocks[ev.Index]; blk != nil {
			blk.input.WriteString(ev.Delta.PartialJSON)
			b.emit(blk.ordinal, "", openai.FunctionCall{Arguments: ev.Delta.PartialJSON})
		}
	case "content_block_stop":
		if blk := b.blocks[ev.Index]; blk != nil {
			b.emit(blk.ordinal, "", openai.FunctionCall{Arguments: cmp.Or(blk.input.String(), "{}")}) // want `replay: blk\.input holds fragments that were sent already, and goes out as one more`
		}
	}
}
