package elseappend

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestCalls(t *testing.T) {
	calls, err := Calls(feed.Body(feed.Eager...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
