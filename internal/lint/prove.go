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
	return proveFor(ctx, analyzers, pkg, "")
}

// proveFor runs only the code that reaches a file, unless that is "".
func proveFor(ctx context.Context, analyzers []*analysis.Analyzer, pkg *load.Package, file string) ([]Finding, error) {
	findings, _, err := Examine(analyzers, pkg, runs.Host{Context: ctx, Prove: true, Focus: file})
	return findings, cmp.Or(err, ctx.Err()) // runs that were cut short leave fixes unproven
}

// edited returns the [runs.Host.Edited] of pkg.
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
