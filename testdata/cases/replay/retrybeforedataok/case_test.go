package retrybeforedataok

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestAsk(t *testing.T) {
	req := openai.ChatCompletionRequest{Model: "m"}
	calls, err := Ask(t.Context(), goopenai.Client("data: {\n\n", feed.Chat(feed.Eager...)), req)
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
	if _, err := Ask(t.Context(), goopenai.Client(feed.Chat(feed.Eager[0], "{"), feed.Chat(feed.Eager...)), req); err == nil {
		t.Fatal("retried after data arrived")
	}
}
