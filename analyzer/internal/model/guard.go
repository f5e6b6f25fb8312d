package model

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// Selective reports whether fact may tell one of a call's fragments from another. Other facts have no bearing on a
// mistake: they say that the chunk has some data or that a slot was found, or they shut out every fragment alike.
func (t *Trace) Selective(fact *Fact, call *Call) bool {
	if fact.Exists != nil || slices.ContainsFunc(fact.Cond.Inputs(), isReceipt) {
		return false
	}
	if fact.Mentions(t.marksFirst(call)) {
		return true
	}
	// All that is done with the arguments lies behind a gate such as "if !enabled { continue }".
	isGate := !slices.ContainsFunc(call.Uses(Args), func(use Use) bool { return !use.Shares(fact) }) &&
		!call.Moved(func(move *Move) bool { return move.Role >= Args && !move.Shares(fact) })
	return fact.Mentions(func(v *Value) bool {
		switch root := v.Root(); {
		case v.Is(flow.Const, flow.Input):
			return gotype.IsBasic(v.Type, types.IsBoolean) && (!isGate || t.Varies(v, call))
		case !v.IsPath() && v.Kind != flow.Variable || root == call.Value.Root():
			return false
		default:
			return (root.Kind != flow.Result || t.Outlives(v, call)) && (!isGate || t.Varies(v, call))
		}
	})
}

// marksFirst returns a test for the fields that only a call's first fragment has.
func (t *Trace) marksFirst(call *Call) func(*Value) bool {
	return func(v *Value) bool {
		isType := named(v, dialect.TypeField) && call.Format == Chat
		return v.Kind == flow.Field && v.Within(call.Value) && (isType || t.Is(call, ID, Name)(v))
	}
}

// isReceipt reports whether v comes from taking the next chunk, which says nothing of the calls in it.
func isReceipt(v *Value) bool {
	return v.Kind == flow.Result && (isPulled(v) || gotype.IsError(v.Type))
}

// Varies reports whether v is state that may change from one of call's chunks to the next.
func (t *Trace) Varies(v *Value, call *Call) bool {
	root, cell := v.Root(), CellOf(v)
	switch {
	case !v.IsPath() && !v.Is(flow.Variable, flow.Input):
		return false
	case call.Chunk == t.Scope && (root.Var == nil || root.Var.Kind() != types.PackageVar), !t.Outlives(v, call):
		return true // the caller may change it, or it is made for each chunk
	}
	writes := func(w write) bool { return w.cell.Covers(cell) || cell.Covers(w.cell) }
	changes := func(h Handover) bool { return h.mayChange(cell) }
	return slices.ContainsFunc(flow.During(t.writes[root], call.Chunk), writes) ||
		slices.ContainsFunc(flow.During(t.handovers[root], call.Chunk), changes)
}

// Guarded reports whether something learnt since the chunk came may keep some of call's fragments from p.
func (t *Trace) Guarded(p Point, call *Call) bool {
	return p.KnowsSince(call.Chunk.Start, func(fact *Fact) bool { return t.Selective(fact, call) })
}

// Singled reports whether some of the fragments whose arguments are joined may be kept from p.
func (t *Trace) Singled(p Point, call *Call) bool {
	return p.KnowsSince(call.Chunk.Start, func(fact *Fact) bool {
		passesBy := func(join *Move) bool { return join.IsJoin() && !join.Shares(fact) }
		return t.Selective(fact, call) && (fact.Mentions(t.marksFirst(call)) || call.Moved(passesBy))
	})
}

// TakesOne reports whether a buffer with no slots takes pieces only until some state of the stream says "enough".
func (t *Trace) TakesOne(join *Move) bool {
	call := join.Call
	return join.At.Slot == nil && join.KnowsSince(call.Chunk.Start, func(fact *Fact) bool {
		return !fact.Holds && fact.Cond.Is(flow.Field, flow.Variable) && t.Selective(fact, call)
	})
}

// Concatenates reports whether move appends its part to a place that holds nothing else, with no look at what is there.
func (t *Trace) Concatenates(move *Move) bool {
	return move.Appends() && t.Holds(move.At.Place) == move.Role && !move.Knows(func(fact *Fact) bool {
		return fact.Mentions(func(v *Value) bool { return v == move.Source }) &&
			fact.Mentions(func(v *Value) bool { return v.IsPath() && t.Covers(v, move.At.Cell) })
	})
}

// Follows reports whether then runs after first for one fragment of call, whatever the fragment is.
func (t *Trace) Follows(first, then Point, call *Call) bool {
	if !first.Reaches(then) {
		return false
	}
	// A helper that returns a flag right after the first may have its caller skip the second.
	for scope := first.Scope; !scope.Contains(then); scope = scope.Parent {
		if scope.Exit != nil && scope.Exit.Kind == flow.Body && scope.Exit.Results() > 1 {
			return false
		}
	}
	return !slices.ContainsFunc(then.FactsBeyond(first), func(fact *Fact) bool {
		// That a slot was found says something if the first write was made for want of it.
		return t.Selective(fact, call) || fact.Exists != nil && Missing(first, fact.Exists)
	})
}

// Missing reports whether the code at p has found that v is absent, empty or false.
func Missing(p Point, v *Value) bool {
	return p.Knows(func(fact *Fact) bool { return fact.Lacks == v || fact.Cond == v && !fact.Holds })
}

// AsksIndex reports whether the code at p has told some of call's indexes from others, and so knows what it is doing.
// A test that every ordinary index passes, such as "if tc.Index < 0 { return }", tells none.
func (t *Trace) AsksIndex(p Point, call *Call) bool {
	isIndex := t.Is(call, Index)
	return p.KnowsSince(call.Value.Root().Born, func(fact *Fact) bool {
		return fact.Mentions(isIndex) && !admitsAll(fact, isIndex)
	})
}

// admitsAll reports whether fact says only that an index is there or in a range that has the first few, or that
// something else is nil.
func admitsAll(fact *Fact, isIndex func(*Value) bool) bool {
	if fact.Exists != nil || fact.Lacks != nil && slices.ContainsFunc(fact.Cond.Args, (*Value).IsNil) {
		return !isIndex(fact.Lacks)
	}
	if !fact.Cond.Compares() {
		return false
	}
	for index := range int64(ordinaryIndexes) {
		var operands [2]constant.Value
		for i, arg := range fact.Cond.Args {
			if operands[i] = arg.Const; isIndex(arg) {
				operands[i] = constant.MakeInt64(index)
			}
			if operands[i] == nil || operands[i].Kind() != constant.Int {
				return false
			}
		}
		if constant.Compare(operands[0], fact.Cond.Op, operands[1]) != fact.Holds {
			return false
		}
	}
	return true
}

// ordinaryIndexes is how many calls a guard must let through to count as a sanity check.
const ordinaryIndexes = 4

// A Comparison is a test of Subject against Other. Each one in the source is listed from both sides.
type Comparison struct {
	Point
	Subject, Other *Value
	Op             token.Token
	Node           ast.Node
}

// Equates reports whether the test is == or !=.
func (c Comparison) Equates() bool { return c.Op == token.EQL || c.Op == token.NEQ }

// Measured returns the value whose length is the Subject, or nil.
func (c Comparison) Measured() *Value {
	if c.Subject.Kind == flow.Length {
		return c.Subject.Base
	}
	return nil
}

// Comparisons returns those that decide a branch inside scope.
func (t *Trace) Comparisons(scope *Scope) []Comparison { return flow.During(t.comparisons, scope) }

// Compares reports whether some comparison inside scope passes test.
func (t *Trace) Compares(scope *Scope, test func(Comparison) bool) bool {
	return slices.ContainsFunc(t.Comparisons(scope), test)
}

// TestsOf reports whether some comparison passes test, in a condition that v goes into.
func (t *Trace) TestsOf(v *Value, test func(Comparison) bool) bool {
	for _, cond := range t.Tests {
		comparisons := flow.Between(t.comparisons, cond.Seq, cond.Seq+1)
		if slices.ContainsFunc(comparisons, test) && slices.Contains(cond.Inputs(), v) {
			return true
		}
	}
	return false
}

var mirrored = map[token.Token]token.Token{
	token.EQL: token.EQL, token.NEQ: token.NEQ,
	token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
}

func (t *Trace) indexTests() {
	t.idle = map[*Value]int{}
	for _, test := range t.Tests {
		for _, v := range test.Inputs() {
			if v.Compares() {
				t.comparisons = append(t.comparisons,
					Comparison{test.Point, v.Args[0], v.Args[1], v.Op, v.Node},
					Comparison{test.Point, v.Args[1], v.Args[0], mirrored[v.Op], v.Node})
			}
		}
	}
	for _, c := range t.comparisons {
		if t.PartOf(c.Subject).Role == Index && c.Op == token.LSS && c.Other.IsZero() {
			t.idle[c.Subject]++
		}
	}
	for _, c := range t.Calls {
		for i := 0; i < len(c.Args) && c.Does == libcall.Logs; i++ {
			for _, input := range c.Args[i].Inputs() {
				t.idle[input]++
			}
		}
	}
}
