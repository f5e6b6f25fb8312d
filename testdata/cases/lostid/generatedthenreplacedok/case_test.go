package generatedthenreplacedok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestCase(t *testing.T) {
	out, err := Collect(strings.NewReader(feed.Gemini))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range out {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
