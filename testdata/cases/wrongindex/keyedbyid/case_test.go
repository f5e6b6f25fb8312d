package keyedbyid

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestGather(t *testing.T) {
	calls, err := Gather(feed.Body(feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
