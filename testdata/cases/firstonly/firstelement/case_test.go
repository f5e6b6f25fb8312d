package firstelement

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestReadCalls(t *testing.T) {
	calls, err := ReadCalls(feed.Body(feed.Batched...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
