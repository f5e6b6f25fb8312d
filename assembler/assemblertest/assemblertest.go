// Package assemblertest tests your own code for accumulating streamed tool
// calls, by feeding it response bodies whose right answers are known.
//
//	func TestAccumulator(t *testing.T) {
//		if err := assemblertest.TestReader(readCalls, assemblertest.Options{}); err != nil {
//			t.Fatal(err)
//		}
//	}
//
// Arguments are compared as JSON values, and "" passes for {}. Where a stream
// has no id, any id passes that no other call has.
//
// [TestConverter] and [TestGateway] test code that turns one format into another.
package assemblertest

import (
	"bytes"
	"fmt"
	"io"
	"net/http"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
)

// A Format is a provider's wire format.
type Format string

// The formats.
const (
	Chat      Format = "chat" // OpenAI chat completions
	Responses Format = "responses"
	Anthropic Format = "anthropic"
	Gemini    Format = "gemini"
	Ollama    Format = "ollama"
	Cohere    Format = "cohere"
	Bedrock   Format = "bedrock" // binary frames through a client, and else JSON lines
)

// Options choose the streams. The zero value runs the legal streams of chat
// completions that any client may be sent.
type Options struct {
	Format Format

	// Requested adds legal streams that come only on request: several choices,
	// custom tools, and Gemini's partialArgs.
	Requested bool

	// Quirks adds streams that only some servers send, each with one right answer.
	Quirks bool

	// Broken adds streams for which the right answer is an error.
	Broken bool

	// Skip leaves out streams by the names that failures give.
	Skip []string
}

// TestReader calls accumulate once for each stream, with the response body.
// It returns an error that describes every wrong answer, or nil.
func TestReader(accumulate func(body io.Reader) ([]assembler.Call, error), opts Options) error {
	return run(opts, func(s corpus.Stream) outcome { return outcomeOf(accumulate(bytes.NewReader(s.Body))) })
}

// TestClient is [TestReader] for code that makes its own request, perhaps
// through an SDK. The client answers one request, whatever its URL, from memory.
func TestClient(accumulate func(client *http.Client) ([]assembler.Call, error), opts Options) error {
	return run(opts, func(s corpus.Stream) outcome { return outcomeOf(accumulate(newClient(s))) })
}

type feeder func(corpus.Stream) outcome

func run(opts Options, feed feeder) error {
	streams, err := opts.streams()
	if err != nil {
		return fmt.Errorf("assemblertest: %w", err)
	}
	var failures []failure
	for _, s := range streams {
		if got := try(feed, s); !got.answers(s) {
			failures = append(failures, failure{s, got})
		}
	}
	if len(failures) == 0 {
		return nil
	}
	return fmt.Errorf("assemblertest: %d of %d streams failed:\n%s", len(failures), len(streams), report(failures))
}
