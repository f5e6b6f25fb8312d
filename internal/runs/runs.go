// Package runs is what the project's own drivers and the witness engine say to
// each other, beyond what go/analysis can carry.
package runs

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A Host is what a driver offers the engine. Under go vet and golangci-lint it is zero.
type Host struct {
	// Context cancels the runs, which then give no verdict. It may be nil.
	Context context.Context
	// Skip leaves out the runs, so that only patterns report.
	Skip bool
	// Thorough runs the strict witnesses whatever the tier.
	Thorough bool
	// Capture is a user's own stream, to run beside the witnesses of its format.
	Capture *Capture
	// Link returns the code of another package of the module, or nil. It keeps what build returns.
	Link func(path string, build func(Source) *ssa.Package) *ssa.Package
	// Producers returns the module's other packages that may turn each format's stream into events of a type.
	Producers func(ctx context.Context, event *types.TypeName) map[*dialect.Format][]string
	// Release returns the version of the module that holds a package, or "".
	Release func(path string) string
	// Focus, if set, keeps the runs to the code that reaches a function in it.
	Focus *Span
	// Prove runs the code before and after each fix, and tries riskier ones for the findings that have none.
	Prove bool
	// Edited returns the package with fixes applied, and whether they bring no new error. Prove needs it.
	Edited func(fixes []analysis.SuggestedFix) (Source, bool)
}

// A Span is the bytes of a file from Start to End.
type Span struct {
	File       string
	Start, End int
}

// HostPass gives a *Host. A driver that has one replaces the pass's result.
var HostPass = &analysis.Analyzer{
	Name:             "toolcallhost",
	Doc:              "say what the driver offers to runs",
	Run:              func(*analysis.Pass) (any, error) { return new(Host), nil },
	ResultType:       reflect.TypeFor[*Host](),
	RunDespiteErrors: true,
}

// A Source is one package's syntax and types.
type Source struct {
	Fset   *token.FileSet
	Files  []*ast.File
	Types  *types.Package
	Info   *types.Info
	Errors []types.Error
}

// A Capture is a recorded stream, with the calls that the assembler reads in it.
type Capture struct {
	Format  *dialect.Format
	Witness *dialect.Witness
	// Refusal is the assembler's error, if it has one. The calls are then as far as they arrived.
	Refusal string
}

// PassName names the engine's pass, which every rule requires. Its result is a [Reporter].
const PassName = "toolcallruns"

// UsedBy reports whether any of analyzers needs the engine.
func UsedBy(analyzers []*analysis.Analyzer) bool {
	return slices.ContainsFunc(analyzers, func(a *analysis.Analyzer) bool {
		return a.Name == PassName || UsedBy(a.Requires)
	})
}

// A Reporter has a report.
type Reporter interface{ Runs() *Report }

// A Report says what was run in one package.
type Report struct {
	Places []*Place
}

// A Place is a function that handles tool calls in one format.
type Place struct {
	Pos    token.Pos
	Func   string          // such as "Client.Stream"
	Format *dialect.Format // nil if it is not known
	Input  string          // "stream", "chunks", "reply" or "history"; "" if it was never tried
	// Via names the function that turns the stream into the events which
	// the place takes, if it takes the project's own.
	Via string
	// Gives says what comes out, such as "whole calls" or "Anthropic events".
	Gives string
	// Through holds the other functions of the package that its runs took calls through.
	// If it could not be checked, they are those that it calls and that build calls.
	Through []token.Pos
	// Verdicts is empty if the place could not be checked. Reason and LostAt then say why, and where.
	Verdicts []*Verdict
	Reason   string
	LostAt   token.Pos
	// Folded marks a try that failed, at a function of which another place tells more.
	Folded bool
}

// FuncName returns a declaration's name as in [Place].
func FuncName(decl *ast.FuncDecl) string {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return decl.Name.Name
	}
	receiver, _, _ := strings.Cut(types.ExprString(decl.Recv.List[0].Type), "[")
	return strings.Trim(receiver, "(*)") + "." + decl.Name.Name
}

// A Verdict is how a place did on one witness.
type Verdict struct {
	Witness *dialect.Witness
	Result  Result
	// Rule and Pos are set if it is Wrong. What is the mistake, or why the run proves nothing.
	Rule string
	Pos  token.Pos
	What string
	// Strict marks a mistake that only -strict reports.
	Strict bool
	// Follows marks a mistake that a simpler witness has shown already.
	Follows  bool
	Evidence *Evidence
}

// A Result is the gist of a verdict.
type Result int

// The results.
const (
	Unproven Result = iota
	Right
	Wrong
)

// Evidence shows a run to a person.
type Evidence struct {
	Format  *dialect.Format
	Witness *dialect.Witness
	// Got and Want have a line for each call, such as `call_1 search {"q":"x"}`.
	Got, Want []string
}

// Shown is in the result of a rule's pass: the evidence for each of its diagnostics that has any.
type Shown interface {
	Evidence(d analysis.Diagnostic) *Evidence
}
