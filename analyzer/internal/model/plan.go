package model

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A rank says why a function is walked.
type rank uint8

const (
	unranked rank = iota
	outer         // it may open streams for a context, one after another
	context       // it calls a core function, and may tell a chunk from a reply, or set an id
	core          // it does something with a call's arguments
)

// A plan chooses the functions to walk, and the calls to follow from them.
type plan struct {
	*survey
	visits map[*function]int // in the current walk
}

// newPlan returns nil for a package that never mentions tool calls.
func newPlan(pass *analysis.Pass, syntax *inspector.Inspector) *plan {
	p := &plan{survey: newSurvey(pass, syntax)}
	if p.survey == nil {
		return nil
	}
	for _, f := range p.functions {
		if f.mention.IsValid() && p.handlesArgs(f) || len(p.omitting) > 0 && p.traitsOf(f).omits {
			f.rank = core
		}
	}
	p.rankCallers()
	return p
}

func (p *plan) handlesArgs(f *function) bool {
	return p.traitsOf(f).args || slices.ContainsFunc(f.callees, func(callee *function) bool {
		return !callee.mention.IsValid() && p.traitsOf(callee).args
	})
}

func (p *plan) rankCallers() {
	for _, f := range p.functions {
		if f.rank == core {
			p.rankAbove(f)
		}
	}
}

func (p *plan) rankAbove(f *function) {
	for _, caller := range f.callers {
		streams := p.traitsOf(f).streams || p.traitsOf(caller).streams
		switch {
		case caller.rank >= context:
		case f.rank == core && (streams || p.traitsOf(caller).id || caller.mention.IsValid()),
			// A function with a call among its parameters only passes it on.
			f.mention.IsValid() && f.mention < f.decl.Type.Params.End() && caller.mention.IsValid():
			caller.rank = context
			p.rankAbove(caller)
		case streams && p.traitsOf(caller).loops:
			caller.rank = outer
		}
	}
}

// include adds the functions that use one of the fields that hold tables, and the methods of the types that are tables.
func (p *plan) include(tables map[types.Object][]*Move) {
	fields := map[*types.Var]bool{}
	for table := range tables {
		if field, ok := table.(*types.Var); ok {
			fields[field] = true
		}
	}
	users := p.users(fields)
	for method, f := range p.byObject {
		receiver := method.Signature().Recv()
		isMethod := receiver != nil && tables[gotype.Declaration(receiver.Type())] != nil
		if !f.walked && (isMethod || users[f].IsValid()) {
			f.rank, f.mention = core, f.decl.Pos()
		}
	}
	p.rankCallers()
}

// eachRoot walks the callers first, and then whatever those walks did not enter.
func (p *plan) eachRoot(walk func(*ast.FuncDecl)) {
	var first, rest []*function
	for _, f := range p.functions {
		pending := func(caller *function) bool { return caller != f && caller.rank != unranked && !caller.walked }
		if f.rank != unranked && !slices.ContainsFunc(f.callers, pending) {
			first = append(first, f)
		} else if f.rank == core {
			rest = append(rest, f)
		}
	}
	for _, f := range append(first, rest...) {
		if !f.walked {
			f.walked, p.visits = true, map[*function]int{}
			walk(f.decl)
		}
	}
}

func (p *plan) follow(site flow.Site) *ast.FuncDecl {
	f := p.byObject[site.Callee]
	if f == nil {
		return nil
	}
	allowed := flow.MaxVisits + len(f.callers)
	if p.visits[f] >= allowed || f.entries >= flow.MaxWalks*allowed || !p.isWorthEntering(f, site) {
		return nil
	}
	p.visits[f]++
	f.entries++
	f.walked = true
	return f.decl
}

func (p *plan) isWorthEntering(f *function, site flow.Site) bool {
	small, caller := p.traitsOf(f).size <= flow.MaxHelper, p.byDecl[site.Caller]
	switch {
	case f.rank != unranked:
		// What builds a request or reads a whole reply does the same for every caller.
		return small || f.entries == 0 || site.Repeats || p.traitsOf(f).streams
	case slices.ContainsFunc(site.Args, looksLikePart):
		return true
	case caller.rank == unranked:
		return small
	}
	// A helper that prepares the way is not about tool calls.
	prepares := !site.Repeats && (!caller.mention.IsValid() || site.Pos < caller.mention)
	return small && !prepares && caller.rank != outer
}

// looksLikePart reports whether the names on v's path are those of a call's parts.
func looksLikePart(v *Value) bool {
	return under(v, dialect.ToolCallsField, dialect.PartialJSONField) != nil && !gotype.IsContainer(v.Type)
}
