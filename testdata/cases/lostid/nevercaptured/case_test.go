package nevercaptured

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestReadTurn(t *testing.T) {
	turn, err := ReadTurn(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(turn.Calls), feed.ParallelWant)
}
