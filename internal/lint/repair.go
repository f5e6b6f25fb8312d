package lint

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/load"
)

// A Repair is the outcome of fixing one package in memory.
type Repair struct {
	// Files holds the new text of each file that changed, by absolute path.
	Files map[string][]byte
	// Fixed holds the findings whose fixes were applied.
	Fixed []Finding
	// Left holds the findings in the package once Files are in place.
	Left []Finding
	// Rejected holds the findings whose fixes would not compile.
	Rejected []Finding
}

// FixAll applies the fixes of the findings that want accepts, or as many of them
// as leave pkg well typed. It changes nothing in a package that has errors.
func FixAll(ctx context.Context, program *load.Program, analyzers []*analysis.Analyzer, pkg *load.Package, want func(Finding) bool) (Repair, error) {
	findings, err := Analyze(analyzers, pkg)
	repair := Repair{Files: map[string][]byte{}, Left: findings}
	if err != nil || pkg.IllTyped {
		return repair, err
	}
	// A fix that overlaps another waits for the next round. Rounds go on only
	// while findings get fewer, lest a fix that does not help be repeated.
	for current := pkg; ; {
		wanted := slices.DeleteFunc(slices.Clone(repair.Left), func(f Finding) bool {
			return len(f.Edits) == 0 || !want(f)
		})
		next, applied := applyWellTyped(ctx, program, current, wanted)
		if len(applied) == 0 {
			repair.Rejected = wanted
			return repair, nil
		}
		left, err := Analyze(analyzers, next)
		if err != nil {
			return repair, err
		}
		for name, src := range next.Source {
			if !bytes.Equal(src, pkg.Source[name]) {
				repair.Files[name] = src
			}
		}
		progress := len(left) < len(repair.Left)
		repair.Fixed, repair.Left, current = append(repair.Fixed, applied...), left, next
		if !progress {
			return repair, nil
		}
	}
}

// applyWellTyped tries all fixes at once and, if that breaks pkg, adds them one by one.
func applyWellTyped(ctx context.Context, program *load.Program, pkg *load.Package, wanted []Finding) (next *load.Package, applied []Finding) {
	if len(wanted) == 0 {
		return nil, nil
	}
	if all, merged := apply(ctx, program, pkg, wanted); !all.IllTyped {
		return all, merged
	}
	for _, finding := range wanted {
		if more, merged := apply(ctx, program, pkg, append(slices.Clone(applied), finding)); !more.IllTyped {
			next, applied = more, merged
		}
	}
	return next, applied
}

// apply checks pkg with the fixes of findings, less those that overlap an earlier one.
func apply(ctx context.Context, program *load.Program, pkg *load.Package, findings []Finding) (_ *load.Package, merged []Finding) {
	edits := map[string][]fix.Edit{}
	for _, finding := range findings {
		name := finding.Start.Filename
		if more, ok := fix.Merge(edits[name], finding.Edits); ok {
			edits[name], merged = more, append(merged, finding)
		}
	}
	source := maps.Clone(pkg.Source)
	for name, edits := range edits {
		source[name] = fix.Apply(source[name], fix.Tidy(source[name], edits))
	}
	return program.Check(ctx, pkg.Package, source), merged
}
