package stampedbysenderok

import (
	"bufio"
	"io"

	openai "github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"
)

func chunkOf(calls ...openai.ToolCall) Chunk {
	return Chunk{Choices: []openai.ChatCompletionStreamChoice{{Index: 0, Delta: openai.ChatCompletionStreamChoiceDelta{ToolCalls: calls}}}}
}

type Chunk = openai.ChatCompletionStreamResponse
type relay struct {
	ordinal map[int64]int
	out     []Chunk
}

func (r *relay) send(block gjson.Result, tc openai.ToolCall) {
	key := block.Get("contentBlockIndex").Int()
	n, ok := r.ordinal[key]
	if !ok {
		n = len(r.ordinal)
		r.ordinal[key] = n
	}
	tc.Index = &n
	r.out = append(r.out, chunkOf(tc))
}

func Relay(body io.Reader) ([]Chunk, error) {
	r := relay{ordinal: map[int64]int{}}
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		ev := gjson.Parse(lines.Text())
		if use := ev.Get("contentBlockStart.start.toolUse"); use.Exists() {
			r.send(ev.Get("contentBlockStart"), openai.ToolCall{ID: use.Get("toolUseId").String(), Function: openai.FunctionCall{Name: use.Get("name").String()}})
		}
		if use := ev.Get("contentBlockDelta.delta.toolUse"); use.Exists() {
			r.send(ev.Get("contentBlockDelta"), openai.ToolCall{Function: openai.FunctionCall{Arguments: use.Get("input").String()}})
		}
	}
	return r.out, lines.Err()
}
