package idoverwritten

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestStream(t *testing.T) {
	var got []string
	err := Stream(goopenai.Stream(t, feed.Parallel...), func(id, name, args string) { got = append(got, id+" "+name+" "+args) })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
