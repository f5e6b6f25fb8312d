package blockbyposition

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

type lines []string

func (l *lines) Open(_ int, id, name string)  { *l = append(*l, id+" "+name+" ") }
func (l *lines) Write(block int, text string) { (*l)[block] += text }

func TestConvert(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.FromOne, feed.Interleaved} {
		var got lines
		if err := Convert(goopenai.Stream(t, entries...), &got); err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
