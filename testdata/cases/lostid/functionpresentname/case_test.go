package functionpresentname

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestDecode(t *testing.T) {
	set, err := Decode(feed.Body(feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	calls := []*Call{set.get(0), set.get(1)}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
