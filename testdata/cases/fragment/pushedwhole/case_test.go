package pushedwhole

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestAnswer(t *testing.T) {
	var got []string
	_, err := Answer(goopenai.Stream(t, feed.Parallel...), func(id, name, arguments string) string {
		got = append(got, id+" "+name+" "+arguments)
		return "ok"
	})
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
