package absorbname

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestRead(t *testing.T) {
	calls, err := Read(feed.Body(feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Tool+" "+c.Input())
	}
	feed.Equal(t, got, feed.ParallelWant)
}
