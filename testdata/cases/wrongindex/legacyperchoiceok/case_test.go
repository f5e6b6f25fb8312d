package legacyperchoiceok

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestUpgrade(t *testing.T) {
	body := `data: {"choices":[{"index":0,"delta":{"function_call":{"name":"get_time","arguments":"{\"tz\":"}}}]}

data: {"choices":[{"index":0,"delta":{"function_call":{"arguments":"\"UTC\"}"}}}]}

data: [DONE]

`
	stream, err := goopenai.Client(body).CreateChatCompletionStream(t.Context(), openai.ChatCompletionRequest{Model: "m"})
	if err != nil {
		t.Fatal(err)
	}
	calls, err := Upgrade(stream)
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines([]openai.ToolCall{calls[0]}), []string{`call_0 get_time {"tz":"UTC"}`})
}
