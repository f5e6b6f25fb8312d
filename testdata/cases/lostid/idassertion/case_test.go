package idassertion

import (
	"encoding/json"
	"testing"

	"example.com/fixtures/feed"
)

func TestMerger(t *testing.T) {
	var m Merger
	for _, entry := range feed.Blank {
		var delta map[string]any
		err := json.Unmarshal([]byte(`{"tool_calls":[`+entry+`]}`), &delta)
		if err != nil {
			t.Fatal(err)
		}
		m.Delta(delta)
	}
	var got []string
	for _, c := range m.Calls() {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
