package pipelinestagesok

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestLayer(t *testing.T) {
	layers := make(chan Delta, 2)
	layers <- Delta{[]Command{{Name: "grep", Arguments: "-i"}, {Name: "sort", Arguments: "-r"}}}
	layers <- Delta{[]Command{{Name: "rg", Arguments: "todo"}}}
	close(layers)
	var got []string
	for _, c := range Layer(layers) {
		got = append(got, c.Name+c.Arguments)
	}
	feed.Equal(t, got, []string{"rg -i todo", "sort -r"})
}
