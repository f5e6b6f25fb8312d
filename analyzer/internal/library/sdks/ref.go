package sdks

import (
	"go/token"
	"go/types"
	"reflect"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

// A ref is a variable in the machine, with its type. It lets a model read as the SDK's own code does.
type ref struct {
	m    *interp.Machine
	t    types.Type
	cell *interp.Value
}

func hold(m *interp.Machine, t types.Type, v interp.Value) ref {
	return ref{m, t, new(interp.Copy(v))}
}

func fresh(m *interp.Machine, t types.Type) ref { return ref{m, t, new(m.Zero(t))} }

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func (r ref) get() interp.Value     { return interp.Copy(*r.cell) }
func (r ref) set(v interp.Value)    { r.m.Store(r.cell, v) }
func (r ref) settled() interp.Value { return jsonmodel.Settled(r.m, *r.cell, r.t) }
func (r ref) text() string          { return r.m.Text(r.settled()) }
func (r ref) number() int64         { return r.m.Plain(*r.cell).(int64) }
func (r ref) isNil() bool           { return interp.IsNil(r.settled()) }
func (r ref) isZero() bool          { return jsonmodel.IsZero(r.m, *r.cell, r.t) }
func (r ref) length() int           { return r.m.Len(r.settled()) }

// target returns what r points to, or r if it is no pointer. A nil pointer faults.
func (r ref) target() ref {
	if is[*types.Pointer](r.t) {
		return ref{r.m, interp.Elem(r.t), r.m.Cell(*r.cell)}
	}
	return r
}

// made is target, but gives a nil pointer something to point to.
func (r ref) made() ref {
	if is[*types.Pointer](r.t) && r.isNil() {
		*r.cell = new(r.m.Zero(interp.Elem(r.t)))
	}
	return r.target()
}

// held returns the value in an interface that is not nil.
func (r ref) held() ref {
	held := r.m.Plain(*r.cell).(interp.Iface)
	return ref{r.m, held.Type, &held.Value}
}

// A member is a field of a struct in the machine.
type member struct {
	ref
	*types.Var
	tag reflect.StructTag
}

func (r ref) members() []member {
	r = r.target()
	declared, fields := r.t.Underlying().(*types.Struct), r.m.Fields(r.cell)
	r.m.Spend(int64(len(fields) / 8))
	members := make([]member, len(fields))
	for i := range members {
		v := declared.Field(i)
		members[i] = member{ref{r.m, v.Type(), &fields[i]}, v, reflect.StructTag(declared.Tag(i))}
	}
	return members
}

// find returns a field, which may be promoted from an embedded struct.
func (r ref) find(name string) (ref, bool) {
	declared, ok := gotype.Pointee(r.t).Underlying().(*types.Struct)
	if !ok {
		return r, false
	}
	if i := interp.FieldIndex(declared, name); i >= 0 {
		return ref{r.m, declared.Field(i).Type(), &r.m.Fields(r.target().cell)[i]}, true
	}
	for v := range declared.Fields() {
		if v.Embedded() && is[*types.Struct](v.Type()) {
			if field, ok := r.at(v.Name()).find(name); ok {
				return field, true
			}
		}
	}
	return r, false
}

// at follows a path of fields, and refuses if this version lacks one.
func (r ref) at(path ...string) ref {
	for _, name := range path {
		field, ok := r.find(name)
		if !ok {
			r.m.Refuse("a version of %s with no field %s", r.t, name)
		}
		r = field
	}
	return r
}

// like returns the exported field whose name has the same words.
func (r ref) like(name string) (ref, bool) {
	if is[*types.Struct](gotype.Pointee(r.t)) {
		for _, field := range r.members() {
			if field.Exported() && sameWords(field.Name(), name) {
				return field.ref, true
			}
		}
	}
	return r, false
}

// take copies those of the named fields that both structs have.
func (r ref) take(from ref, names ...string) {
	for _, name := range names {
		source, inSource := from.find(name)
		if target, inTarget := r.find(name); inSource && inTarget {
			target.set(source.get())
		}
	}
}

func (r ref) elements() []ref {
	slice := r.settled().(interp.Slice)
	r.m.Spend(int64(len(slice)))
	elements := make([]ref, len(slice))
	for i := range slice {
		elements[i] = ref{r.m, interp.Elem(r.t), &slice[i]}
	}
	return elements
}

func (r ref) index(i int64) ref {
	slice := r.settled().(interp.Slice)
	if i < 0 || i >= int64(len(slice)) {
		r.m.Fault("index out of range [%d] with length %d", i, len(slice))
	}
	return ref{r.m, interp.Elem(r.t), &slice[i]}
}

// push appends a zero element to a slice, and returns it.
func (r ref) push() ref {
	elem := interp.Elem(r.t)
	*r.cell = r.m.Append(elem, r.settled(), interp.Slice{r.m.Zero(elem)})
	return r.index(int64(r.length() - 1))
}

// join appends text to a string.
func (r ref) join(text string) {
	if text != "" {
		r.set(r.m.Operate(token.ADD, r.text(), text, r.t))
	}
}

// decode does what json.Unmarshal does.
func (r ref) decode(text string) error {
	return jsonmodel.Unmarshal(r.m, text, r.t, r.cell, jsonmodel.Options{})
}

// decodeFields is decode without the type's own UnmarshalJSON.
func (r ref) decodeFields(text string) error {
	return jsonmodel.Unmarshal(r.m, text, r.t, r.cell, jsonmodel.Options{ByFields: true})
}

// built returns the state that a model keeps in a field of the receiver, or nil if the World made the receiver.
func built[T any](c call, field string) *T {
	if jsonmodel.IsOpen(c.Args[0]) || c.arg(0).isNil() || jsonmodel.IsOpen(*c.Cell(c.Args[0])) {
		return nil
	}
	cell, _ := c.arg(0).find(field)
	state, _ := (*cell.cell).(*T)
	return state
}

// ifBuilt returns a model that leaves the call to the World unless a model made its receiver.
func ifBuilt[T any](field string, method func(*T, call) interp.Value) model {
	return func(c call) interp.Value {
		if state := built[T](c, field); state != nil {
			return method(state, c)
		}
		return c.Unmodelled()
	}
}
