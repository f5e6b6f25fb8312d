// Package lint runs the passes on a loaded package, and applies their fixes in memory.
package lint

import (
	"cmp"
	"fmt"
	"go/token"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/load"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// A Finding is a diagnostic that no longer needs its package's syntax or types.
type Finding struct {
	Rule    string
	Message string
	URL     string
	// Start and End ignore //line directives, so they index Source.
	Start, End token.Position
	// Source is the text of the finding's file.
	Source []byte
	// FixTitle says what Edits do. Both are empty if there is no fix.
	FixTitle string
	// Edits are sorted, and index Source. Pass them through [fix.Tidy].
	Edits []fix.Edit
	// Evidence is the run that shows the mistake, or nil.
	Evidence *runs.Evidence
}

// Compare orders findings by file, position and rule.
func Compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.Start.Filename, b.Start.Filename),
		cmp.Compare(a.Start.Offset, b.Start.Offset),
		cmp.Compare(a.Message, b.Message),
	)
}

// A PassError is the failure of a pass, which is a bug in that pass.
type PassError struct {
	Pass string
	Err  error
}

func (e *PassError) Error() string {
	return fmt.Sprintf("internal error in %s: %v", e.Pass, e.Err)
}

// Analyze runs analyzers on pkg, even if it has errors, and returns the findings
// in order. When a pass fails or panics, the error is a [*PassError] and the
// findings are those of the other passes.
func Analyze(analyzers []*analysis.Analyzer, pkg *load.Package) ([]Finding, error) {
	findings, _, err := Examine(analyzers, pkg, runs.Host{})
	return findings, err
}

// Examine is [Analyze] with a say in the runs, and returns their report too. Its
// positions are those of pkg.Fset. Runs follow calls into the user's other packages.
func Examine(analyzers []*analysis.Analyzer, pkg *load.Package, host runs.Host) ([]Finding, *runs.Report, error) {
	report := new(runs.Report)
	if len(pkg.Syntax) == 0 {
		return nil, report, nil
	}
	host.Link, host.Release, host.Edited = pkg.Link, pkg.Release, edited(host.Context, pkg)
	host.Producers = pkg.Producers
	copies := map[*analysis.Analyzer]*analysis.Analyzer{}
	adapted := adapter{host: &host, report: report, source: pkg.Source, copies: copies}.adaptAll(analyzers)
	graph, err := checker.Analyze(adapted, []*packages.Package{pkg.Package}, &checker.Options{Sequential: true})
	if err != nil {
		return nil, report, err
	}
	var findings []Finding
	for action := range graph.All() {
		if action.Err != nil && err == nil {
			err = &PassError{Pass: action.Analyzer.Name, Err: action.Err}
		}
		if !action.IsRoot {
			continue
		}
		for _, diagnostic := range action.Diagnostics {
			finding := newFinding(pkg, action.Analyzer, diagnostic)
			if shown, ok := action.Result.(runs.Shown); ok {
				finding.Evidence = shown.Evidence(diagnostic)
			}
			findings = append(findings, finding)
		}
	}
	slices.SortFunc(findings, Compare)
	return findings, report, err
}

func newFinding(pkg *load.Package, analyzer *analysis.Analyzer, d analysis.Diagnostic) Finding {
	file := pkg.Fset.File(d.Pos)
	finding := Finding{
		Rule:    analyzer.Name,
		Message: d.Message,
		URL:     analyzer.URL,
		Start:   file.PositionFor(d.Pos, false),
		End:     file.PositionFor(max(d.Pos, d.End), false),
		Source:  pkg.Source[file.Name()],
	}
	if len(d.SuggestedFixes) == 0 {
		return finding
	}
	if edits, ok := offsets(file, d.SuggestedFixes[0]); ok {
		finding.FixTitle, finding.Edits = d.SuggestedFixes[0].Message, edits
	}
	return finding
}

// offsets returns the edits of a fix, which are sorted and do not overlap, if they all lie in file.
func offsets(file *token.File, suggested analysis.SuggestedFix) (edits []fix.Edit, ok bool) {
	for _, edit := range suggested.TextEdits {
		if int(edit.Pos) < file.Base() || int(edit.Pos) > file.Base()+file.Size() {
			return nil, false
		}
		end := max(edit.Pos, edit.End)
		edits = append(edits, fix.Edit{Start: file.Offset(edit.Pos), End: file.Offset(end), New: string(edit.NewText)})
	}
	return edits, true
}

// An adapter copies analyzers so that they run despite errors, read the text
// that was checked instead of the disk, and fail instead of panicking.
type adapter struct {
	host   *runs.Host
	report *runs.Report // filled in by the engine's pass
	source map[string][]byte
	copies map[*analysis.Analyzer]*analysis.Analyzer
}

func (a adapter) adaptAll(analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	adapted := make([]*analysis.Analyzer, len(analyzers))
	for i, original := range analyzers {
		if a.copies[original] == nil {
			a.copies[original] = a.adapt(original)
		}
		adapted[i] = a.copies[original]
	}
	return adapted
}

func (a adapter) adapt(original *analysis.Analyzer) *analysis.Analyzer {
	adapted := *original
	adapted.RunDespiteErrors = true
	adapted.Requires = a.adaptAll(original.Requires)
	adapted.Run = func(pass *analysis.Pass) (_ any, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v", cause)
			}
		}()
		if ctx := a.host.Context; ctx != nil && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for _, required := range original.Requires {
			pass.ResultOf[required] = pass.ResultOf[a.copies[required]]
			delete(pass.ResultOf, a.copies[required]) // a pass may range over its results
		}
		if original == runs.HostPass {
			return a.host, nil
		}
		pass.ReadFile = func(name string) ([]byte, error) { return a.readFile(pass, name) }
		result, err := original.Run(pass)
		if reporter, ok := result.(runs.Reporter); ok {
			*a.report = *reporter.Runs()
		}
		return result, err
	}
	return &adapted
}

func (a adapter) readFile(pass *analysis.Pass, name string) ([]byte, error) {
	if src, ok := a.source[name]; ok {
		return src, nil
	}
	if slices.Contains(pass.IgnoredFiles, name) {
		return os.ReadFile(name)
	}
	return nil, &os.PathError{Op: "read", Path: name, Err: os.ErrNotExist}
}
