package oldlanguage

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestParse(t *testing.T) {
	entries, want := feed.Many(20)
	for range 20 {
		_, calls, err := Parse(feed.Body(entries...))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
		}
		feed.Equal(t, got, want)
	}
}
