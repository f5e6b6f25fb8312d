package literalstart

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestUses(t *testing.T) {
	uses, err := Uses(feed.Body(feed.Eager...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range uses {
		got = append(got, c.ID+" "+c.Name+" "+string(c.Input))
	}
	feed.Equal(t, got, feed.ParallelWant)
}
