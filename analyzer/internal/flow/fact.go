package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// A Fact is a condition that is known to be true or false.
type Fact struct {
	Cond  *Value
	Holds bool
	Node  ast.Expr // the whole condition that it is a part of
	Seq   int

	Filled *Value   // what it says is not "", 0 or empty; or nil
	Exists *Value   // what it says is not nil, or was found; or nil
	Lacks  *Value   // what it says is nil, empty or missing; or nil
	Labels []string // the folded constants and type names of which it says that a value is one

	inputs []*Value
	outer  *Fact
}

// Mentions reports whether the condition may have been computed from a value that passes test.
func (f *Fact) Mentions(test func(*Value) bool) bool { return mayPass(f.inputs, test) }

// Matches reports whether the fact says that two values are equal, neither of them a constant.
func (f *Fact) Matches() bool {
	equal := f.Cond.Op == token.EQL && f.Holds || f.Cond.Op == token.NEQ && !f.Holds
	return equal && f.Cond.Args[0].Kind != Const && f.Cond.Args[1].Kind != Const
}

// FactsSince yields what is known at p and was learnt after since, the latest first.
func (p Point) FactsSince(since Point) iter.Seq[*Fact] {
	return func(yield func(*Fact) bool) {
		for fact := p.facts; fact != nil && fact.Seq > since.Seq && yield(fact); {
			fact = fact.outer
		}
	}
}

// KnowsSince reports whether some fact at p that was learnt after since passes test.
func (p Point) KnowsSince(since Point, test func(*Fact) bool) bool {
	for fact := range p.FactsSince(since) {
		if test(fact) {
			return true
		}
	}
	return false
}

// Knows reports whether some fact at p passes test.
func (p Point) Knows(test func(*Fact) bool) bool { return p.KnowsSince(Point{}, test) }

// LearntOnly reports whether p knows something from the condition cond, and all that it knows from there passes test.
func (p Point) LearntOnly(cond ast.Expr, test func(*Fact) bool) bool {
	return p.Knows(func(fact *Fact) bool { return fact.Node == cond }) &&
		!p.Knows(func(fact *Fact) bool { return fact.Node == cond && !test(fact) })
}

// Shares reports whether fact is known at p too.
func (p Point) Shares(fact *Fact) bool {
	return p.Knows(func(other *Fact) bool { return other.Cond == fact.Cond && other.Holds == fact.Holds })
}

// FactsBeyond returns what is known at p and not at q.
func (p Point) FactsBeyond(q Point) (facts []*Fact) {
	for fact := range p.FactsSince(Point{}) {
		if q.Knows(func(other *Fact) bool { return other == fact }) {
			break // and so are all the earlier ones
		}
		if !q.Shares(fact) {
			facts = append(facts, fact)
		}
	}
	return facts
}

// A term is a condition with its outcome.
type term struct {
	*Value
	holds bool
}

// terms takes a condition apart at each negation, and at each && and || for which split is true.
func terms(whole term, split func(term) bool) (leaves []term) {
	seen := map[term]bool{} // operands may be shared, so that a condition is far larger than its source
	var visit func(term)
	visit = func(t term) {
		if seen[t] {
			return
		}
		switch seen[t] = true; {
		case t.Op == token.NOT:
			visit(term{t.Args[0], !t.holds})
		case (t.Op == token.LAND || t.Op == token.LOR) && split(t):
			visit(term{t.Args[0], t.holds})
			visit(term{t.Args[1], t.holds})
		default:
			leaves = append(leaves, t)
		}
	}
	visit(whole)
	return leaves
}

// assume records that cond, spelled by node, is true or false from here on.
func (w *walker) assume(cond *Value, holds bool, node ast.Expr) {
	bothKnown := func(t term) bool { return t.verdict == undecided && t.holds == (t.Op == token.LAND) }
	for _, t := range terms(term{cond, holds}, bothKnown) {
		if w.decide(t.Value) != undecided {
			continue
		}
		w.facts = &Fact{Cond: t.Value, Holds: t.holds, Node: node, Seq: w.now().Seq, inputs: t.Inputs(), outer: w.facts}
		w.facts.interpret()
	}
}

func (f *Fact) interpret() {
	for _, t := range terms(term{f.Cond, f.Holds}, func(term) bool { return true }) {
		label := ""
		switch {
		case t.Kind == Present && t.holds:
			label = t.Name
		case t.Op == token.EQL && t.holds, t.Op == token.NEQ && !t.holds:
			label = t.Args[0].Text() + t.Args[1].Text()
		}
		if label != "" {
			f.Labels = append(f.Labels, gotype.Fold(label))
		}
	}
	switch v, zero, same := f.withZero(); {
	case same:
		f.Lacks = v
	case v != nil && zero.IsNil():
		f.Exists = v
	default:
		f.Filled = v
	}
}

// withZero takes apart a comparison of a value, or of its length, with zero. A lookup's ok counts as one with nil.
func (f *Fact) withZero() (v, zero *Value, same bool) {
	if f.Cond.Kind == Present {
		return f.Cond.Base, &Value{Kind: Const}, !f.Holds
	}
	if !f.Cond.Compares() {
		return nil, nil, false
	}
	v, zero = f.Cond.Args[0], f.Cond.Args[1]
	above, notAbove := token.GTR, token.LEQ
	if v.IsZero() {
		v, zero, above, notAbove = zero, v, token.LSS, token.GEQ
	}
	if !zero.IsZero() || !slices.Contains([]token.Token{token.EQL, token.NEQ, above, notAbove}, f.Cond.Op) {
		return nil, nil, false
	}
	if v.Kind == Length {
		v = v.Base
	}
	if v.Does == libcall.Tidies {
		v = v.Args[0]
	}
	return v, zero, (f.Cond.Op == token.EQL || f.Cond.Op == notAbove) == f.Holds
}

// asserted returns the ok of an assertion that v is a t.
func (w *walker) asserted(v *Value, t types.Type) *Value {
	return w.path(Value{Kind: Present, Base: v, Name: gotype.TypeName(t)}, gotype.TypeName(t))
}

// A verdict says whether a condition holds, going by the constants that running functions were called with.
// Other constants settle nothing: a variable may be written out of sight, and a declared switch may be flipped.
type verdict int8

const never, undecided, always verdict = -1, 0, 1

func verdictOf(holds bool) verdict {
	if holds {
		return always
	}
	return never
}

func (w *walker) decide(cond *Value) verdict {
	if w.isArgument(cond) && cond.Const.Kind() == constant.Bool {
		return verdictOf(constant.BoolVal(cond.Const))
	}
	return cond.verdict
}

// settle returns the verdict on a new operation. Its operands have theirs already, which keeps the work linear.
func (w *walker) settle(op token.Token, args []*Value) verdict {
	switch op {
	case token.NOT:
		return -w.decide(args[0])
	case token.LAND:
		return min(w.decide(args[0]), w.decide(args[1]))
	case token.LOR:
		return max(w.decide(args[0]), w.decide(args[1]))
	case token.EQL, token.NEQ:
		a, b := args[0], args[1]
		if isSpelled(a) && isSpelled(b) && a.Const.Kind() == b.Const.Kind() && slices.ContainsFunc(args, w.isArgument) {
			return verdictOf(constant.Compare(a.Const, op, b.Const))
		}
	}
	return undecided
}

// isArgument reports whether v is a constant written in the call of a function that is running.
func (w *walker) isArgument(v *Value) bool {
	spells := func(arg ast.Expr) bool { return arg == v.Node }
	return isSpelled(v) && slices.ContainsFunc(w.frames, func(f *frame) bool {
		return f.scope.Call != nil && slices.ContainsFunc(f.scope.Call.Args, spells)
	})
}

func isSpelled(v *Value) bool {
	return v.Kind == Const && v.Node != nil && v.Const != nil && v.Const.Kind() != constant.Unknown
}
