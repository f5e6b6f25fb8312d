package lsp

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/lint"
)

func (s *server) codeActions(ctx context.Context, req *jsonrpc2.Request) (json.RawMessage, error) {
	params, err := decode[actionParams](req)
	if err != nil {
		return nil, err
	}
	if params.Document.URI == "" {
		return nil, rpcError(jsonrpc2.CodeInvalidParams, "%s names no document", req.Method)
	}
	actions := []codeAction{}
	doc := s.document(params.Document.URI)
	if doc == nil {
		return json.Marshal(actions)
	}

	// VS Code asks at every move of the cursor; the last result will do for that.
	browsing := params.Context.Trigger == triggerAutomatic && len(params.Context.Only) == 0
	f := s.folders[filepath.Dir(doc.path)]
	if !browsing || !f.due.IsZero() {
		s.refresh(ctx, f)
	}
	if !browsing && params.Context.wants(kindQuickFix) {
		s.finishRuns(ctx, f)
	}
	fixable := 0
	for _, finding := range f.findingsIn(doc) {
		if f.needsRuns {
			finding.Edits = nil // the fix has yet to be proven
		}
		if len(finding.Edits) > 0 {
			fixable++
		}
		if params.Context.wants(kindQuickFix) && params.Range.sharesLine(newDiagnostic(finding).Range) {
			actions = append(actions, s.quickFixes(doc, finding)...)
		}
	}

	// Unasked, fix-all is worth its time only beside a quick fix that it would outdo.
	mayHaveFixes := fixable > 0 || f.needsRuns
	useful := len(params.Context.Only) > 0 && mayHaveFixes || !browsing && len(actions) > 0 && fixable > 1
	if useful && params.Context.wants(kindFixAll) {
		fixed, err := s.fixAll(ctx, f, doc)
		s.logError(err) // an error in the reply would get in the way of saving
		if fixed != nil {
			title := "Fix all " + name + " findings in this file"
			actions = append(actions, s.newAction(title, kindFixAll, doc, difference(doc.text, fixed)))
		}
	}
	return json.Marshal(actions)
}

// wants follows the hierarchy of kinds: "source" covers "source.fixAll".
func (c actionContext) wants(kind actionKind) bool {
	return len(c.Only) == 0 || slices.ContainsFunc(c.Only, func(only actionKind) bool {
		return only == "" || strings.HasPrefix(string(kind)+".", string(only)+".")
	})
}

func (s *server) quickFixes(doc *document, finding lint.Finding) []codeAction {
	var actions []codeAction
	offer := func(title string, preferred bool, edits []fix.Edit) {
		action := s.newAction(title, kindQuickFix, doc, edits)
		action.Diagnostics, action.IsPreferred = []diagnostic{newDiagnostic(finding)}, preferred
		actions = append(actions, action)
	}
	if len(finding.Edits) > 0 {
		offer(finding.FixTitle, true, fix.Tidy(doc.text, finding.Edits))
	}
	if edit, ok := ignoreEdit(doc.text, finding.Start.Offset, finding.Rule); ok {
		offer("Ignore "+finding.Rule+" here", false, []fix.Edit{edit})
	}
	return actions
}

// newAction names the document's version if it may, so that the editor refuses the edits after more typing.
func (s *server) newAction(title string, kind actionKind, doc *document, edits []fix.Edit) codeAction {
	converted := make([]textEdit, len(edits))
	for i, edit := range edits {
		converted[i] = textEdit{spanOf(doc.text, edit.Start, edit.End), edit.New}
	}
	action := codeAction{Title: title, Kind: kind}
	if s.client.WorkspaceEdit.DocumentChanges {
		action.Edit.DocumentChanges = []documentEdit{{doc.documentID, converted}}
	} else {
		action.Edit.Changes = map[string][]textEdit{doc.URI: converted}
	}
	return action
}
