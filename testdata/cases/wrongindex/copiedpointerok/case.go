package copiedpointerok

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

type event struct {
	Type  string `json:"type"`
	Index int    `json:"index"`
	Block struct {
		Type  string          `json:"type"`
		ID    string          `json:"id"`
		Name  string          `json:"name"`
		Input json.RawMessage `json:"input"`
	} `json:"content_block"`
	Delta struct {
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

func ptr[T any](v T) *T { return &v }

// Relay turns a Messages stream into chat deltas.
func Relay(r io.Reader) ([]openai.ChatCompletionStreamChoiceDelta, error) {
	var deltas []openai.ChatCompletionStreamChoiceDelta
	current := -1
	inTool := false
	push := func(tc openai.ToolCall) {
		tc.Index = ptr(current)
		deltas = append(deltas, openai.ChatCompletionStreamChoiceDelta{ToolCalls: []openai.ToolCall{tc}})
	}
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		data, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev event
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		switch ev.Type {
		case "content_block_start":
			if inTool = ev.Block.Type == "tool_use"; inTool {
				current++
				push(openai.ToolCall{ID: ev.Block.ID, Type: openai.ToolTypeFunction, Function: openai.FunctionCall{Name: ev.Block.Name}})
			}
		case "content_block_delta":
			if inTool {
				push(openai.ToolCall{Function: openai.FunctionCall{Arguments: ev.Delta.PartialJSON}})
			}
		}
	}
	return deltas, sc.Err()
}
