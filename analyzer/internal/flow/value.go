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

// Kind says how a value came to be.
type Kind uint8

// The kinds of value. Conversions and type assertions make no new value.
const (
	Unknown   Kind = iota // a limit was reached; if it has Args, it is one of those
	Input                 // a parameter of the walked function or a global
	Variable              // a local variable
	Object                // a literal, or what make and new return
	Result                // what a call that was not followed returned, decoded or received
	Field                 // Base.Name, also of a generic map or a gjson document
	Elem                  // Base[Key]
	Deref                 // *Base
	Address               // &Base
	Const                 // a constant or a zero value
	Position              // the key or counter of Loop
	Length                // len(Base)
	Present               // the ok of a lookup or an assertion that gave Base
	Operation             // Op, or a function that Does something, applied to Args
	Choice                // one of Args
	Closure               // a function
)

// A Value is a symbolic value, or the place that holds one: a place whose
// content is unknown stands for that content. Equal paths are the same *Value.
type Value struct {
	Kind  Kind
	Does  libcall.Effect // of the function that gave a Result or an Operation
	Op    token.Token    // COLON for a slice expression, ARROW for a Result that was received
	Type  types.Type     // nil when unknown
	Base  *Value
	Key   *Value
	Args  []*Value
	Name  string     // a field's folded wire name, or a callee's name
	Var   *types.Var // the field or variable, if there is one
	Owner types.Type // the struct that declares a field
	Tag   string     // a field's json tag
	Const constant.Value
	Node  ast.Node
	Born  Point
	Loop  *Scope

	Stores   []*Store     // writes to this place
	StoredBy []*Store     // writes of this value, or of its address, to other places
	Uses     []Use        // where the source spells this path
	Names    []*types.Var // variables that were declared with this value
	Pointer  *Value       // its address, if that was taken

	children []*Value // paths one step longer
	dirty    bool     // one of its fields was written
	verdict  verdict
	closure  *closure
}

// A Use is one evaluation of an expression.
type Use struct {
	Point
	Node ast.Expr
	Key  *Value // of a subscript; a constant keeps its own Node here
}

// Is reports whether v is of one of the kinds. It may be nil.
func (v *Value) Is(kinds ...Kind) bool { return v != nil && slices.Contains(kinds, v.Kind) }

// IsPath reports whether v selects a part of v.Base.
func (v *Value) IsPath() bool { return v.Is(Field, Elem, Deref) }

// IsVariable reports whether v is a local variable.
func (v *Value) IsVariable() bool { return v.Kind == Variable }

// IsField reports whether v is a field, or an entry under a constant key.
func (v *Value) IsField() bool { return v.Kind == Field }

// IsLocal reports whether v's path starts at something that the walked code made.
func (v *Value) IsLocal() bool { return v.Root().Is(Object, Variable) }

// Root returns the value at which v's path starts.
func (v *Value) Root() *Value {
	for v.IsPath() {
		v = v.Base
	}
	return v
}

// Bare returns v without the pointer operations around it.
func (v *Value) Bare() *Value {
	for v.Is(Deref, Address) {
		v = v.Base
	}
	return v
}

// Parent returns what v is a field or an element of, or nil.
func (v *Value) Parent() *Value {
	if v = v.Bare(); v.IsPath() {
		return v.Base.Bare()
	}
	return nil
}

// Path yields v and each of its parents, ending with its root.
func (v *Value) Path() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for step := v.Bare(); step != nil && yield(step); {
			step = step.Parent()
		}
	}
}

// Within reports whether v is outer or a part of it.
func (v *Value) Within(outer *Value) bool {
	for step := range v.Path() {
		if step == outer {
			return true
		}
	}
	return false
}

// Members returns the fields and elements of v that the walk met, through a pointer too.
func (v *Value) Members() []*Value {
	var members []*Value
	for _, child := range v.children {
		if child.Kind == Deref {
			members = append(members, child.Members()...)
		} else {
			members = append(members, child)
		}
	}
	return members
}

// Options returns the values that v may be.
func (v *Value) Options() []*Value {
	if v.Kind == Choice {
		return v.Args
	}
	return []*Value{v}
}

// IsZero reports whether v is nil, empty, false or 0.
func (v *Value) IsZero() bool {
	return v.IsNil() || v.Kind == Const && slices.Contains([]string{`""`, "0", "false"}, v.Const.ExactString())
}

// IsNil reports whether v is the constant nil.
func (v *Value) IsNil() bool { return v.Kind == Const && v.Const == nil }

// Text returns the string that v is, or "" if it is no constant string.
func (v *Value) Text() string {
	if v.Const != nil && v.Const.Kind() == constant.String {
		return constant.StringVal(v.Const)
	}
	return ""
}

// Compares reports whether v is a comparison of its two Args.
func (v *Value) Compares() bool { return v.Op.Precedence() == token.EQL.Precedence() }

func (v *Value) isEmptyStruct() bool {
	return v.Kind == Object && gotype.Is[*types.Struct](v.Type) && !v.dirty && len(v.Stores) == 0
}

// Inputs returns v and everything that it was computed from, keys of lookups aside.
func (v *Value) Inputs() []*Value { return v.inputsSince(Point{}) }

// inputsSince is like Inputs, but does not look into the results of calls that were made before since.
func (v *Value) inputsSince(since Point) []*Value {
	found := append(make([]*Value, 0, 4), v)
	for i := 0; i < len(found); i++ {
		if found[i].Kind == Result && found[i].Born.Seq < since.Seq {
			continue
		}
		for _, input := range found[i].operands(i > 0) {
			if len(found) == maxInputs {
				return append(found, &Value{Kind: Unknown})
			}
			if !slices.Contains(found, input) {
				found = append(found, input)
			}
		}
	}
	return found
}

// MayUse reports whether v was computed from a value that passes test, or from something unknown.
func (v *Value) MayUse(test func(*Value) bool) bool { return mayPass(v.Inputs(), test) }

// MayUseSince is like MayUse, for values that came to be after since.
func (v *Value) MayUseSince(since Point, test func(*Value) bool) bool {
	return mayPass(v.inputsSince(since), test)
}

func mayPass(values []*Value, test func(*Value) bool) bool {
	return slices.ContainsFunc(values, func(v *Value) bool { return v.Kind == Unknown && len(v.Args) == 0 || test(v) })
}

func (v *Value) operands(inner bool) (operands []*Value) {
	switch {
	case v.Is(Deref, Address, Length, Present):
		return []*Value{v.Base}
	case v.Is(Operation, Choice, Result, Unknown):
		return v.Args
	case v.Kind == Variable && inner && len(v.Stores) == 1:
		// A variable whose address is passed on stands for what it was given.
		return []*Value{v.Stores[0].Value}
	case v.Kind == Elem && v.Base.Kind == Object:
		for _, item := range v.Base.Items() {
			operands = append(operands, item.Value)
		}
	}
	return operands
}

// Items returns the writes of elements to the map or slice v, and to those assigned to it.
func (v *Value) Items() []*Store {
	var items []*Store
	lists := []*Value{v}
	for i := 0; i < len(lists); i++ {
		for _, member := range lists[i].Members() {
			if member.Kind == Elem {
				items = append(items, member.Stores...)
			}
		}
		for _, store := range lists[i].Stores {
			for _, list := range store.Value.Options() {
				if store.Op == Set && !slices.Contains(lists, list) {
					lists = append(lists, list)
				}
			}
		}
	}
	return items
}
