package perchoiceok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestRead(t *testing.T) {
	second := strings.ReplaceAll(feed.Chat(feed.Batched...), `"choices":[{"index":0`, `"choices":[{"index":1`)
	byChoice, err := Read(strings.NewReader(second + feed.Chat(feed.Parallel...)))
	if err != nil {
		t.Fatal(err)
	}
	for _, calls := range [][]*Call{byChoice[0], byChoice[1]} {
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Name+" "+c.Args)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
