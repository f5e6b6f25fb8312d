package gjsonidbuckets

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestExtract(t *testing.T) {
	calls := Extract(feed.Chat(feed.Parallel...))
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
