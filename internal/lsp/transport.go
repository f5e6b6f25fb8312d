package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/textproto"
	"strconv"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

const (
	// maxMessage is far above any source file, and keeps a bad header from exhausting memory.
	maxMessage = 64 << 20
	// inboxSize lets the editor go on typing through the longest load.
	inboxSize = 4096
	// lastWords is how long the messages already received may take once the input has ended.
	lastWords = 2 * time.Second
)

// A link is the connection to the editor.
type link struct {
	*jsonrpc2.Conn
	// inbox is closed when the input ends.
	inbox <-chan *jsonrpc2.Request
}

// connect starts reading messages. It calls stop soon after the input ends.
func connect(ctx context.Context, stop func(), in io.Reader, out io.Writer, logger *log.Logger) link {
	inbox := make(inbox, inboxSize)
	s := &stream{in: bufio.NewReader(in), out: out, ended: func(err error) {
		if !errors.Is(err, io.EOF) {
			logger.Printf("reading from the editor: %v", err)
		}
		close(inbox)
		time.AfterFunc(lastWords, stop)
		<-ctx.Done() // jsonrpc2 sends no more replies once it has seen the end.
	}}
	return link{jsonrpc2.NewConn(ctx, s, inbox, jsonrpc2.SetLogger(logger)), inbox}
}

type inbox chan *jsonrpc2.Request

// Handle implements [jsonrpc2.Handler].
func (in inbox) Handle(ctx context.Context, _ *jsonrpc2.Conn, req *jsonrpc2.Request) {
	select {
	case in <- req:
	case <-ctx.Done():
	}
}

// A stream is a [jsonrpc2.ObjectStream] that answers a malformed message and
// reads on, where the library's own would hang up.
type stream struct {
	in    *bufio.Reader
	ended func(error)

	writing sync.Mutex
	out     io.Writer
}

func (s *stream) ReadObject(message any) error {
	for {
		body, err := s.readFrame()
		if err == nil {
			refusal := decodeMessage(body, message)
			if refusal == nil {
				return nil
			}
			err = s.refuse(body, refusal)
		}
		if err != nil {
			s.ended(err)
			return err
		}
	}
}

// readFrame returns the body of the next message. After an error, nobody knows where the one after it starts.
func (s *stream) readFrame() ([]byte, error) {
	header, err := textproto.NewReader(s.in).ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	if err != nil || length < 0 {
		return nil, errors.New("a message has no valid Content-Length")
	}
	if length > maxMessage {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", length, maxMessage)
	}
	body := make([]byte, length)
	_, err = io.ReadFull(s.in, body)
	return body, err
}

func decodeMessage(body []byte, message any) *jsonrpc2.Error {
	switch err := json.Unmarshal(body, message); {
	case errors.As(err, new(*json.SyntaxError)):
		return rpcError(jsonrpc2.CodeParseError, "invalid JSON: %v", err)
	case err != nil:
		return rpcError(jsonrpc2.CodeInvalidRequest, "invalid request: %v", err)
	}
	return nil
}

// refuse replies to body. A [jsonrpc2.Response] cannot carry the null id of an unreadable request.
func (s *stream) refuse(body []byte, refusal *jsonrpc2.Error) error {
	var request struct{ ID *jsonrpc2.ID }
	if json.Unmarshal(body, &request) != nil {
		request.ID = nil
	}
	return s.WriteObject(struct {
		Version string          `json:"jsonrpc"`
		ID      *jsonrpc2.ID    `json:"id"`
		Error   *jsonrpc2.Error `json:"error"`
	}{"2.0", request.ID, refusal})
}

func (s *stream) WriteObject(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return jsonrpc2.VSCodeObjectCodec{}.WriteObject(s.out, message)
}

// Close leaves the standard streams to the process.
func (s *stream) Close() error { return nil }

func rpcError(code int64, format string, args ...any) *jsonrpc2.Error {
	return &jsonrpc2.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}
