package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// A Kind is a way to use a value x.
type Kind uint8

// The kinds of use.
const (
	Unknown     Kind = iota // any other, such as a send, or a use by another package
	Copied                  // y = x, f(x), T{Y: x} or return x, where the copy is in sight
	Written                 // x = Other, x += Other or x++; Other is nil for a zero or unseen value
	Subscripted             // x[Other]
	Key                     // Other[x] or delete(Other, x)
	Bound                   // Other[x:], or make(T, x)
	Sliced                  // x[i:j]
	Deleted                 // delete(x, Other) or clear(x)
	Measured                // len(x)
	Ranged                  // range x, or maps.Keys(x)
	Compared                // x < Other, or switch x
	Computed                // x + Other
	Selected                // x.Name
	Sorted                  // sort.Ints(x)
	Logged                  // log.Print(x)
	Encoded                 // json.Marshal(x)
	Decoded                 // json.Unmarshal(data, x)
	Passed                  // f(x), for any other f out of sight
)

// A Use is one thing that the package does with a value.
type Use struct {
	Kind  Kind
	Expr  ast.Expr   // gives the value; nil for a use out of sight
	In    ast.Node   // the expression or statement that uses it
	Other ast.Expr   // see Kind; may be nil
	To    *types.Var // that takes a copy
	Depth int        // how many lists or maps lie between Expr and the value
}

// Account is the test that every fix must pass: it spoils the fix unless understood accepts each
// use of what the fix changes. So a use that no one thought of withholds the fix.
func (f *Fix) Account(uses iter.Seq[Use], understood func(Use) bool) bool {
	for use := range uses {
		if f.spoiled || !understood(use) {
			return f.Require(false)
		}
	}
	return !f.spoiled
}

// Is reports whether the use is of one of the kinds.
func (u Use) Is(kinds ...Kind) bool { return slices.Contains(kinds, u.Kind) }

// Pos returns where the use is, or no position if that is out of sight.
func (u Use) Pos() token.Pos {
	if u.Expr == nil {
		return token.NoPos
	}
	return u.Expr.Pos()
}

// Starts reports whether the use gives the place its zero value, or an empty one.
func (e *Editor) Starts(use Use) bool {
	if _, declared := use.In.(*ast.ValueSpec); use.Other == nil {
		return use.Kind == Written && declared
	}
	return use.Kind == Written && e.IsEmpty(use.Other)
}

// TestsNil reports whether the use compares the value with nil.
func (e *Editor) TestsNil(use Use) bool {
	return use.Kind == Compared && e.Info.Types[use.Other].IsNil()
}

// UseOf tells what the code right around expr does with it. A copy is Copied even if it goes out of sight.
func (e *Editor) UseOf(expr ast.Expr) Use {
	for expr != nil && e.wrapped(e.Parent(expr)) == expr {
		expr = e.Parent(expr).(ast.Expr)
	}
	use := Use{Expr: expr, In: e.Parent(expr)}
	switch in := use.In.(type) {
	case *ast.AssignStmt, *ast.ValueSpec:
		use.Kind, use.Other = e.assignmentUse(in, expr)
	case *ast.IncDecStmt:
		use.Kind = Written
	case *ast.KeyValueExpr:
		use.Kind, use.Other = e.elementUse(in, expr)
	case *ast.CompositeLit, *ast.ReturnStmt:
		use.Kind = Copied
	case *ast.IndexExpr:
		use.Kind, use.Other = Subscripted, in.Index
		if expr == in.Index {
			use.Kind, use.Other = Key, in.X
		}
	case *ast.SliceExpr:
		if use.Kind = Sliced; expr != in.X {
			use.Kind, use.Other = Bound, in.X
		}
	case *ast.RangeStmt:
		if use.Kind = Ranged; expr != in.X {
			use.Kind = Written
		}
	case *ast.BinaryExpr:
		if use.Kind, use.Other = Computed, in.X; expr == in.X {
			use.Other = in.Y
		}
		if in.Op.Precedence() == token.EQL.Precedence() {
			use.Kind = Compared
		}
	case *ast.SwitchStmt, *ast.CaseClause:
		use.Kind = Compared
	case *ast.SelectorExpr:
		use.Kind = Selected
	case *ast.CallExpr:
		use.Kind, use.Other = e.argumentUse(in, expr)
	}
	return use
}

func (e *Editor) assignmentUse(assignment ast.Node, expr ast.Expr) (Kind, ast.Expr) {
	targets, _ := sides(assignment)
	if len(targets) > 0 && expr.End() <= targets[len(targets)-1].End() {
		return Written, e.assigned(expr)
	}
	if Adds(assignment) {
		return Computed, targets[0]
	}
	return Copied, nil
}

func (e *Editor) elementUse(element *ast.KeyValueExpr, expr ast.Expr) (Kind, ast.Expr) {
	literal, _ := e.Parent(element).(*ast.CompositeLit)
	switch {
	case expr == element.Value:
		return Copied, nil
	case literal != nil && Fields(e.Info.TypeOf(literal)) != nil:
		return Written, element.Value
	}
	return Unknown, nil
}

func (e *Editor) argumentUse(call *ast.CallExpr, expr ast.Expr) (Kind, ast.Expr) {
	if expr == call.Fun {
		return Unknown, nil
	}
	first, last := call.Args[0], call.Args[len(call.Args)-1]
	switch name := e.Name(call); {
	case name == libcall.Len || name == libcall.Cap:
		return Measured, nil
	case name == libcall.Make:
		return Bound, nil
	case name == libcall.Clear:
		return Deleted, nil
	case name == libcall.Delete && expr == first:
		return Deleted, last
	case name == libcall.Delete:
		return Key, first
	case name == libcall.MapKeys:
		return Ranged, nil
	case name == libcall.Min || name == libcall.Max:
		return Computed, nil
	}
	kind := e.libraryUse(call)
	switch {
	case kind == Compared && expr == first:
		return kind, last
	case kind == Compared:
		return kind, first
	case kind != Logged && (e.Name(call) == libcall.Append || e.Callee(call) != nil):
		return Copied, nil
	}
	return kind, nil
}
