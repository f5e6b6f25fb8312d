package requestref

import (
	"fmt"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestRequests(t *testing.T) {
	requests, err := Requests(strings.NewReader(feed.Gemini))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range requests {
		got = append(got, c.Ref+" "+c.Name+" "+fmt.Sprintf("%s", c.Input))
	}
	feed.Equal(t, got, feed.ParallelWant)
}
