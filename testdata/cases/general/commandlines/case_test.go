package commandlines

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestCommands(t *testing.T) {
	lines, err := Commands(strings.NewReader(`{"delta":{"tools":[{"id":"base","name":"cc","arguments":"-c"}]}}
{"delta":{"tools":[{"id":"release","arguments":"-O2"}]}}`))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, lines, []string{"cc -c -O2"})
}
