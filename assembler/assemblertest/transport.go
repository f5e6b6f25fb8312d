package assemblertest

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"sync/atomic"

	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
)

// A transport serves one stream once, so that an agent's loop cannot run for ever.
type transport struct {
	stream corpus.Stream
	used   atomic.Bool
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
	contentType := "application/x-ndjson"
	if t.stream.SSE {
		contentType = "text/event-stream"
	}
	return &http.Response{
		Status:        "200 OK",
		StatusCode:    http.StatusOK,
		Header:        http.Header{"Content-Type": {contentType}},
		Body:          io.NopCloser(bytes.NewReader(t.stream.Body)),
		ContentLength: -1,
		Request:       req,
	}, nil
}
