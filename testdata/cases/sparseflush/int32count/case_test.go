package int32count

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestDecode(t *testing.T) {
	uses, err := Decode(strings.NewReader(feed.Bedrock))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range uses {
		got = append(got, c.ID+" "+c.Name+" "+c.Input)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
