package lsp

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/sourcegraph/jsonrpc2"
)

// A document is a Go file that is open in the editor.
type document struct {
	documentID
	path string
	text []byte // replaced by an edit, never changed
	// published is what the editor was last told, or nil if that was about another version.
	published []diagnostic
}

func (s *server) didOpen(req *jsonrpc2.Request) error {
	params, err := decode[openParams](req)
	if err != nil {
		return err
	}
	if params.Document.Text == nil {
		return rpcError(jsonrpc2.CodeInvalidParams, "%s has no text", req.Method)
	}
	s.store(params.Document.documentID, *params.Document.Text)
	return nil
}

func (s *server) didChange(ctx context.Context, req *jsonrpc2.Request) error {
	params, err := decode[changeParams](req)
	if err != nil || slices.ContainsFunc(params.Changes, contentChange.partial) {
		// A fix to the text before this change would damage the file.
		s.forget(ctx, params.Document.URI)
		return rpcError(jsonrpc2.CodeInvalidParams, "%s of %q does not give the whole text",
			req.Method, params.Document.URI)
	}
	if doc := s.document(params.Document.URI); doc != nil && params.Document.Version < doc.Version {
		return nil // a later edit has overtaken it
	}
	for _, change := range params.Changes {
		s.store(params.Document, *change.Text)
	}
	return nil
}

func (c contentChange) partial() bool { return c.Range != nil || c.Text == nil }

func (s *server) store(id documentID, text string) {
	path, ok := sourcePath(id.URI)
	if !ok {
		return
	}
	s.documents[path] = &document{documentID: id, path: path, text: []byte(text)}
	dir := filepath.Dir(path)
	if s.folders[dir] == nil {
		s.folders[dir] = &folder{dir: dir}
	}
	s.schedule(dir)
}

func (s *server) forget(ctx context.Context, uri string) {
	doc := s.document(uri)
	if doc == nil {
		return
	}
	delete(s.documents, doc.path)
	dir := filepath.Dir(doc.path)
	if len(s.documentsIn(dir)) == 0 {
		delete(s.folders, dir)
	}
	s.schedule(dir)
	s.sendDiagnostics(ctx, publishParams{URI: doc.URI, Diagnostics: []diagnostic{}})
}

// document returns nil unless uri is open.
func (s *server) document(uri string) *document {
	path, _ := sourcePath(uri)
	return s.documents[path]
}

func (s *server) documentsIn(dir string) []*document {
	var docs []*document
	for path, doc := range s.documents {
		if filepath.Dir(path) == dir {
			docs = append(docs, doc)
		}
	}
	return docs
}

// overlay returns the text of each document, by path.
func (s *server) overlay() map[string][]byte {
	texts := map[string][]byte{}
	for path, doc := range s.documents {
		texts[path] = doc.text
	}
	return texts
}
