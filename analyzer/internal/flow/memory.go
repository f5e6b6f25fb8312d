package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// Load returns what place holds at a point. Where that is unknown, because it
// was there before the walk or changes with each pass of a loop, it is place itself.
func (t *Trace) Load(place *Value, at Point) *Value {
	if place.Kind == Choice {
		return t.each(place, func(option *Value) *Value { return t.Load(option, at) })
	}
	holder := place
	for holder.Kind == Field {
		holder = holder.Base
	}
	// Elements keep their path, which says where they are filed.
	if holder.Kind == Elem || place.isFilledInPlace() {
		return place
	}
	var options []*Value
	known := holder.Born
	since, clobbered := at.Seq, false
	add := func(held *Value, from Point) {
		// Code out of sight may fill what is empty, but is not taken to replace what came from outside.
		if clobbered && !fromOutside(held) {
			held = place
		}
		options = append(options, t.carried(place, holder, held, from, at))
	}
	for range maxLookBack {
		store, target := lastStore(place, since)
		if store == nil {
			initial := place
			if holder.Kind == Object && place != holder {
				initial = zero(place)
			}
			add(initial, holder.Born)
			return t.choice(options...)
		}
		since = store.Seq
		reaches, dominates := store.order(at, known)
		if clobbered = clobbered || reaches && store.Op == Clobber; !reaches || store.Op == Clobber {
			continue
		}
		add(t.written(store, target, place), store.Point)
		if dominates && store.Place == target || len(options) == 1 && isNextChunk(store, at) {
			return t.choice(options...)
		}
	}
	return place
}

// isFilledInPlace reports whether v is a struct or a text buffer whose content no single write gave it.
func (v *Value) isFilledInPlace() bool {
	return v.dirty && !gotype.IsContainer(v.Type) || v.Kind == Object && gotype.IsBuilder(v.Type)
}

// isNextChunk reports whether store is how a method such as Next leaves what it decoded for its caller,
// who looks only if there was something to decode.
func isNextChunk(store *Store, at Point) bool {
	v := store.Value.Bare()
	if len(v.Stores) > 0 {
		v = v.Stores[len(v.Stores)-1].Value
	}
	method := store.Scope.Function()
	if store.Op != Set || store.Place.Kind != Field || method.Kind != Body || method.Contains(at) {
		return false
	}
	return v.Root().Kind == Result && gotype.StructOf(v.Type) != nil
}

// lastStore returns the latest write before seq to place or to a struct around it.
func lastStore(place *Value, seq int) (last *Store, target *Value) {
	for outer := place; ; outer = outer.Base {
		n, _ := slices.BinarySearchFunc(outer.Stores, seq, func(s *Store, seq int) int { return s.Seq - seq })
		if n > 0 && (last == nil || outer.Stores[n-1].Seq > last.Seq) {
			last, target = outer.Stores[n-1], outer
		}
		if outer.Kind != Field {
			return last, target
		}
	}
}

// written returns what store, a write to target, put in place.
func (t *Trace) written(store *Store, target, place *Value) *Value {
	if store.Op != Set {
		return place
	}
	held := store.Value
	if target != place {
		if held.Kind == Const {
			return zero(place)
		}
		held = t.Load(t.Rebase(place, target, held), store.Point)
	}
	// A new map or slice goes by the name of the place that holds it.
	isNew := held.Kind == Object && !held.dirty && target == place && held.StoredBy[0] == store
	if gotype.IsContainer(place.Type) && (held.IsNil() || isNew) {
		return place
	}
	return held
}

// zero returns the zero value of place's type, or place if that has parts.
func zero(place *Value) *Value {
	var zero constant.Value
	switch {
	case gotype.IsBasic(place.Type, types.IsString):
		zero = constant.MakeString("")
	case gotype.IsBasic(place.Type, types.IsNumeric):
		zero = constant.MakeInt64(0)
	case gotype.IsBasic(place.Type, types.IsBoolean):
		zero = constant.MakeBool(false)
	case !gotype.Is[*types.Pointer](place.Type) && !gotype.Is[*types.Interface](place.Type):
		return place
	}
	return &Value{Kind: Const, Const: zero, Type: place.Type}
}

// carried returns held, which place was given at from, unless a loop entered since may change it.
func (t *Trace) carried(place, holder, held *Value, from, at Point) *Value {
	// A list that is appended to in a loop stays the list that it was.
	isList := holder.Kind == Variable && gotype.IsContainer(place.Type) && !gotype.IsBytes(place.Type)
	if held == place || isList && fromOutside(held) {
		return held
	}
	for loop := at.Scope.Repeater(); loop != nil && !loop.Contains(from); loop = loop.Parent.Repeater() {
		if holder.Var != nil && t.changes.within(holder.Var, loop.Node) {
			return place
		}
		if holder.Kind == Variable && !t.changes.indirect[holder.Var] {
			continue
		}
		// Anything may write here. What came from outside is no less known for that.
		if !fromOutside(held) {
			return place
		}
	}
	return held
}

func fromOutside(v *Value) bool {
	return v.IsPath() || v.Is(Result, Input, Unknown, Closure, Variable)
}

// store records a write.
func (w *walker) store(op Op, place, value *Value, node ast.Node, expr ast.Expr) {
	if op == Set && place == value {
		// A list keeps its identity. Text that is assigned to its own place may be an earlier content of it.
		if op = Clobber; !gotype.IsString(place.Type) {
			return
		}
	}
	store := &Store{Point: w.now(), Op: op, Place: place, Value: value, Node: node, Expr: expr}
	w.Stores = append(w.Stores, store)
	for _, target := range place.Options() {
		target.Stores = append(target.Stores, store)
		for outer := target; outer.Kind == Field && op != Clobber; outer = outer.Base {
			outer.Base.dirty = true
		}
	}
	if op != Set && op != Push && op != Spread {
		return
	}
	for _, v := range value.Options() {
		if v.Kind == Address {
			v = v.Base
		}
		if v.Kind != Const {
			v.StoredBy = append(v.StoredBy, store)
		}
	}
}

// assign records place = value, seeing a = a + b for what it is.
func (w *walker) assign(place, value *Value, node ast.Node, expr ast.Expr) {
	if value.Op == token.ADD && len(value.Args) == 2 {
		if old := value.Args[0]; old == place || old == w.Load(place, w.now()) {
			w.extend(place, value.Args[1], value.Type, node, expr)
			return
		}
	}
	w.store(Set, place, value, node, expr)
}

// extend records place += value.
func (w *walker) extend(place, value *Value, typ types.Type, node ast.Node, expr ast.Expr) {
	op := Append
	if gotype.IsBasic(typ, types.IsNumeric) {
		op = Step
	}
	w.store(op, place, value, node, expr)
}
