package truncatethenwriteok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestRead(t *testing.T) {
	calls, err := Read(strings.NewReader(feed.Responses))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.CallID+" "+c.Name+" "+string(c.Raw))
	}
	feed.Equal(t, got, feed.ParallelWant)
}
