package lsp

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/report"
)

// publish tells the editor of each document in f whose text or findings have changed.
func (s *server) publish(ctx context.Context, f *folder) {
	for _, doc := range s.documentsIn(f.dir) {
		diagnostics := []diagnostic{}
		for _, finding := range f.findingsIn(doc) {
			diagnostics = append(diagnostics, newDiagnostic(finding))
		}
		if doc.published == nil || !slices.Equal(doc.published, diagnostics) {
			doc.published = diagnostics
			s.sendDiagnostics(ctx, publishParams{doc.URI, &doc.Version, diagnostics})
		}
	}
}

func (s *server) sendDiagnostics(ctx context.Context, params publishParams) {
	s.logError(s.editor.Notify(ctx, "textDocument/publishDiagnostics", params))
}

// findingsIn returns none that were made from another text.
func (f *folder) findingsIn(doc *document) []lint.Finding {
	return slices.DeleteFunc(slices.Clone(f.findings), func(finding lint.Finding) bool {
		return finding.Start.Filename != doc.path || !bytes.Equal(finding.Source, doc.text)
	})
}

func newDiagnostic(f lint.Finding) diagnostic {
	message := strings.TrimPrefix(f.Message, f.Rule+": ") // editors show the code
	if f.Evidence != nil {
		message += "\n\n" + strings.TrimSuffix(report.Terminal{}.Evidence(f.Evidence, ""), "\n")
	}
	return diagnostic{
		Range:           spanOf(f.Source, f.Start.Offset, f.End.Offset),
		Severity:        severityWarning,
		Code:            f.Rule,
		CodeDescription: codeDescription{f.URL},
		Source:          name,
		Message:         message,
	}
}
