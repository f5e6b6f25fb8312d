package anthropicnamedzero

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestTranslate(t *testing.T) {
	out, err := translate(strings.NewReader(feed.Anthropic))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, out), feed.ParallelWant)
}
