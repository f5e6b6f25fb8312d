package placeholderdroppedok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestRead(t *testing.T) {
	calls, err := Read(strings.NewReader(feed.Anthropic))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Args)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
