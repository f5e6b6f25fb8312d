package lint

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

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
	// Withheld holds the findings whose fixes would leave, or bring out, a finding that has no fix.
	Withheld []Finding
	// Breaks is why [Protect] withdrew the fixes that change a declaration, if it did.
	Breaks *packages.Error

	meta   *packages.Package
	source map[string][]byte
	redo   func(ctx context.Context, also func(Finding) bool) (Repair, error) // with fewer fixes
}

// FixAll applies the fixes of the findings that want accepts, and of those that they bring out, so that a
// second run finds nothing new. It leaves pkg well typed, and changes nothing in a package that has errors.
// findings are what [Prove] gives for pkg.
func FixAll(
	ctx context.Context, program *load.Program, analyzers []*analysis.Analyzer, pkg *load.Package,
	findings []Finding, want func(Finding) bool,
) (Repair, error) {
	return fixer{program, analyzers, pkg, findings, want, ""}.repair(ctx)
}

// FixFile is [FixAll] for the findings of one file. It runs no code that does not reach that file.
func FixFile(
	ctx context.Context, program *load.Program, analyzers []*analysis.Analyzer, pkg *load.Package, file string,
) (Repair, error) {
	if pkg.IllTyped {
		return Repair{}, nil
	}
	findings, err := proveIn(ctx, analyzers, pkg, wholeFile(pkg, file))
	if err != nil {
		return Repair{}, err
	}
	inFile := func(found Finding) bool { return found.Start.Filename == file }
	return fixer{program, analyzers, pkg, findings, inFile, file}.repair(ctx)
}

// A fixer tries sets of fixes on one package.
type fixer struct {
	program   *load.Program
	analyzers []*analysis.Analyzer
	pkg       *load.Package
	findings  []Finding
	want      func(Finding) bool
	focus     string // the one file that is being fixed, or ""
}

func (f fixer) repair(ctx context.Context) (Repair, error) {
	if f.pkg.IllTyped {
		return Repair{Left: f.findings}, nil
	}
	repair, err := f.settle(ctx)

	// The syntax and types are not kept.
	meta, source, want := *f.pkg.Package, f.pkg.Source, f.want
	meta.Syntax, meta.Types, meta.TypesInfo, meta.Fset, f.pkg = nil, nil, nil, nil, nil
	repair.meta, repair.source = &meta, source
	repair.redo = func(ctx context.Context, also func(Finding) bool) (Repair, error) {
		again := f
		again.pkg = f.program.Check(ctx, &meta, source)
		again.want = func(found Finding) bool { return want(found) && also(found) }
		return again.repair(ctx)
	}
	return repair, err
}

// settle tries all fixes at once and, if that leaves something new, adds them one by one.
func (f fixer) settle(ctx context.Context) (Repair, error) {
	wanted := f.wanted(f.findings)
	all, err := f.try(ctx, wanted)
	if err != nil || f.leavesNothingNew(all, wanted) {
		return all, err
	}
	best := Repair{Left: f.findings}
	var chosen, withheld []Finding
	for _, finding := range wanted {
		more := append(slices.Clone(chosen), finding)
		repair, err := f.try(ctx, more)
		if err != nil {
			return best, err
		}
		if f.leavesNothingNew(repair, more) {
			best, chosen = repair, more
		} else {
			withheld = append(withheld, finding)
		}
	}
	best.Withheld = withheld
	return best, nil
}

func (f fixer) wanted(findings []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(found Finding) bool {
		return len(found.Edits) == 0 || !f.want(found)
	})
}

// A kind stands for a finding across edits, which move it and may change the names in its message.
type kind struct {
	file, rule string
	fixable    bool
}

func kindOf(f Finding) kind { return kind{f.Start.Filename, f.Rule, len(f.Edits) > 0} }

// surplus returns how many more findings of each kind there are in left than there were without a fix being tried.
func (f fixer) surplus(left, tried []Finding) map[kind]int {
	counts := map[kind]int{}
	for _, found := range slices.Concat(left, tried) {
		counts[kindOf(found)]++
	}
	for _, found := range f.findings {
		counts[kindOf(found)]--
	}
	return counts
}

func (f fixer) leavesNothingNew(repair Repair, tried []Finding) bool {
	counts := f.surplus(repair.Left, tried)
	for _, found := range repair.Rejected {
		if slices.ContainsFunc(tried, func(t Finding) bool { return kindOf(t) == kindOf(found) }) {
			counts[kindOf(found)]--
		}
	}
	return !slices.ContainsFunc(repair.Left, func(found Finding) bool { return counts[kindOf(found)] > 0 })
}

// maxExtraRounds bounds the rounds beyond one for each fix, lest fixes that bring each other out go on for ever.
const maxExtraRounds = 4

// try applies the fixes of first. A fix that overlaps another, or that they bring out, waits for the next round.
func (f fixer) try(ctx context.Context, first []Finding) (Repair, error) {
	repair := Repair{Files: map[string][]byte{}, Left: f.findings}
	current, wanted := f.pkg, first
	for range len(first) + maxExtraRounds {
		next, applied := applyWellTyped(ctx, f.program, current, wanted)
		if len(applied) == 0 {
			repair.Rejected = wanted
			break
		}
		left, err := f.findLeft(ctx, next, applied)
		if err != nil {
			return repair, err
		}
		for name, src := range next.Source {
			if !bytes.Equal(src, f.pkg.Source[name]) {
				repair.Files[name] = src
			}
		}
		repair.Fixed, repair.Left, current = append(repair.Fixed, applied...), left, next
		counts := f.surplus(left, first)
		wanted = slices.DeleteFunc(f.wanted(left), func(found Finding) bool {
			return counts[kindOf(found)] <= 0 || f.passedOver(found, first)
		})
	}
	return repair, nil
}

// findLeft returns the findings in a fixed package. Most saves mend all
// there is, in function bodies, and then only the changed functions need be run again.
func (f fixer) findLeft(ctx context.Context, fixed *load.Package, applied []Finding) ([]Finding, error) {
	before, after := f.pkg.Source[f.focus], fixed.Source[f.focus]
	if f.focus != "" && len(applied) == len(f.findings) && load.SameDeclarations(before, after) {
		if left, err := proveIn(ctx, f.analyzers, fixed, changed(f.focus, before, after)); err != nil || len(left) == 0 {
			return nil, err
		}
	}
	return proveIn(ctx, f.analyzers, fixed, wholeFile(fixed, f.focus))
}

// passedOver reports whether found seems to be a finding that was there at the start, and is not being tried.
func (f fixer) passedOver(found Finding, tried []Finding) bool {
	alike := func(other Finding) bool { return kindOf(other) == kindOf(found) && other.Message == found.Message }
	return slices.ContainsFunc(f.findings, alike) && !slices.ContainsFunc(tried, alike)
}

// applyWellTyped tries all fixes at once and, if that breaks pkg, adds them one by one.
func applyWellTyped(
	ctx context.Context, program *load.Program, pkg *load.Package, wanted []Finding,
) (next *load.Package, applied []Finding) {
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
func apply(
	ctx context.Context, program *load.Program, pkg *load.Package, findings []Finding,
) (_ *load.Package, merged []Finding) {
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
