// Package witness runs a package's code on small streams of known calls, and
// reports where what comes out is not what went in.
//
// It finds the functions that take an input (entry.go), stands in for everything
// around them (world.go), learns from the simplest stream where calls come out
// (lane.go), judges the other streams (judge.go) and finds the line (blame.go).
package witness

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/relevance"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// The budgets. Past one, a place has no verdict.
var runLimits = interp.Limits{Steps: 120_000, Bytes: 64 << 20}

const (
	functionsPerShare = 2000
	maxShares         = 8

	packageSteps = 3_000_000 // of all runs on one package, for each share
	maxIdleSteps = 30_000    // of one run, before it takes an event
	maxWasted    = 600_000   // on entries that do not calibrate; past it, their callers are not tried
	runOverhead  = 500       // steps that setting up a run is counted as
	maxTries     = 12        // runs spent on finding the guesses under which an entry works
	maxRetries   = 3         // of those, for a function that has never been seen to read anything
	maxIdleTries = 4         // of those, runs that take the input and never look at a call
	maxLinked    = 800 << 10 // bytes of other packages' source, past which no more is loaded for one package
)

// A Result is what runs showed about one package.
type Result struct {
	runs.Report
	Findings []*Finding
	// Complete says that every call into the user's code could be followed.
	Complete bool
	examined []*examined
	engine   *engine // nil if nothing was run
}

// Runs returns the report for drivers.
func (r *Result) Runs() *runs.Report { return &r.Report }

// A Finding is a mistake that a run showed.
type Finding struct {
	*runs.Verdict
	// Message says what is lost, and on which stream.
	Message string
	run     *run
	breach  dialect.BreachKind
}

// An engine runs one package.
type engine struct {
	ctx      context.Context
	pass     *analysis.Pass
	host     *runs.Host
	thorough bool
	program  *interp.Program
	survey   *survey
	spent    int64 // steps

	observing   bool // runs keep all their effects, for a proof
	wasted      int64
	linkedBytes int
	habit       habit
	unlinked    bool // some of the module's code was needed, and not to be had

	linked  map[string]*ssa.Package
	surveys map[*ssa.Package]*survey
	fits    map[fitKey]*fit
	leads   map[leadKey]map[*ssa.BasicBlock]bool
	partsOf map[[2]string][]string
	// producerPaths and neighbours are the packages that may give out each type of event, and their engines.
	producerPaths map[*types.TypeName]map[*dialect.Format][]string
	neighbours    map[string]*engine
	// workedFor holds the plan under which each consumer took another producer's events.
	workedFor map[*ssa.Function]plan
	// neverRead holds the functions that took no event of some input, under any plan.
	neverRead map[*ssa.Function]bool
	// builders returns the functions that make calls, or take their fragments.
	builders func() []*ast.FuncDecl
	// counting holds the indexes that were seen to tell calls apart, by the paths of the arguments and the index.
	counting map[[2]string]bool
}

// NewAnalyzer returns the pass whose result is a *Result.
func NewAnalyzer(strict bool) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             runs.PassName,
		Doc:              "run a package's code on small streams of tool calls",
		Requires:         []*analysis.Analyzer{runs.HostPass},
		ResultType:       reflect.TypeFor[*Result](),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			return analyze(pass, pass.ResultOf[runs.HostPass].(*runs.Host), strict), nil
		},
	}
}

func analyze(pass *analysis.Pass, host *runs.Host, strict bool) (result *Result) {
	// A bug of the engine must not take the patterns' findings with it. explain shows it.
	defer func() {
		if cause := recover(); cause != nil {
			result = new(Result)
			result.Places = []*runs.Place{{
				Pos: pass.Files[0].Name.Pos(), Func: "package " + pass.Pkg.Name(),
				Reason: fmt.Sprint("an internal error: ", cause),
			}}
		}
	}()
	result = &Result{Complete: !host.Skip}
	if host.Skip || !slices.ContainsFunc(pass.Files, mayHandleCalls) {
		return result
	}
	pkg := build(
		runs.Source{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo, Errors: pass.TypeErrors},
	)
	if pkg == nil {
		return result
	}
	e := newEngine(pass, host, pkg, strict)
	result.engine = e
	var all []*examined
	for _, format := range dialect.Formats {
		all = append(all, e.examineInput(format, &format.Stream, all)...)
	}
	for _, format := range dialect.Formats {
		all = append(all, e.examineInput(format, &format.Reply, all)...)
		all = append(all, e.examineInput(format, &format.History, all)...)
	}
	all = append(all, e.examineConsumers(all)...)
	if result.Complete = !e.exhausted() && !e.unlinked && host.Focus == nil; e.ctx.Err() == nil {
		e.report(result, all)
	}
	return result
}

func newEngine(pass *analysis.Pass, host *runs.Host, pkg *ssa.Package, strict bool) *engine {
	e := &engine{
		ctx:  cmp.Or(host.Context, context.Background()),
		pass: pass,
		host: host,
		// A directive may be there for a strict finding, and would look stale without it.
		thorough: strict || host.Thorough || slices.ContainsFunc(pass.Files, hasDirective),
		linked:   map[string]*ssa.Package{},
		surveys:  map[*ssa.Package]*survey{},
		fits:     map[fitKey]*fit{},
		leads:    map[leadKey]map[*ssa.BasicBlock]bool{},
		partsOf:  map[[2]string][]string{},
		counting: map[[2]string]bool{},

		producerPaths: map[*types.TypeName]map[*dialect.Format][]string{},
		workedFor:     map[*ssa.Function]plan{},
		neverRead:     map[*ssa.Function]bool{},
		neighbours:    map[string]*engine{},
	}
	e.builders = sync.OnceValue(e.findBuilders)
	e.survey = newSurvey(pkg, e.inModule)
	e.program = interp.NewProgram(pkg, library.Models{}, e.link)
	e.program.Release = host.Release
	return e
}

func build(source runs.Source) *ssa.Package {
	pkg, _ := interp.Build(source) // code that has no SSA form keeps its pattern findings
	return pkg
}

// mayHandleCalls spares a package that never speaks of tool calls the cost of SSA.
func mayHandleCalls(file *ast.File) (found bool) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			found = found || relevance.Mentions(node.Name)
		case *ast.BasicLit:
			found = found || node.Kind == token.STRING && relevance.Mentions(node.Value)
		}
		return !found
	})
	return found
}

func hasDirective(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool {
			return strings.HasPrefix(c.Text, "//toolcallvet:")
		})
	})
}

func (e *engine) isTest(pos token.Pos) bool {
	return strings.HasSuffix(e.pass.Fset.PositionFor(pos, false).Filename, "_test.go")
}

// inModule reports whether pkg is part of the user's own module.
func (e *engine) inModule(pkg *types.Package) bool {
	if pkg == nil || pkg == e.pass.Pkg {
		return pkg != nil
	}
	module := e.pass.Module
	return module != nil && module.Path != "" && strings.HasPrefix(pkg.Path()+"/", module.Path+"/")
}

func (e *engine) link(path string) *ssa.Package {
	if e.host.Link == nil || e.linkedBytes >= maxLinked {
		e.unlinked = e.unlinked || e.inModule(types.NewPackage(path, ""))
		return nil
	}
	pkg := e.host.Link(path, build)
	if pkg != nil {
		e.linked[path] = pkg
		pkg.Prog.Fset.Iterate(func(file *token.File) bool {
			if file.Name() != "" {
				e.linkedBytes += file.Size()
			}
			return true
		})
	}
	return pkg
}

// surveyOf returns the survey of a package whose code is at hand, or nil.
func (e *engine) surveyOf(pkg *types.Package) *survey {
	if pkg == nil {
		return nil
	}
	if pkg.Path() == e.pass.Pkg.Path() {
		return e.survey
	}
	code := e.linked[pkg.Path()]
	if code != nil && e.surveys[code] == nil {
		e.surveys[code] = newSurvey(code, e.inModule)
	}
	return e.surveys[code]
}

func (e *engine) exhausted() bool { return e.spent > packageSteps*e.shares() || e.ctx.Err() != nil }

func (e *engine) hasWastedMuch() bool { return e.wasted > maxWasted*e.shares() }

// shares is how many times over a package gets the budgets, so that its size alone does not hide a bug.
func (e *engine) shares() int64 {
	return min(1+int64(len(e.survey.functions))/functionsPerShare, maxShares)
}

func sortedKeys[V any](table map[string]V) []string { return slices.Sorted(maps.Keys(table)) }
