package ollamawhole

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestChat(t *testing.T) {
	actions, err := Chat(strings.NewReader(feed.Ollama), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range actions {
		got = append(got, c.ID+" "+c.Name+" "+fmt.Sprint(c.Params))
	}
	feed.Equal(t, got, []string{"call_k3v9 get_weather map[city:Lima]", "call_p7d2 get_weather map[city:Malmö]"})
}
