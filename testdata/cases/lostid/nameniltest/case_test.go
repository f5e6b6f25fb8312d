package nameniltest

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestDecode(t *testing.T) {
	calls, err := Decode(feed.Body(feed.Blank...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
