package modechoosesok

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

type event struct {
	Type        string `json:"type"`
	OutputIndex int    `json:"output_index"`
	ItemID      string `json:"item_id"`
	Delta       string `json:"delta"`
	Arguments   string `json:"arguments"`
	Item        item   `json:"item"`
}

type item struct {
	Type      string `json:"type"`
	ID        string `json:"id"`
	CallID    string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

func chunkOf(calls ...openai.ToolCall) Chunk {
	return Chunk{Choices: []openai.ChatCompletionStreamChoice{{Index: 0, Delta: openai.ChatCompletionStreamChoiceDelta{ToolCalls: calls}}}}
}

type Chunk = openai.ChatCompletionStreamResponse

func Relay(body io.Reader, buffered bool) ([]Chunk, error) {
	var out []Chunk
	ordinal := map[int]int{}
	send := func(output int, id, name, args string) {
		index := ordinal[output]
		out = append(out, chunkOf(openai.ToolCall{Index: &index, ID: id, Function: openai.FunctionCall{Name: name, Arguments: args}}))
	}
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
		switch ev.Type {
		case "response.output_item.added":
			if ev.Item.Type == "function_call" {
				n := len(ordinal)
				ordinal[ev.OutputIndex] = n
				send(ev.OutputIndex, ev.Item.CallID, ev.Item.Name, "")
			}
		case "response.function_call_arguments.delta":
			if buffered {
				break
			}
			send(ev.OutputIndex, "", "", ev.Delta)
		case "response.function_call_arguments.done":
			if !buffered {
				break
			}
			send(ev.OutputIndex, "", "", ev.Arguments)
		}
	}
	return out, lines.Err()
}
