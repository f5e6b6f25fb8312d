package rangelenflush

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestRecorder(t *testing.T) {
	r := NewRecorder()
	for _, entry := range feed.FromOne {
		r.Observe([]byte(`{"choices":[{"delta":{"tool_calls":[` + entry + `]}}]}`))
	}
	var got []string
	for _, c := range r.Output() {
		got = append(got, c.CallID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
