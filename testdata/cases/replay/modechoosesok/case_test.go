package modechoosesok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestCase(t *testing.T) {
	for _, buffered := range []bool{false, true} {
		out, err := Relay(strings.NewReader(feed.Responses), buffered)
		if err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, feed.Join(t, out), feed.ParallelWant)
	}
}
