package lint

import (
	"cmp"
	"context"
	"maps"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/load"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// Prove is [Analyze] for a driver that shows or applies fixes. Where the code can
// be run, it is run before and after each fix, and more findings have one.
func Prove(ctx context.Context, analyzers []*analysis.Analyzer, pkg *load.Package) ([]Finding, error) {
	return proveIn(ctx, analyzers, pkg, nil)
}

func proveIn(ctx context.Context, analyzers []*analysis.Analyzer, pkg *load.Package, in *runs.Span) ([]Finding, error) {
	findings, _, err := Examine(analyzers, pkg, runs.Host{Context: ctx, Prove: true, Focus: in})
	return findings, cmp.Or(err, ctx.Err()) // runs that were cut short leave fixes unproven
}

// wholeFile returns the span of a file of pkg, or nil for "".
func wholeFile(pkg *load.Package, name string) *runs.Span {
	if name == "" {
		return nil
	}
	return &runs.Span{File: name, End: len(pkg.Source[name])}
}

// changed returns the span of a file from its first difference to its last.
func changed(name string, before, after []byte) *runs.Span {
	start, kept := 0, 0
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	for start+kept < min(len(before), len(after)) && before[len(before)-1-kept] == after[len(after)-1-kept] {
		kept++
	}
	return &runs.Span{File: name, Start: start, End: len(after) - kept}
}

// edited returns the [runs.Host.Edited] of pkg. A fix that overlaps an earlier one is left out.
func edited(ctx context.Context, pkg *load.Package) func([]analysis.SuggestedFix) (runs.Source, bool) {
	return func(fixes []analysis.SuggestedFix) (runs.Source, bool) {
		byFile := map[string][]fix.Edit{}
		for _, suggested := range fixes {
			file := pkg.Fset.File(suggested.TextEdits[0].Pos)
			edits, ok := offsets(file, suggested)
			if byFile[file.Name()], _ = fix.Merge(byFile[file.Name()], edits); !ok {
				return runs.Source{}, false
			}
		}
		source := maps.Clone(pkg.Source)
		for name, edits := range byFile {
			source[name] = fix.Apply(source[name], edits)
		}
		return pkg.Recheck(cmp.Or(ctx, context.Background()), source)
	}
}
