package geminitarget

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestParts(t *testing.T) {
	parts, err := Parts(feed.Body(feed.Interleaved...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, p := range parts {
		got = append(got, p.FunctionCall.Name+" "+string(p.FunctionCall.Args))
	}
	feed.Equal(t, got, []string{`get_weather {"city":"Paris"}`, `get_time {"tz":"UTC"}`})
}
