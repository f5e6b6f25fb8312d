package litellmnoid

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestCall(t *testing.T) {
	calls, err := new(LLM).Call(feed.Body(feed.Eager...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
