package counterthreadedok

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

func convert(ev gjson.Result, n int) (Chunk, int) {
	var calls []openai.ToolCall
	for _, part := range ev.Get("candidates.0.content.parts").Array() {
		fc := part.Get("functionCall")
		if !fc.Exists() {
			continue
		}
		index := n
		calls = append(calls, openai.ToolCall{Index: &index, ID: fc.Get("id").String(), Function: openai.FunctionCall{Name: fc.Get("name").String(), Arguments: fc.Get("args").Raw}})
		n++
	}
	return chunkOf(calls...), n
}

func Relay(body io.Reader) ([]Chunk, error) {
	var out []Chunk
	next := 0
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		ev := gjson.Parse(data)
		chunk, n := convert(ev, next)
		next = n
		out = append(out, chunk)
	}
	return out, lines.Err()
}
