package lsp

import (
	"context"
	"log"

	"github.com/sourcegraph/jsonrpc2"
)

type phase int

const (
	starting phase = iota
	running
	shutDown
)

type server struct {
	editor link
	stop   func()
	log    *log.Logger
	phase  phase
}

func newServer(editor link, stop func(), logger *log.Logger) *server {
	return &server{editor: editor, stop: stop, log: logger}
}

func (s *server) serve(ctx context.Context) {
	for req := range s.editor.inbox {
		var err error
		switch {
		case req.Method == "exit":
			return
		case req.Notif:
		case req.Method == "initialize":
			s.phase = running
			err = s.editor.Reply(ctx, req.ID, map[string]struct{}{"capabilities": {}})
		case req.Method == "shutdown":
			s.phase = shutDown
			err = s.editor.Reply(ctx, req.ID, nil)
		default:
			err = s.editor.ReplyWithError(ctx, req.ID, rpcError(jsonrpc2.CodeMethodNotFound, "unknown method %q", req.Method))
		}
		if err != nil {
			s.log.Print(err)
		}
	}
}
