package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"runtime/debug"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/internal/load"
)

const name = "toolcallvet"

// A ruleSet is [analyzer.New], or a test's stand-in.
type ruleSet func(analyzer.Config) []*analysis.Analyzer

type server struct {
	rules  ruleSet
	editor link
	stop   func()
	log    *log.Logger

	phase     phase
	client    clientCapabilities
	analyzers []*analysis.Analyzer
	warned    map[string]bool

	documents map[string]*document // by path
	folders   map[string]*folder   // by directory; those that hold a document
	released  load.Cache

	lastBusy time.Time // with an edit, or with its patterns
	job      *job      // in the background, or nil
}

func newServer(rules ruleSet, editor link, stop func(), logger *log.Logger) *server {
	return &server{
		rules:     rules,
		editor:    editor,
		stop:      stop,
		log:       logger,
		analyzers: rules(analyzer.Config{}),
		warned:    map[string]bool{},
		documents: map[string]*document{},
		folders:   map[string]*folder{},
	}
}

func (s *server) run(ctx context.Context) {
	defer s.cancelRuns()
	for {
		var due, quiet <-chan time.Time
		var finished <-chan struct{}
		next, unrun := s.nextDue(), s.nextToRun()
		if next != nil && len(s.editor.inbox) == 0 {
			due = time.After(time.Until(next.due))
		}
		if s.job != nil {
			finished = s.job.done
		} else if unrun != nil {
			quiet = time.After(time.Until(s.lastBusy.Add(pause)))
		}
		var err error
		select {
		case <-ctx.Done():
			return
		case <-due:
			err = survive(func() error { s.refresh(ctx, next); return nil })
		case <-quiet:
			s.startRuns(ctx, unrun)
		case <-finished:
			s.collectRuns(ctx)
		case req, open := <-s.editor.inbox:
			switch {
			case !open || req.Method == "exit":
				return
			case req.Notif:
				err = survive(func() error { return s.notice(ctx, req) })
			default:
				err = s.reply(ctx, req)
			}
		}
		s.logError(err)
	}
}

// survive turns a panic into an error, so that one odd input does not end the session.
func survive(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

func (s *server) reply(ctx context.Context, req *jsonrpc2.Request) error {
	var result json.RawMessage
	err := survive(func() (err error) {
		result, err = s.answer(ctx, req)
		return err
	})
	if err == nil {
		return s.editor.Reply(ctx, req.ID, result)
	}
	refusal, ok := errors.AsType[*jsonrpc2.Error](err)
	if !ok {
		refusal = rpcError(jsonrpc2.CodeInternalError, "%v", err)
	}
	return s.editor.ReplyWithError(ctx, req.ID, refusal)
}

func (s *server) answer(ctx context.Context, req *jsonrpc2.Request) (json.RawMessage, error) {
	switch {
	case s.phase == shutDown:
		return nil, rpcError(jsonrpc2.CodeInvalidRequest, "the server has shut down")
	case req.Method == "initialize":
		return s.initialize(ctx, req)
	case s.phase == starting:
		return nil, rpcError(codeServerNotInitialized, "initialize must come first")
	case req.Method == "shutdown":
		s.phase = shutDown
		s.cancelRuns()
		clear(s.folders)
		return nil, nil
	case req.Method == "textDocument/codeAction":
		return s.codeActions(ctx, req)
	}
	return nil, rpcError(jsonrpc2.CodeMethodNotFound, "unknown method %q", req.Method)
}

func (s *server) notice(ctx context.Context, req *jsonrpc2.Request) error {
	if s.phase != running {
		return nil
	}
	switch req.Method {
	case "initialized":
		return s.watchFiles(ctx)
	case "workspace/didChangeConfiguration":
		params, err := decode[configurationParams](req)
		s.configure(ctx, params.Settings)
		return err
	case "textDocument/didOpen":
		return s.didOpen(req)
	case "textDocument/didChange":
		return s.didChange(ctx, req)
	case "textDocument/didClose":
		params, err := decode[documentParams](req)
		s.forget(ctx, params.Document.URI)
		return err
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		s.diskChanged()
	}
	return nil
}

// decode returns as much of the parameters as it could read.
func decode[P any](req *jsonrpc2.Request) (params P, err error) {
	if req.Params == nil {
		return params, rpcError(jsonrpc2.CodeInvalidParams, "%s needs parameters", req.Method)
	}
	if err := json.Unmarshal(*req.Params, &params); err != nil {
		return params, rpcError(jsonrpc2.CodeInvalidParams, "parameters of %s: %v", req.Method, err)
	}
	return params, nil
}

// warn shows the user a message, but never the same one twice.
func (s *server) warn(ctx context.Context, format string, args ...any) {
	text := name + ": " + fmt.Sprintf(format, args...)
	if !s.warned[text] {
		s.warned[text] = true
		s.logError(s.editor.Notify(ctx, "window/showMessage", messageParams{messageWarning, text}))
	}
}

func (s *server) logError(err error) {
	if err != nil {
		s.log.Print(err)
	}
}
