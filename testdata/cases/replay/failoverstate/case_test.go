package failoverstate

import (
	"io"
	"testing"

	"example.com/fixtures/feed"
)

func TestAsk(t *testing.T) {
	bodies := map[string]io.Reader{
		"primary": feed.Body(feed.Parallel[0], feed.Parallel[1], `{"index":`),
		"spare":   feed.Body(feed.Parallel...),
	}
	calls, err := Ask([]string{"primary", "spare"}, func(b string) io.Reader { return bodies[b] })
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Args)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
