package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/lint"
)

// fixAll returns doc as -fix would leave it, or nil if that is as it is.
func (s *server) fixAll(ctx context.Context, f *folder, doc *document) ([]byte, error) {
	s.cancelRuns() // they would only slow the save down, and will be started again
	repair, err := lint.FixFile(ctx, f.program, s.analyzers, f.check(ctx), doc.path)
	if err != nil {
		return nil, err
	}
	if err := lint.Protect(ctx, loadConfig(f.dir, s.overlay()), &repair); err != nil {
		return nil, err
	}
	if repair.Breaks != nil {
		s.warn(ctx, "left the declarations in %s alone, as the fix would break %v", doc.path, *repair.Breaks)
	}
	return repair.Files[doc.path], nil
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
		edits = append(edits, fix.Edit{Start: offsets[diff.Start], End: offsets[diff.End],
			New: strings.Join(fixed[diff.ReplStart:diff.ReplEnd], "")})
	}
	return edits
}
