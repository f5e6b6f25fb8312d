package blocksearchok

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

func Relay(body io.Reader) ([]Chunk, error) {
	var out []Chunk
	var toolBlocks []int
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
		if ev.Block.Type == "tool_use" {
			toolBlocks = append(toolBlocks, ev.Index)
		}
		for i, b := range toolBlocks {
			if b != ev.Index {
				continue
			}
			switch ev.Type {
			case "content_block_start":
				out = append(out, chunkOf(openai.ToolCall{Index: &i, ID: ev.Block.ID, Function: openai.FunctionCall{Name: ev.Block.Name}}))
			case "content_block_delta":
				out = append(out, chunkOf(openai.ToolCall{Index: &i, Function: openai.FunctionCall{Arguments: ev.Delta.PartialJSON}}))
			}
		}
	}
	return out, lines.Err()
}
