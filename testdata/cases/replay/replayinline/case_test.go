package replayinline

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestFinish(t *testing.T) {
	calls, err := Finish(feed.Body(feed.Parallel...), map[string]bool{"get_weather": true, "get_time": true})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
