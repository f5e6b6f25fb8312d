package nevercaptured

import (
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// Turn is the assistant's side of one exchange.
type Turn struct {
	Text  string
	Calls []openai.ToolCall
}

// ReadTurn drains the stream.
func ReadTurn(stream *openai.ChatCompletionStream) (*Turn, error) {
	turn := &Turn{}
	building := map[int]*openai.ToolCall{}
	for {
		chunk, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, ch := range chunk.Choices {
			turn.Text += ch.Delta.Content
			if err := fold(building, ch.Delta); err != nil {
				return nil, err
			}
		}
	}
	for _, n := range slices.Sorted(maps.Keys(building)) {
		turn.Calls = append(turn.Calls, *building[n])
	}
	return turn, nil
}

func fold(building map[int]*openai.ToolCall, delta openai.ChatCompletionStreamChoiceDelta) error {
	for _, frag := range delta.ToolCalls {
		if frag.Index == nil {
			return errors.New("tool call without an index")
		}
		cur, ok := building[*frag.Index]
		if !ok {
			cur = &openai.ToolCall{Type: openai.ToolTypeFunction}
			building[*frag.Index] = cur
		}
		if frag.Function.Name != "" {
			cur.Function.Name = frag.Function.Name
		}
		cur.Function.Arguments += frag.Function.Arguments // want `lostid: cur\.Function never gets frag\.ID`
	}
	return nil
}
