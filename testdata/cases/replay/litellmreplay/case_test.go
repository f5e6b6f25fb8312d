package litellmreplay

import (
	"fmt"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestCall(t *testing.T) {
	results, err := Call(goopenai.Stream(t, feed.Eager[:2]...), map[string]Tool{
		"get_weather": func(args map[string]any) string { return fmt.Sprint("sunny in ", args["city"]) },
	})
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, results, []string{"sunny in Paris"})
}
