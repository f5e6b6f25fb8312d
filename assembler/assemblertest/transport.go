package assemblertest

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
)

// A transport serves one stream once, so that an agent's loop cannot run for ever.
type transport struct {
	stream corpus.Stream
	used   atomic.Bool
}

func newClient(s corpus.Stream) *http.Client { return &http.Client{Transport: &transport{stream: s}} }

// frames turns lines such as {"messageStop":{…}} into Bedrock's binary frames.
func frames(lines string) string {
	var body strings.Builder
	for line := range strings.Lines(lines) {
		body.WriteString(streamgen.EventFrame(streamgen.SplitBedrock(line)))
	}
	return body.String()
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Body != nil {
		// A request that is written through a pipe waits for its reader.
		_, err := io.Copy(io.Discard, req.Body)
		if err := errors.Join(err, req.Body.Close()); err != nil {
			return nil, err
		}
	}
	if t.used.Swap(true) {
		return nil, errors.New("assemblertest: a second request; return the calls of the first response")
	}
	contentType, body := "application/x-ndjson", string(t.stream.Body)
	switch {
	case t.stream.SSE:
		contentType = "text/event-stream"
	case Format(t.stream.Format) == Bedrock:
		contentType, body = "application/vnd.amazon.eventstream", frames(body)
	}
	return &http.Response{
		Status:        "200 OK",
		StatusCode:    http.StatusOK,
		Header:        http.Header{"Content-Type": {contentType}},
		Body:          io.NopCloser(strings.NewReader(body)),
		ContentLength: -1,
		Request:       req,
	}, nil
}
