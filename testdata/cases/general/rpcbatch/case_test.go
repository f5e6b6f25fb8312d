package rpcbatch

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestForward(t *testing.T) {
	var out strings.Builder
	err := new(Mux).Forward(&out, strings.NewReader(`{"calls":[{"id":"1","name":"Disk.Stat","arguments":["sda"]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, strings.Fields(out.String()), []string{`{"calls":[{"id":"m1","name":"Disk.Stat","arguments":["sda"]}]}`})
}
