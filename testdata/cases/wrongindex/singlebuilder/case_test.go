package singlebuilder

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestActions(t *testing.T) {
	actions, err := Actions(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range actions {
		got = append(got, c.ID+" "+c.Tool+" "+c.Input)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
