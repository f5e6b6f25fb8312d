package twobuffers

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestRead(t *testing.T) {
	var s Console
	for range 2 {
		calls, err := s.Read(feed.Body(feed.Eager...))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
