package encodedatonceok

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
	Block block  `json:"content_block"`
	Delta struct {
		Type        string `json:"type"`
		Text        string `json:"text"`
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type block struct {
	Type  string          `json:"type"`
	ID    string          `json:"id"`
	Name  string          `json:"name"`
	Input json.RawMessage `json:"input"`
}

func chunkOf(calls ...openai.ToolCall) Chunk {
	return Chunk{Choices: []openai.ChatCompletionStreamChoice{{Index: 0, Delta: openai.ChatCompletionStreamChoiceDelta{ToolCalls: calls}}}}
}

type Chunk = openai.ChatCompletionStreamResponse

func Relay(body io.Reader) ([]json.RawMessage, error) {
	var out []json.RawMessage
	current := -1
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev event
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		tc := openai.ToolCall{Index: &current}
		switch {
		case ev.Block.Type == "tool_use":
			current++
			tc.ID, tc.Function.Name = ev.Block.ID, ev.Block.Name
		case ev.Delta.Type == "input_json_delta":
			tc.Function.Arguments = ev.Delta.PartialJSON
		default:
			continue
		}
		frame, err := json.Marshal(chunkOf(tc))
		if err != nil {
			return nil, err
		}
		out = append(out, frame)
	}
	return out, lines.Err()
}
