package retryopenonlyok

import (
	"io"
	"testing"

	"example.com/fixtures/feed"
)

func TestFetch(t *testing.T) {
	tries := 0
	calls, err := Fetch(func() (io.Reader, error) {
		if tries++; tries < 3 {
			return nil, io.ErrClosedPipe
		}
		return feed.Body(feed.Batched...), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Args)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
