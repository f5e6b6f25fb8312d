package lsp

import (
	"context"
	"encoding/json"

	"github.com/sourcegraph/jsonrpc2"
)

type phase int

const (
	starting phase = iota
	running
	shutDown
)

// Each change carries the whole text (1), so the server's copy cannot drift from the editor's.
const initializeResult = `{
	"serverInfo": {"name": "` + name + `"},
	"capabilities": {
		"textDocumentSync": {"openClose": true, "change": 1, "save": true},
		"codeActionProvider": {"codeActionKinds": ["` + kindQuickFix + `", "` + kindFixAll + `"]}
	}
}`

const watchRegistration = `{"registrations": [{
	"id": "files",
	"method": "workspace/didChangeWatchedFiles",
	"registerOptions": {"watchers": [{"globPattern": "**/*.go"}, {"globPattern": "**/go.{mod,sum,work}"}]}
}]}`

func (s *server) initialize(ctx context.Context, req *jsonrpc2.Request) (json.RawMessage, error) {
	if s.phase != starting {
		return nil, rpcError(jsonrpc2.CodeInvalidRequest, "already initialized")
	}
	params, err := decode[initializeParams](req)
	if err != nil {
		return nil, err
	}
	s.phase, s.client = running, params.Capabilities.Workspace
	s.configure(ctx, params.Options)
	if params.ProcessID > 0 {
		watchEditor(ctx, params.ProcessID, s.stop)
	}
	return json.RawMessage(initializeResult), nil
}

// watchFiles asks to hear of changes on disk. With an editor that cannot tell,
// the server finds them at the next edit.
func (s *server) watchFiles(ctx context.Context) error {
	if !s.client.WatchedFiles.DynamicRegistration {
		return nil
	}
	_, err := s.editor.DispatchCall(ctx, "client/registerCapability", json.RawMessage(watchRegistration))
	return err
}
