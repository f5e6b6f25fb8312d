package choiceviaclosure

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
	"github.com/openai/openai-go/v3"
)

func TestRequests(t *testing.T) {
	calls, err := Requests(&source{rest: decode[openai.ChatCompletionChunk](t, feed.Chat(feed.Parallel...))})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}

type source struct {
	cur  openai.ChatCompletionChunk
	rest []openai.ChatCompletionChunk
}

func (s *source) Current() openai.ChatCompletionChunk { return s.cur }
func (s *source) Err() error                          { return nil }

func (s *source) Next() bool {
	if len(s.rest) == 0 {
		return false
	}
	s.cur, s.rest = s.rest[0], s.rest[1:]
	return true
}

func decode[T any](t *testing.T, body string) []T {
	t.Helper()
	var out []T
	for _, data := range payloads(body) {
		var v T
		if err := json.Unmarshal([]byte(data), &v); err != nil {
			t.Fatal(err)
		}
		out = append(out, v)
	}
	return out
}

func payloads(body string) []string {
	var out []string
	for line := range strings.Lines(body) {
		if data := strings.TrimPrefix(strings.TrimSpace(line), "data: "); strings.HasPrefix(data, "{") {
			out = append(out, data)
		}
	}
	return out
}
