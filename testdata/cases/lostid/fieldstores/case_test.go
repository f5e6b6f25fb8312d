package fieldstores

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestReadToolCalls(t *testing.T) {
	calls, err := ReadToolCalls(feed.Body(feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.Id+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
