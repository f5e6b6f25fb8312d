// Package flow walks a function symbolically, following calls into its package,
// and records what it reads, writes and passes on. It knows nothing of tool calls.
package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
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
	choices map[[maxOptions]*Value]*Value
	aliases map[*Value][]Alias
	changes *changes
	frozen  bool
}

// Freeze ends the trace's growth. From then on no method changes it, so it is safe for concurrent use.
func (t *Trace) Freeze() { t.frozen = true }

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

// Sets reports whether the store replaces what its place held.
func (s *Store) Sets() bool { return s.Op == Set }

// Appends reports whether the store adds text to its place.
func (s *Store) Appends() bool { return s.Op == Append }

// The names under which statements that hand a value on are recorded as calls.
const (
	send = "<-"
	ret  = "return"
)

// A Call hands values to code that was not followed.
type Call struct {
	Point
	Node   ast.Node
	Func   *types.Func // nil for a function value, a method of a missing type, a send and a return
	Name   string
	Does   libcall.Effect
	Recv   *Value
	Args   []*Value
	Result *Value // the first; may be nil
}

// Sends reports whether the call stands for a send statement.
func (c *Call) Sends() bool { return c.Name == send }

// Returns reports whether the call stands for a return from the walked function.
func (c *Call) Returns() bool { return c.Name == ret }

// Operands returns the receiver, if there is one, and the arguments.
func (c *Call) Operands() []*Value {
	if c.Recv == nil {
		return c.Args
	}
	return append([]*Value{c.Recv}, c.Args...)
}

// Between returns the events, which are in order, that happen from one Seq until another.
func Between[T interface{ when() int }](events []T, from, until int) []T {
	find := func(seq int) int {
		i, _ := slices.BinarySearchFunc(events, seq, func(event T, seq int) int { return event.when() - seq })
		return i
	}
	return events[find(from):find(max(from, until))]
}

// During returns the events, which are in order, that happen inside scope.
func During[T interface{ when() int }](events []T, scope *Scope) []T {
	return Between(events, scope.Start.Seq, scope.End)
}

func (p Point) when() int { return p.Seq }
