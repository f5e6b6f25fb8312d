package freshreplay

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestCall(t *testing.T) {
	var got []string
	err := Call(feed.Body(feed.Eager...), func(id string, fn Function) { got = append(got, id+" "+fn.Name+" "+fn.Arguments) })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
