// Package model works out what a package's code does with tool calls: which
// values are fragments, which part of a call each carries, and where they are
// kept. The rules are queries on it.
package model

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// A Model describes one package. Queries add to it, so hold its lock.
type Model struct {
	sync.Mutex
	*flow.Walker
	Pass   *analysis.Pass
	Traces []*Trace

	plan     *plan
	holds    map[*types.Var]Role      // fields of stream state, by the part that they are given
	tables   map[types.Object][]*Move // fields and types that hold slots, with the joins into them
	isCall   map[types.Type]bool
	assigned map[*types.Var]bool // fields that are written outside literals
}

// A Trace is one walk from a function that nothing else in the package was seen to call.
type Trace struct {
	*flow.Trace
	Model     *Model
	ToolCalls []*Call
	Moves     []*Move
	Builds    []*Build

	calls   map[*flow.Value]*Call
	parts   map[*flow.Value]Part
	holds   map[*flow.Value]Role // like Model.holds, for variables and tables
	index   *index
	joins   []*Move
	feeds   []Feed
	fillers map[Cell][]*Move
	printed map[*flow.Value]int
}

// NewAnalyzer returns the pass whose result is a *Model.
func NewAnalyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             "toolcallmodel",
		Doc:              "work out what a package does with tool calls",
		Run:              func(pass *analysis.Pass) (any, error) { return build(pass), nil },
		ResultType:       reflect.TypeFor[*Model](),
		RunDespiteErrors: true,
	}
}

func build(pass *analysis.Pass) *Model {
	m, survey := &Model{Pass: pass}, newSurvey(pass)
	if survey == nil {
		return m
	}
	m.plan, m.isCall = newPlan(survey), map[types.Type]bool{}
	m.holds, m.tables, m.assigned = map[*types.Var]Role{}, map[types.Object][]*Move{}, map[*types.Var]bool{}
	m.Walker = flow.NewWalker(pass.TypesInfo, m.plan.follow)
	for decl := range m.plan.roots() {
		m.walk(decl)
	}
	// Code that only empties the state may never mention a tool call.
	m.plan.include(m.tables)
	for decl := range m.plan.roots() {
		m.walk(decl)
	}
	for _, t := range m.Traces {
		t.findBuilds()
	}
	return m
}

func (m *Model) walk(decl *ast.FuncDecl) {
	t := &Trace{
		Trace:   m.Walk(decl),
		Model:   m,
		calls:   map[*flow.Value]*Call{},
		parts:   map[*flow.Value]Part{},
		holds:   map[*flow.Value]Role{},
		fillers: map[Cell][]*Move{},
	}
	// Without a type, a copy cannot be told from a pointer, so such a write may undo what was seen.
	if slices.ContainsFunc(t.Untyped, func(name string) bool { return RoleOf(name) != None || slices.Contains(wrappers, name) }) {
		return
	}
	t.findCalls()
	t.findMoves()
	t.findFeeds()
	m.Traces = append(m.Traces, t)
}

// Assigned reports whether some walked function writes field outside a literal.
func (m *Model) Assigned(field *types.Var) bool { return m.assigned[field] }

// Callers returns the number of calls of a function in its package.
func (m *Model) Callers(decl *ast.FuncDecl) int { return len(m.plan.byDecl[decl].callers) }

// TraceOf returns the trace that made move.
func (m *Model) TraceOf(move *Move) *Trace { return move.Part.Call.trace }

// SetsIDs reports whether fn is a function of the package that assigns something named like an id.
func (m *Model) SetsIDs(fn *types.Func) bool {
	return m.plan.byObject[fn] != nil && m.plan.traitsOf(m.plan.byObject[fn]).id
}
