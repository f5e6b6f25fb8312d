package flow

import (
	"go/ast"
	"go/constant"
	"go/types"
	"iter"
	"slices"
)

// Kind says how a value came to be.
type Kind uint8

// The kinds of value. Conversions and type assertions make no new value.
const (
	Input     Kind = iota // a parameter of the walked function, a global, or anything unknown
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
	Operation             // Name applied to Args
	Choice                // one of Args
	Closure               // a function
)

// A Value is a symbolic value, or the place that holds one: a place whose
// content is unknown stands for that content. Equal paths are the same *Value.
type Value struct {
	Kind  Kind
	Type  types.Type // nil when unknown
	Base  *Value
	Key   *Value
	Args  []*Value
	Name  string     // a field's wire name, an operator, or a callee's name
	Var   *types.Var // the field or variable, if there is one
	Owner types.Type // the struct that declares a field
	Tag   string     // a field's json tag
	Const constant.Value
	Node  ast.Node
	Born  Point
	Loop  *Scope

	Stores   []*Store     // writes to this place
	Homes    []*Store     // writes of this value, or of its address, to other places
	Uses     []Use        // where the source spells this path
	Names    []*types.Var // variables that were declared with this value
	Children []*Value     // paths one step longer

	Read    bool   // the source reads this place
	Pointer *Value // its address, if that was taken

	id      int
	dirty   bool // one of its fields was written
	closure *closure
}

// A Use is one evaluation of an expression.
type Use struct {
	Point
	Node ast.Expr
	Key  *Value // of a subscript; a constant keeps its own Node here
}

// IsPath reports whether v selects a part of v.Base.
func (v *Value) IsPath() bool { return v.Kind == Field || v.Kind == Elem || v.Kind == Deref }

// Root returns the value at which v's path starts.
func (v *Value) Root() *Value {
	for v.IsPath() {
		v = v.Base
	}
	return v
}

// Bare returns v without the pointer operations around it.
func (v *Value) Bare() *Value {
	for v.Kind == Deref || v.Kind == Address {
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
	for step := v.Bare(); step != nil; step = step.Parent() {
		if step == outer {
			return true
		}
	}
	return false
}

// Members returns the fields and elements of v that the walk met, through a pointer too.
func (v *Value) Members() []*Value {
	var members []*Value
	for _, child := range v.Children {
		switch child.Kind {
		case Deref:
			members = append(members, child.Members()...)
		case Field, Elem:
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
	if v.Kind != Const {
		return false
	}
	return v.Const == nil || slices.Contains([]string{`""`, "0", "false"}, v.Const.ExactString())
}

// IsNil reports whether v is the constant nil.
func (v *Value) IsNil() bool { return v.Kind == Const && v.Const == nil }

// Text returns the string that v is, or "" if it is no constant string.
func (v *Value) Text() string {
	if v.Kind == Const && v.Const != nil && v.Const.Kind() == constant.String {
		return constant.StringVal(v.Const)
	}
	return ""
}

// maxInputs bounds the search of one expression, which may share operands exponentially.
const maxInputs = 96

// Inputs returns v and everything that it was computed from, keys of lookups aside.
func (v *Value) Inputs() []*Value {
	found := []*Value{v}
	add := func(input *Value) {
		if len(found) < maxInputs && !slices.Contains(found, input) {
			found = append(found, input)
		}
	}
	for i := 0; i < len(found); i++ {
		switch next := found[i]; next.Kind {
		case Deref, Address, Length, Present:
			add(next.Base)
		case Operation, Choice, Result:
			for _, arg := range next.Args {
				add(arg)
			}
		case Variable:
			// A variable whose address is passed on stands for what it was given.
			if i > 0 && len(next.Stores) == 1 {
				add(next.Stores[0].Value)
			}
		case Elem:
			if next.Base.Kind == Object {
				for _, item := range next.Base.Items() {
					add(item.Value)
				}
			}
		}
	}
	return found
}

// Items returns the writes of elements to the map or slice v, and to those assigned to it.
func (v *Value) Items() []*Store {
	var items []*Store
	lists := []*Value{v}
	for i := 0; i < len(lists) && i < maxOptions; i++ {
		for _, member := range lists[i].Members() {
			if member.Kind == Elem {
				items = append(items, member.Stores...)
			}
		}
		for _, store := range lists[i].Stores {
			if store.Op == Set && !slices.Contains(lists, store.Value) {
				lists = append(lists, store.Value.Options()...)
			}
		}
	}
	return items
}
