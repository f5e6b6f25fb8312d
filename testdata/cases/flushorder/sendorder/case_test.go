package sendorder

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestHandle(t *testing.T) {
	entries, want := feed.Many(20)
	for range 20 {
		d := Dispatcher{Queue: make(chan Job, len(want))}
		err := d.Handle(t.Context(), goopenai.Stream(t, entries...))
		if err != nil {
			t.Fatal(err)
		}
		close(d.Queue)
		var got []string
		for job := range d.Queue {
			got = append(got, job.ID+" "+job.Tool+" "+job.Args)
		}
		feed.Equal(t, got, want)
	}
}
