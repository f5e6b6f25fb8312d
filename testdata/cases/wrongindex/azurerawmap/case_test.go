package azurerawmap

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestComplete(t *testing.T) {
	calls, err := Complete(feed.Body(feed.Repeated...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
