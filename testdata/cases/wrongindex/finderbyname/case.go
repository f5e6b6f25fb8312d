package finderbyname

import (
	openai "github.com/sashabaranov/go-openai"
)

type Turn struct{ Calls []openai.ToolCall }

func (t *Turn) find(tc openai.ToolCall) int {
	for i, have := range t.Calls {
		if have.Function.Name == tc.Function.Name {
			return i
		}
	}
	return -1
}

func (t *Turn) Apply(delta openai.ChatCompletionStreamChoiceDelta) {
	for _, tc := range delta.ToolCalls {
		switch at := t.find(tc); {
		case at < 0:
			t.Calls = append(t.Calls, tc)
		default:
			t.Calls[at].Function.Arguments += tc.Function.Arguments // want `wrongindex: t\.Calls is keyed on tc\.Function\.Name, which only a call's first fragment has`
		}
	}
}
