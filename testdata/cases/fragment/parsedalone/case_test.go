package parsedalone

import (
	"fmt"
	"testing"

	"example.com/fixtures/feed"
)

func TestCommands(t *testing.T) {
	commands, err := Commands(feed.Body(feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range commands {
		got = append(got, c.ID+" "+c.Name+" "+fmt.Sprint(c.Params))
	}
	feed.Equal(t, got, []string{"call_aaa get_weather map[city:Paris]", "call_bbb get_time map[tz:UTC]"})
}
