package flow

import (
	"go/ast"
	"go/types"
	"slices"
)

// A Fact is a condition that is known to be true or false.
type Fact struct {
	Cond  *Value
	Holds bool
	Node  ast.Expr // the whole condition that it is a part of
	Seq   int
	outer *Fact
}

// maxFacts keeps queries linear in functions with very many early exits.
const maxFacts = 48

// Facts returns what is known at p, the latest first.
func (p Point) Facts() []*Fact { return p.FactsSince(Point{}) }

// FactsSince returns what is known at p and was learnt after since.
func (p Point) FactsSince(since Point) []*Fact {
	var facts []*Fact
	for fact := p.facts; fact != nil && fact.Seq > since.Seq && len(facts) < maxFacts; fact = fact.outer {
		facts = append(facts, fact)
	}
	return facts
}

// FactsBeyond returns what is known at p and not at q.
func (p Point) FactsBeyond(q Point) []*Fact {
	shared := q.Facts()
	return slices.DeleteFunc(p.Facts(), func(fact *Fact) bool {
		return slices.ContainsFunc(shared, func(other *Fact) bool {
			return other.Cond == fact.Cond && other.Holds == fact.Holds
		})
	})
}

// Knows reports whether some fact at p passes test.
func (p Point) Knows(test func(*Fact) bool) bool { return slices.ContainsFunc(p.Facts(), test) }

// Mentions reports whether the fact's condition was computed from a value that passes test.
func (f *Fact) Mentions(test func(*Value) bool) bool {
	return slices.ContainsFunc(f.Cond.Inputs(), test)
}

// Filled returns the value that the fact says is not "", 0 or empty; or nil.
func (f *Fact) Filled() *Value {
	if v, zero, same := f.compared(); v != nil && !same && !zero.IsNil() {
		return v
	}
	return nil
}

// Exists returns the value that the fact says is not nil or was found; or nil.
func (f *Fact) Exists() *Value {
	if f.Cond.Kind == Present && f.Holds {
		return f.Cond.Base
	}
	if v, zero, same := f.compared(); v != nil && !same && zero.IsNil() {
		return v
	}
	return nil
}

// Lacks returns the value that the fact says is nil, empty or missing; or nil.
func (f *Fact) Lacks() *Value {
	if f.Cond.Kind == Present && !f.Holds {
		return f.Cond.Base
	}
	if v, _, same := f.compared(); same {
		return v
	}
	return nil
}

// compared takes apart a comparison of a value, or of its length, with zero.
func (f *Fact) compared() (v, zero *Value, same bool) {
	if f.Cond.Kind != Operation || len(f.Cond.Args) != 2 {
		return nil, nil, false
	}
	v, zero = f.Cond.Args[0], f.Cond.Args[1]
	greater := ">"
	if v.IsZero() {
		v, zero, greater = zero, v, "<"
	}
	switch op := f.Cond.Name; {
	case !zero.IsZero() || op != "==" && op != "!=" && op != greater:
		return nil, nil, false
	case v.Kind == Length:
		return v.Base, zero, (op == "==") == f.Holds
	case v.Kind == Operation && v.Name == "trim":
		return v.Args[0], zero, (op == "==") == f.Holds
	default:
		return v, zero, (op == "==") == f.Holds
	}
}

// Labels returns the constant strings and type names of which the fact says that a value is one.
func (f *Fact) Labels() []string { return labels(f.Cond, f.Holds) }

func labels(cond *Value, holds bool) []string {
	if cond.Kind == Present && holds && cond.Name != "" {
		return []string{cond.Name}
	}
	if cond.Kind != Operation || len(cond.Args) != 2 {
		return nil
	}
	switch cond.Name {
	case "||", "&&":
		return append(labels(cond.Args[0], holds), labels(cond.Args[1], holds)...)
	case "==", "!=":
		if text := cond.Args[0].Text() + cond.Args[1].Text(); text != "" && (cond.Name == "==") == holds {
			return []string{text}
		}
	}
	return nil
}

// assume records that cond, spelled by node, is true or false from here on.
func (w *walker) assume(cond *Value, holds bool, node ast.Expr) {
	if _, settled := w.decide(cond); settled {
		return
	}
	if cond.Kind == Operation {
		switch {
		case cond.Name == "!":
			w.assume(cond.Args[0], !holds, node)
			return
		case cond.Name == "&&" && holds, cond.Name == "||" && !holds:
			w.assume(cond.Args[0], holds, node)
			w.assume(cond.Args[1], holds, node)
			return
		}
	}
	w.facts = &Fact{Cond: cond, Holds: holds, Node: node, Seq: w.now().Seq, outer: w.facts}
}

// asserted returns the ok of an assertion that v is a t.
func (w *walker) asserted(v *Value, t types.Type) *Value {
	return w.path(v, Present, TypeName(t), nil)
}
