package explain

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// maxCapture is the most bytes of a stream that runs take.
const maxCapture = 16 << 20

// A Capture is a user's own stream.
type Capture struct {
	runs.Capture
	Name string
}

// The quirks of framing that runs reproduce.
var (
	tightData   = regexp.MustCompile(`(?m)^\x{FEFF}?data:\S`)
	commentLine = regexp.MustCompile(`(?m)^\x{FEFF}?:`)
)

// ReadCapture reads a response body as the assembler does. A stream that is cut short,
// or has a bad call, is no error: that may be what the user wants to see their code on.
func ReadCapture(name string, body io.Reader) (*Capture, error) {
	data, err := io.ReadAll(io.LimitReader(body, maxCapture+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxCapture:
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxCapture>>20)
	}
	witness := &dialect.Witness{Tight: tightData.Match(data), Comment: commentLine.Match(data)}
	c := &Capture{runs.Capture{Witness: witness}, name}
	calls, err := wire.Feed(new(assembler.Assembler), bytes.NewReader(data), c.add)
	if refusal, ok := errors.AsType[*assembler.Error](err); ok {
		c.Refusal, calls = refusal.Error(), refusal.Partial
	}
	isUnreadable := errors.Is(err, wire.ErrMalformed) || errors.Is(err, assembler.ErrLimit) ||
		errors.Is(err, assembler.ErrReplay)
	switch {
	case c.Format == nil && isWholeReply(data):
		return nil, errors.New("it is a whole reply, not a stream: the request must ask for one")
	case err != nil && (isUnreadable || len(witness.Events) == 0):
		return nil, err
	case c.Format == nil:
		return nil, errors.New("it is not a stream in a format that runs know: " + knownFormats())
	}
	for _, call := range calls {
		witness.Calls = append(witness.Calls, dialect.Call{
			ID: call.ID, Name: call.Name, Arguments: call.Arguments, Signature: call.Signature, Freeform: call.Freeform,
		})
	}
	return c, nil
}

func (c *Capture) add(event []byte) {
	// Without alt=sse, Gemini sends its events as one list.
	var list []json.RawMessage
	if json.Unmarshal(event, &list) == nil {
		for _, item := range list {
			c.add(item)
		}
		return
	}
	// An event is sent again on one line.
	var line bytes.Buffer
	if !bytes.ContainsAny(event, "\r\n") || json.Compact(&line, event) != nil {
		line.Write(bytes.TrimSpace(event))
	}
	c.Witness.Events = append(c.Witness.Events, line.String())
	if c.Format == nil {
		c.Format = dialect.Detect(dialect.Parse(line.String()))
	}
}

// isWholeReply tells the answer to a request that did not ask for a stream.
func isWholeReply(body []byte) bool {
	reply := dialect.Parse(string(bytes.TrimPrefix(body, []byte("\ufeff"))))
	return len(reply.All("choices.*.message")) > 0 || reply.Get("content").IsSet() || reply.Get("output").IsSet()
}

func knownFormats() string {
	var titles []string
	for _, format := range dialect.Formats {
		titles = append(titles, format.Title)
	}
	return strings.Join(titles, ", ")
}
