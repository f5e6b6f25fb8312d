package stalefield

import (
	"io"
	"testing"

	"example.com/fixtures/feed"
)

func TestFetch(t *testing.T) {
	bodies := []io.Reader{feed.Body(feed.Eager[0], `{"index":`), feed.Body(feed.Eager...)}
	f := Fetcher{Open: func() (io.Reader, error) {
		body := bodies[0]
		bodies = bodies[1:]
		return body, nil
	}}
	calls, err := f.Fetch(2)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
