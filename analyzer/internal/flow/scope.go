package flow

import (
	"go/ast"
	"math"
)

// ScopeKind says how often a scope runs.
type ScopeKind uint8

// The kinds of scope.
const (
	Body     ScopeKind = iota // a function, followed from its call
	Fork                      // an if, a switch or a select
	Branch                    // one arm of a Fork
	Loop                      // a for statement
	Callback                  // a function that code out of sight calls any number of times
	Spawn                     // a go statement, or a call that starts a goroutine
)

// A Scope is a stretch of the walk. Scopes nest, across calls too.
type Scope struct {
	Kind   ScopeKind
	Parent *Scope
	Node   ast.Node
	Start  Point
	End    int

	Exit   *Scope // the outer scope that this one leaves when it ends, if it jumps
	Breaks bool   // that jump is no continue

	Over     *Value  // what a loop ranges over, or the bound that it counts to
	Position *Value  // a loop's key or counter
	Again    []Point // where a loop goes round

	Call    *ast.CallExpr // that entered a Body
	Args    []*Value      // of Call
	results [][]*Value
	jumped  int // when something first jumped out of it
	label   string
}

const open = math.MaxInt

// A Point is a moment of the walk, with what is known to hold there.
type Point struct {
	Scope *Scope
	Seq   int
	facts *Fact
}

// Contains reports whether p lies inside s.
func (s *Scope) Contains(p Point) bool { return s.Start.Seq <= p.Seq && p.Seq < s.End }

// Repeats reports whether s may run many times.
func (s *Scope) Repeats() bool { return s.Kind == Loop || s.Kind == Callback }

// Repeater returns the innermost scope at or around s that repeats, or nil.
func (s *Scope) Repeater() *Scope {
	for s != nil && !s.Repeats() {
		s = s.Parent
	}
	return s
}

// Reaches reports whether one pass through the loops around both can run p and then q.
func (p Point) Reaches(q Point) bool {
	reaches, _ := p.order(q, Point{})
	return reaches
}

// MayFollow reports whether p may run after q, in the same pass of the loops around both or in a later one.
func (p Point) MayFollow(q Point) bool {
	for loop := p.Scope.Repeater(); loop != nil; loop = loop.Parent.Repeater() {
		if loop.Contains(q) {
			return true
		}
	}
	return q.Reaches(p)
}

// Dominates reports whether p has run whenever q runs.
func (p Point) Dominates(q Point) bool {
	_, dominates := p.order(q, Point{})
	return dominates
}

// order relates p to q, taking for granted that the scopes around known were entered.
func (p Point) order(q, known Point) (reaches, dominates bool) {
	if p.Seq >= q.Seq {
		return false, false
	}
	dominates = true
	for s := p.Scope; s != nil && !s.Contains(q) && !s.Contains(known); s = s.Parent {
		if s.Exit != nil && s.Exit.Contains(q) || s.Kind == Branch && s.Parent.Contains(q) {
			return false, false
		}
		if s.Kind == Branch || s.Repeats() || s.jumped < p.Seq {
			dominates = false
		}
	}
	return true, dominates
}

// Leaves reports whether the code at p goes on to leave loop for good.
func (p Point) Leaves(loop *Scope) bool {
	for s := p.Scope; s != nil && s != loop.Parent; s = s.Parent {
		if s.Exit != nil && s.Exit.Contains(loop.Start) && (s.Exit != loop || s.Breaks) {
			return true
		}
	}
	return false
}

// Concurrent reports whether the code at p runs on a goroutine that was started inside outer.
func (p Point) Concurrent(outer *Scope) bool {
	for s := p.Scope; s != nil && s != outer; s = s.Parent {
		if s.Kind == Spawn {
			return true
		}
	}
	return false
}

// Function returns the innermost scope at or around s that is a function's.
func (s *Scope) Function() *Scope {
	for s.Kind != Body && s.Kind != Callback {
		s = s.Parent
	}
	return s
}

// Results returns the number of values that a function returns.
func (s *Scope) Results() int { return len(s.results) }

// SeenFrom returns node, which runs at p, or the call by which the function around outer came to it.
func (p Point) SeenFrom(outer *Scope, node ast.Node) ast.Node {
	for s := p.Scope; s != nil && s != outer; s = s.Parent {
		if _, declared := s.Node.(*ast.FuncDecl); declared && s.Call != nil {
			node = s.Call
		}
	}
	return node
}

// Walks returns what the loop ranges over, or the collection to whose length it counts.
func (s *Scope) Walks() *Value {
	if s.Over.Kind == Length {
		return s.Over.Base
	}
	return s.Over
}
