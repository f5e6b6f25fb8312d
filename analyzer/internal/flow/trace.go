// Package flow walks a function symbolically, following calls into its package,
// and records what it reads, writes and passes on. It knows nothing of tool calls.
package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
)

// A Trace is the record of one function and of the calls that were followed from it.
type Trace struct {
	Scope      *Scope
	Stores     []*Store
	Calls      []*Call
	Loops      []*Scope
	Tests      []Test
	Fields     []*Value
	Subscripts []*Value
	Untyped    []string // the folded names of fields that are assigned in values whose type is missing

	paths   map[pathKey]*Value
	consts  map[string]*Value
	choices map[[maxOptions]int]*Value
	spare   []Value // allocated ahead
	lastID  int
	changes *changes
}

// A Test is the condition of a branch or a loop.
type Test struct {
	Point
	*Value
}

// Op is the way in which a store changes its place.
type Op uint8

// The ways to change a place.
const (
	Set     Op = iota
	Append     // text is added to the end
	Push       // an element is added; the place is the new element
	Spread     // the elements of Value are added
	Step       // a number is incremented
	Delete     // an entry is deleted, or all are
	Clobber    // code out of sight was given the place's address
)

// A Store is one write.
type Store struct {
	Point
	Op    Op
	Place *Value
	Value *Value
	Node  ast.Node // the statement, literal element or call
	Expr  ast.Expr // that gave Value; may be nil
}

// The names under which statements that hand a value on are recorded as calls.
const (
	Send   = "<-"
	Return = "return"
)

// A Call hands values to code that was not followed.
type Call struct {
	Point
	Node   ast.Node
	Func   *types.Func // nil for a function value, a method of a missing type, Send and Return
	Name   string
	Recv   *Value
	Args   []*Value
	Result *Value // the first; may be nil
}

// Package returns the path of the callee's package, or "".
func (c *Call) Package() string {
	if c.Func == nil || c.Func.Pkg() == nil {
		return ""
	}
	return c.Func.Pkg().Path()
}

// Operands returns the receiver, if there is one, and the arguments.
func (c *Call) Operands() []*Value {
	if c.Recv == nil {
		return c.Args
	}
	return append([]*Value{c.Recv}, c.Args...)
}

// During returns the events, which are in order, that happen inside scope.
func During[T interface{ when() int }](events []T, scope *Scope) []T {
	find := func(seq int) int {
		i, _ := slices.BinarySearchFunc(events, seq, func(event T, seq int) int { return cmp.Compare(event.when(), seq) })
		return i
	}
	return events[find(scope.Start.Seq):find(scope.End)]
}

func (p Point) when() int { return p.Seq }
