package positioncopy

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestPlan(t *testing.T) {
	steps, err := Plan(feed.Body(feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range steps {
		got = append(got, c.ID+" "+c.Name+" "+string(c.Args))
	}
	feed.Equal(t, got, feed.ParallelWant)
}
