package baseoffsetok

import (
	"bufio"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"
)

func chunkOf(calls ...openai.ToolCall) Chunk {
	return Chunk{Choices: []openai.ChatCompletionStreamChoice{{Index: 0, Delta: openai.ChatCompletionStreamChoiceDelta{ToolCalls: calls}}}}
}

type Chunk = openai.ChatCompletionStreamResponse

func Relay(body io.Reader) ([]Chunk, error) {
	var out []Chunk
	sent := 0
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		ev := gjson.Parse(data)
		var calls []openai.ToolCall
		for i, fc := range ev.Get("candidates.0.content.parts.#.functionCall").Array() {
			index := i
			index += sent
			calls = append(calls, openai.ToolCall{Index: &index, ID: fc.Get("id").String(), Function: openai.FunctionCall{Name: fc.Get("name").String(), Arguments: fc.Get("args").Raw}})
		}
		sent += len(calls)
		out = append(out, chunkOf(calls...))
	}
	return out, lines.Err()
}
