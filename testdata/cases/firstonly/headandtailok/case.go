package headandtailok

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

type Call struct {
	ID        string
	Name      string
	Arguments string
}

type slots map[int]Call

func indexed(tc openai.ToolCall) bool { return tc.Index != nil }

func (s slots) add(delta openai.ChatCompletionStreamChoiceDelta) {
	if len(delta.ToolCalls) == 0 {
		return
	}
	tc := delta.ToolCalls[0]
	index := len(s)
	if indexed(tc) {
		index = *tc.Index
	}
	old := s[index]
	s[index] = Call{cmp.Or(old.ID, tc.ID), cmp.Or(old.Name, tc.Function.Name), old.Arguments + tc.Function.Arguments}
	delta.ToolCalls = delta.ToolCalls[1:]
	s.add(delta)
}

func Collect(stream *openai.ChatCompletionStream) ([]Call, error) {
	s := slots{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if len(resp.Choices) == 0 {
			continue
		}
		s.add(resp.Choices[0].Delta)
	}
	var calls []Call
	for _, k := range slices.Sorted(maps.Keys(s)) {
		calls = append(calls, s[k])
	}
	return calls, nil
}
