package pointerkey

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestAssemble(t *testing.T) {
	calls, err := Assemble(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
