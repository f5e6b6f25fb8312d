package ollamawholeargsok

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestRead(t *testing.T) {
	calls, err := Read(strings.NewReader(feed.Ollama))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		args, _ := json.Marshal(c.Args)
		got = append(got, c.ID+" "+c.Name+" "+string(args))
	}
	feed.Equal(t, got, feed.OllamaWant)
}
