package startoverwritesok

import (
	"io"
	"slices"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestCase(t *testing.T) {
	out, err := Run([]io.Reader{strings.NewReader(feed.Anthropic), strings.NewReader(feed.Anthropic)})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range out {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, slices.Concat(feed.ParallelWant, feed.ParallelWant))
}
