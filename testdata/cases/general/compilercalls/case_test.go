package compilercalls

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestFuse(t *testing.T) {
	blocks := make(chan Block, 2)
	blocks <- Block{Calls: []Call{{Index: 4, ID: "t4", Function: Function{Name: "sqrt", Arguments: "%a;"}}}}
	blocks <- Block{Calls: []Call{{Index: 9, ID: "t9", Function: Function{Name: "sqrt", Arguments: "%b;"}}}}
	close(blocks)
	var got []string
	for _, c := range Fuse(blocks) {
		got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	feed.Equal(t, got, []string{"v0 sqrt %a;%b;"})
}
