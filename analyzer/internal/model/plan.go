package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// Limits that keep the cost linear in the size of the package.
const (
	maxHelper  = 1500 // bytes; a longer function is entered only if it is about tool calls
	maxEntries = 8    // of one function, beyond one for each call in the source
)

// A rank says why a function is walked.
type rank uint8

const (
	unranked rank = iota
	outer         // it may open streams for a context, one after another
	context       // it calls a core function, and may tell a chunk from a reply, or set an id
	core          // it does something with a call's arguments
)

type function struct {
	decl                *ast.FuncDecl
	mention             token.Pos // the first, if any
	firstCall, lastCall int       // in survey.calls
	callers             []*function
	callees             []*function

	traits  traits
	rank    rank
	entries int
	walked  bool
}

type traits struct {
	known   bool
	args    bool // reads or writes something named like a call's arguments
	id      bool // assigns something named like an id
	streams bool // speaks of streams, chunks or deltas
	loops   bool
	omits   bool // uses a chunk type that drops index 0
}

// A plan chooses the functions to walk, and the calls to follow from them.
type plan struct {
	*survey
	byDecl   map[*ast.FuncDecl]*function
	byObject map[*types.Func]*function
}

func newPlan(s *survey) *plan {
	p := &plan{s, make(map[*ast.FuncDecl]*function, len(s.functions)), make(map[*types.Func]*function, len(s.functions))}
	names := make(map[string]bool, len(s.functions))
	for _, f := range s.functions {
		if object, ok := s.info.Defs[f.decl.Name].(*types.Func); ok {
			p.byObject[object], names[object.Name()] = f, true
		}
		p.byDecl[f.decl] = f
	}
	for _, f := range s.functions {
		for _, name := range s.calls[f.firstCall:f.lastCall] {
			if !names[name.Name] {
				continue
			}
			if object, ok := s.info.Uses[name].(*types.Func); ok && p.byObject[object.Origin()] != nil {
				callee := p.byObject[object.Origin()]
				callee.callers, f.callees = append(callee.callers, f), append(f.callees, callee)
			}
		}
	}
	for _, f := range s.functions {
		if f.mention.IsValid() && p.handlesArgs(f) || len(s.omitting) > 0 && p.traitsOf(f).omits {
			f.rank = core
		}
	}
	p.rankCallers()
	return p
}

func (p *plan) handlesArgs(f *function) bool {
	return p.traitsOf(f).args || slices.ContainsFunc(f.callees, func(callee *function) bool {
		return !callee.mention.IsValid() && callee.isSmall() && p.traitsOf(callee).args
	})
}

func (f *function) isSmall() bool { return f.decl.End()-f.decl.Pos() <= maxHelper }

func (p *plan) rankCallers() {
	for _, f := range p.functions {
		for _, caller := range f.callers {
			if f.rank == core && caller.rank < context && (p.traitsOf(f).streams || p.traitsOf(caller).streams || p.traitsOf(caller).id || caller.mention.IsValid()) {
				caller.rank = context
			}
		}
	}
	for _, f := range p.functions {
		for _, caller := range f.callers {
			if f.rank == context && caller.rank == unranked && p.traitsOf(caller).loops && (p.traitsOf(f).streams || p.traitsOf(caller).streams) {
				caller.rank = outer
			}
		}
	}
}

func (p *plan) traitsOf(f *function) traits {
	if f.traits.known {
		return f.traits
	}
	t := traits{known: true}
	word := func(name string) {
		t.streams = t.streams || hasWord(name, "elta", "hunk", "tream") || slices.Contains(pulls[:3], name) || name == "Scan"
	}
	ast.Inspect(f.decl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			t.omits = t.omits || len(p.omitting) > 0 && slices.Contains(p.omitting, p.info.Uses[node])
		case *ast.SelectorExpr:
			word(node.Sel.Name)
			t.args = t.args || mayBeArgs(node.Sel.Name)
		case *ast.KeyValueExpr:
			if key, ok := node.Key.(*ast.Ident); ok {
				word(key.Name)
			}
		case *ast.BasicLit:
			word(node.Value)
			t.args = t.args || hasWord(node.Value, `arguments`, `"args"`, `"input"`, `partial_json`)
		case *ast.AssignStmt:
			target, ok := node.Lhs[0].(*ast.SelectorExpr)
			t.id = t.id || ok && RoleOf(flow.Fold(target.Sel.Name)) == ID
		case *ast.ForStmt, *ast.RangeStmt:
			t.loops = true
		case *ast.ChanType:
			t.streams = true
		case *ast.FuncType:
			for _, param := range node.Params.List {
				word(flow.TypeName(p.info.TypeOf(param.Type)))
			}
		}
		return true
	})
	f.traits = t
	return t
}

// mayBeArgs reports whether a selector may lead to a call's arguments.
func mayBeArgs(name string) bool {
	return hasWord(name, "rg", "nput", "Partial") || name == "Delta" || name == "Function" ||
		slices.ContainsFunc(accumulators, func(known accumulator) bool { return known.method == name }) || strings.HasPrefix(name, "Recv")
}

// include adds the functions that use one of the fields, and the methods of the types.
func (p *plan) include(fields map[types.Object][]*Move) {
	if len(fields) == 0 {
		return
	}
	mark := func(f *function, _ token.Pos) {
		if !f.walked {
			f.rank, f.mention = core, f.decl.Pos()
		}
	}
	p.markUsers(func(field *types.Var) bool { return fields[field] != nil }, mark)
	for method, f := range p.byObject {
		if receiver := method.Signature().Recv(); receiver != nil && fields[flow.Declaration(receiver.Type())] != nil {
			mark(f, token.NoPos)
		}
	}
	p.rankCallers()
}

// roots yields the functions to walk: callers first, then whatever those walks did not enter.
func (p *plan) roots() iter.Seq[*ast.FuncDecl] {
	return func(yield func(*ast.FuncDecl) bool) {
		var first, rest []*function
		for _, f := range p.functions {
			if f.rank != unranked && !slices.ContainsFunc(f.callers, func(caller *function) bool { return caller != f && caller.rank != unranked && !caller.walked }) {
				first = append(first, f)
			} else if f.rank == core {
				rest = append(rest, f)
			}
		}
		for _, f := range append(first, rest...) {
			if !f.walked {
				if f.walked = true; !yield(f.decl) {
					return
				}
			}
		}
	}
}

func (p *plan) follow(site flow.Site) *ast.FuncDecl {
	f, caller := p.byObject[site.Callee], p.byDecl[site.Caller]
	switch {
	case f == nil || f.entries >= maxEntries+len(f.callers):
		return nil
	case f.rank != unranked:
		// What builds a request or reads a whole reply does the same for every caller.
		if f.entries > 0 && !site.Repeats && !f.isSmall() && !p.traitsOf(f).streams {
			return nil
		}
	case !f.isSmall():
		return nil
	case caller.rank != unranked && (!caller.mention.IsValid() || site.Pos < caller.mention && !site.Repeats):
		return nil // a helper that prepares the way is not about tool calls
	}
	f.entries++
	f.walked = true
	return f.decl
}
