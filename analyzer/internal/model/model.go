// Package model works out what a package's code does with tool calls: which values are fragments, which part of a
// call each carries, and where they are kept. The rules are queries on it. No query changes it.
package model

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// The handles by which rules refer to what the walk saw.
type (
	Value = flow.Value // a symbolic value, or the place that holds one
	Point = flow.Point // a moment of the walk, with the conditions that hold there
	Scope = flow.Scope // a function, a loop or a branch
	Store = flow.Store // a write
	Fact  = flow.Fact  // a condition that is known to be true or false
	Use   = flow.Use   // one evaluation of an expression
)

// A Model describes one package.
type Model struct {
	Pass        *analysis.Pass
	Syntax      *inspector.Inspector
	Traces      []*Trace
	OptionalIDs IDHabit

	walker   *flow.Walker
	plan     *plan
	holds    map[*types.Var]Role      // fields of stream state, by the part that they are given
	tables   map[types.Object][]*Move // fields and types that hold slots, with the moves that fill them
	assigned map[*types.Var]bool      // fields that are written outside literals
	rebuilt  map[buffer][]*Build      // calls that are made from a buffer of arguments
}

// A Trace is one walk from a function that nothing else in the package was seen to call.
type Trace struct {
	*flow.Trace
	Model     *Model
	ToolCalls []*Call
	Moves     []*Move
	Joins     []*Move // those that add a piece of arguments to a buffer that takes nothing else
	Builds    []*Build
	Flushes   []*Flush
	Feeds     []Feed

	calls       map[*Value]*Call
	parts       map[*Value]Part
	holds       map[*Value]Role // like Model.holds, for variables and tables
	fillers     map[Cell][]*Move
	rebuilt     map[buffer][]*Build
	writes      map[*Value][]write    // by the root of their place
	handovers   map[*Value][]Handover // by the root of their operand
	comparisons []Comparison
	idle        map[*Value]int // how often a value is only logged or checked
	untracked   bool           // some part went where the walk lost sight of it
	frozen      bool
}

// NewAnalyzer returns the pass whose result is a *Model.
func NewAnalyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             "toolcallmodel",
		Doc:              "work out what a package does with tool calls",
		Requires:         []*analysis.Analyzer{inspect.Analyzer},
		Run:              func(pass *analysis.Pass) (any, error) { return build(pass), nil },
		ResultType:       reflect.TypeFor[*Model](),
		RunDespiteErrors: true,
	}
}

func build(pass *analysis.Pass) *Model {
	syntax := pass.ResultOf[inspect.Analyzer].(*inspector.Inspector)
	m := &Model{Pass: pass, Syntax: syntax, plan: newPlan(pass, syntax)}
	if m.plan == nil {
		return m
	}
	m.holds, m.assigned = map[*types.Var]Role{}, map[*types.Var]bool{}
	m.tables, m.rebuilt = map[types.Object][]*Move{}, map[buffer][]*Build{}
	m.walker = flow.NewWalker(pass.TypesInfo, m.plan.follow)
	m.plan.eachRoot(m.walk)
	// Code that only empties the state may never mention a tool call.
	m.plan.include(m.tables)
	m.plan.eachRoot(m.walk)
	for _, t := range m.Traces {
		t.finish()
	}
	return m
}

func (m *Model) walk(decl *ast.FuncDecl) {
	t := &Trace{Trace: m.walker.Walk(decl), Model: m, fillers: map[Cell][]*Move{}, rebuilt: map[buffer][]*Build{}}
	t.calls, t.parts, t.holds = map[*Value]*Call{}, map[*Value]Part{}, map[*Value]Role{}
	// Without a type, a copy cannot be told from a pointer, so such a write may undo what was seen.
	if !slices.ContainsFunc(t.Untyped, namesPart) {
		t.findCalls()
		t.findMoves()
		m.Traces = append(m.Traces, t)
	}
}

// finish works out what depends on other traces, and all that a query would otherwise add.
func (t *Trace) finish() {
	t.findFeeds()
	if len(t.ToolCalls)+len(t.Feeds)+len(t.Model.holds)+len(t.Model.tables) > 0 {
		t.indexWrites()
		t.indexTests()
	}
	t.indexHandovers()
	t.findBuilds()
	t.findFlushes()
	for _, move := range t.Moves {
		move.Key = t.slotKey(move)
	}
	for _, call := range t.ToolCalls {
		call.Index, call.ID = t.member(call, Index), t.member(call, ID)
	}
	t.frozen = true
	t.Freeze()
}

// Assigned reports whether some walked function writes field outside a literal.
func (m *Model) Assigned(field *types.Var) bool { return m.assigned[field] }

// InModule reports whether an import path lies in the package's own module.
func (m *Model) InModule(path string) bool {
	return m.Pass.Module != nil && strings.HasPrefix(path+"/", m.Pass.Module.Path+"/")
}

// Line returns the line on which node starts.
func (m *Model) Line(node ast.Node) int { return m.Pass.Fset.Position(node.Pos()).Line }

// String lists the traces, each with what the model makes of it.
func (m *Model) String() string {
	var text strings.Builder
	for _, t := range m.Traces {
		fmt.Fprintf(&text, "func %s\n%s", t.Scope.Node.(*ast.FuncDecl).Name, t.Trace)
		for _, call := range t.ToolCalls {
			fmt.Fprintf(&text, "> call %s: %s, %s\n", call.Value, call.Format, call.Arrival)
		}
		for _, move := range t.Moves {
			if move.Kept {
				fmt.Fprintf(&text, "> line %d keeps %s in %s, by %s\n",
					m.Line(move.Node), move.Role, move.At.Place, move.Key.Basis)
			}
		}
		for _, b := range t.Builds {
			fmt.Fprintf(&text, "> line %d builds %s\n", m.Line(b.Node()), b.Value)
		}
		for _, flush := range t.Flushes {
			fmt.Fprintf(&text, "> line %d flushes %s\n", m.Line(flush.Node), flush.Table)
		}
	}
	return text.String()
}
