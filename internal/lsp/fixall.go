package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/load"
)

// fixAll returns doc as -fix would leave it, or nil if that is as it is.
func (s *server) fixAll(ctx context.Context, f *folder, doc *document) ([]byte, error) {
	pkg := f.check(ctx)
	repair := func(want func(lint.Finding) bool) ([]byte, error) {
		result, err := lint.FixAll(ctx, f.program, s.analyzers, pkg, func(finding lint.Finding) bool {
			return finding.Start.Filename == doc.path && want(finding)
		})
		if err != nil {
			return nil, err
		}
		return result.Files[doc.path], nil
	}
	fixed, err := repair(func(lint.Finding) bool { return true })
	if fixed == nil || f.meta.Module == nil || load.SameDeclarations(doc.text, fixed) {
		return fixed, err
	}

	after := s.overlay()
	after[doc.path] = fixed
	blamed, err := lint.Breakage(ctx, loadConfig(f.dir, s.overlay()), []string{f.meta.Module.Dir}, after)
	if err != nil {
		return nil, err
	}
	cause, breaks := blamed[doc.path]
	if !breaks {
		return fixed, nil
	}
	s.warn(ctx, "left the declarations in %s alone, as the fix would break %v", doc.path, cause)
	return repair(func(finding lint.Finding) bool {
		return load.SameDeclarations(finding.Source, fix.Apply(finding.Source, finding.Edits))
	})
}

// difference replaces only the lines that differ, so that cursors and marks stay put.
func difference(before, after []byte) []fix.Edit {
	old, fixed := slices.Collect(strings.Lines(string(before))), slices.Collect(strings.Lines(string(after)))
	offsets := []int{0}
	for i, line := range old {
		offsets = append(offsets, offsets[i]+len(line))
	}
	var edits []fix.Edit
	for _, diff := range lcs.DiffLines(old, fixed) {
		edits = append(edits, fix.Edit{Start: offsets[diff.Start], End: offsets[diff.End], New: strings.Join(fixed[diff.ReplStart:diff.ReplEnd], "")})
	}
	return edits
}
