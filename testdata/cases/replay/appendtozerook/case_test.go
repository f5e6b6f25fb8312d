package appendtozerook

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestCase(t *testing.T) {
	out, err := Collect(strings.NewReader(feed.Responses))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range out {
		got = append(got, c.ID+" "+c.Name+" "+string(c.Arguments))
	}
	feed.Equal(t, got, feed.ParallelWant)
}
