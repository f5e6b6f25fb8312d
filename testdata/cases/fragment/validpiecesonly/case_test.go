package validpiecesonly

import (
	"fmt"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestActions(t *testing.T) {
	actions, err := Actions(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, []string{fmt.Sprint(actions[0].Params), fmt.Sprint(actions[1].Params)}, []string{"map[city:Paris]", "map[tz:UTC]"})
}
