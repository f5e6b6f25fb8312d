package bedrockunset

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestTranslate(t *testing.T) {
	chunks, err := Translate(strings.NewReader(feed.Bedrock))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, chunks), feed.ParallelWant)
}
