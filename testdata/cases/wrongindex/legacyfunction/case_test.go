package legacyfunction

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestReply(t *testing.T) {
	const body = `data: {"choices":[{"delta":{"function_call":{"name":"get_time","arguments":"{\"tz\":"}}}]}

data: {"choices":[{"delta":{"function_call":{"arguments":"\"UTC\"}"}}}]}

data: [DONE]

`
	stream, err := goopenai.Client(body).CreateChatCompletionStream(t.Context(), openai.ChatCompletionRequest{Model: "m"})
	if err != nil {
		t.Fatal(err)
	}
	msg, err := Reply(stream)
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, []string{msg.FunctionCall.Name, msg.FunctionCall.Arguments}, []string{"get_time", `{"tz":"UTC"}`})
}
