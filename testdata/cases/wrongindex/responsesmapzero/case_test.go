package responsesmapzero

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestTranslate(t *testing.T) {
	out, err := Translate(strings.NewReader(feed.Responses))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, out), feed.ParallelWant)
}
