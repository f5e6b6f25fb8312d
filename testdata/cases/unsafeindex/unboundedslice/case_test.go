package unboundedslice

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestAssemble(t *testing.T) {
	calls, err := Assemble(feed.Body(`{"index":-1,"id":"call_aaa","function":{"name":"get_weather","arguments":"{\"city\":\"Paris\"}"}}`))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant[:1])
}
