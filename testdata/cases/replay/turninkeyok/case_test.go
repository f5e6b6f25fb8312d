package turninkeyok

import (
	"io"
	"slices"
	"testing"

	"example.com/fixtures/feed"
)

func TestCase(t *testing.T) {
	out, err := Run([]io.Reader{feed.Body(feed.Eager...), feed.Body(feed.Parallel...)})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range out {
		got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	feed.Equal(t, got, slices.Concat(feed.ParallelWant, feed.ParallelWant))
}
