package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// A Move is a write of a part of a call.
type Move struct {
	*flow.Store
	Part  Part
	Exact bool // the value is the part itself, or empty
	Kept  bool // it lands in stream state, at At
	At    Location
}

// IsJoin reports whether the move adds a piece of arguments to stream state.
func (m *Move) IsJoin() bool { return m.Kept && m.Op == flow.Append && Piece(m.Part, m.Point) }

// IsNew reports whether the move fills a slot that was made for this fragment.
func (m *Move) IsNew() bool {
	remade := slices.ContainsFunc(m.Part.Call.Moves, func(join *Move) bool {
		return join.Op == flow.Append && join.Expr == nil && join.At.Filed == m.At.Filed
	})
	return m.At.Filed != nil && !remade && !slices.ContainsFunc(m.Place.Options(), func(place *flow.Value) bool {
		root := place.Root()
		if root.Kind == flow.Variable && len(root.Stores) > 0 {
			root = root.Stores[0].Value.Options()[0].Bare()
		}
		return root.Kind != flow.Object && !m.Part.Call.Value.Within(root) && !root.Within(m.Part.Call.Value)
	})
}

func (t *Trace) findMoves() {
	for _, store := range t.Stores {
		if _, inLiteral := store.Node.(*ast.KeyValueExpr); !inLiteral && store.Place.Kind == flow.Field && store.Place.Var != nil {
			t.Model.assigned[store.Place.Var] = true
		}
		if store.Op == flow.Step || store.Op == flow.Delete || store.Op == flow.Clobber || store.Value.Kind == flow.Const {
			continue
		}
		parts := append(t.Carried(store.Value, store.Point), t.copied(store)...)
		if len(parts) == 0 {
			continue
		}
		exact := t.Exactly(store.Value)
		// A list of pieces is a buffer that is joined later.
		if store.Op == flow.Push && exact.Role == Args && store.Place.Kind == flow.Elem && flow.IsBasic(store.Place.Type, types.IsString) {
			store = &flow.Store{Point: store.Point, Op: flow.Append, Place: store.Place.Base, Value: store.Value, Node: store.Node, Expr: store.Expr}
		}
		for _, part := range parts {
			move := &Move{Store: store, Part: part, Exact: part == exact || part.Role == Copy}
			move.At, move.Kept = t.Locate(store.Place, part.Call)
			// A new slot that is made of the old one's text and the piece extends that text.
			if sum := store.Value; move.Kept && store.Op == flow.Set && sum.Kind == flow.Operation && sum.Name == "+" && sum.Args[0] == move.At.Place &&
				store.Place.Root().Kind == flow.Object {
				move.Store = &flow.Store{Point: store.Point, Op: flow.Append, Place: store.Place, Value: sum.Args[1], Node: store.Node}
				move.Exact = t.Exactly(sum.Args[1]) == part
			}
			t.Moves = append(t.Moves, move)
			part.Call.Moves = append(part.Call.Moves, move)
		}
	}
	for _, move := range t.Moves {
		// Only a piece is worth adding to a slot.
		call := move.Part.Call
		if move.Kept && move.Op == flow.Append && move.Exact && move.Part.Role == Args && call.Dialect == Chat &&
			(call.Streamed || move.At.Slot != nil && call.Value.Root().Kind == flow.Input && under(call.Value, "message", "messages") == nil) {
			call.Streamed, call.Fragment = true, true
		}
	}
	for _, move := range t.Moves {
		t.noteState(move)
	}
	for _, move := range t.Moves {
		if move.IsJoin() && move.Exact && !t.mixed(move) {
			t.joins = append(t.joins, move)
		}
	}
}

// copied returns the calls that store copies whole.
func (t *Trace) copied(store *flow.Store) []Part {
	var parts []Part
	for _, v := range store.Value.Options() {
		if store.Op == flow.Spread {
			v = t.End(v)
		}
		if v = v.Bare(); v.Kind == flow.Object || v.Kind == flow.Variable || v.Type == nil && v.Kind != flow.Elem || flow.IsBasic(v.Type, types.IsConstType) {
			continue
		}
		if call := t.CallAt(v, nil); call != nil && call.Dialect != Blocks && call.Dialect != Items {
			parts = append(parts, Part{Copy, call, v})
		}
	}
	return parts
}

// noteState records what the place that move writes is for.
func (t *Trace) noteState(move *Move) {
	role := move.Part.Role
	if !move.Kept || !move.Part.Call.Streamed {
		return
	}
	if table := move.At.Table(); move.FillsSlot() && t.tableName(table) != nil {
		t.Model.tables[t.tableName(table)] = append(t.Model.tables[t.tableName(table)], move)
	} else if move.FillsSlot() {
		t.fillers[CellOf(table)] = append(t.fillers[CellOf(table)], move)
	}
	if !move.Exact || role == Copy || Opening(move.Part, move.Point) && role == Args {
		return
	}
	holder := move.At.Place.Bare()
	if holder.Kind == flow.Elem {
		holder = holder.Base
	}
	if holder.Kind == flow.Field && holder.Var != nil {
		note(t.Model.holds, holder.Var, role)
	} else {
		note(t.holds, holder, role)
	}
}

// FillsSlot reports whether the move brings a streamed call's name or arguments to a slot of a table.
func (m *Move) FillsSlot() bool {
	// Any callback may be called many times; that alone makes no stream.
	call := m.Part.Call
	streamed := call.Fragment || call.Streamed && (call.Dialect != Chat || call.Value.Root().Kind == flow.Result)
	return m.Kept && m.At.Slot != nil && streamed && (m.Part.Role == Args || m.Part.Role == Copy || m.Part.Role == Name && call.Fragment && m.At.Slot.Key.Kind != flow.Length)
}

// note remembers the one role that a place holds; a place that is given several holds Copy.
func note[K comparable](holds map[K]Role, key K, role Role) {
	if held, ok := holds[key]; ok && held != role {
		role = Copy
	}
	holds[key] = role
}

// Holds returns the part that the stream state at v was given, or None.
func (t *Trace) Holds(v *flow.Value) Role {
	if v = v.Bare(); v.Kind == flow.Elem {
		v = v.Base
	}
	if v.Kind == flow.Field && v.Var != nil {
		return t.Model.holds[v.Var]
	}
	return t.holds[v]
}

// Joins returns the moves that add pieces of arguments to a call in stream state.
// A buffer that also takes names or text is a transcript or a token count.
func (t *Trace) Joins() []*Move { return t.joins }

func (t *Trace) mixed(join *Move) bool {
	if t.Holds(join.At.Place) == Copy {
		return true
	}
	stores := join.At.Place.Stores
	return join.At.Slot == nil && slices.ContainsFunc(stores[:min(len(stores), 16)], func(store *flow.Store) bool {
		return store.Op == flow.Append && !slices.ContainsFunc(t.Carried(store.Value, store.Point), func(part Part) bool { return part.Role == Args })
	})
}

// tableName returns what other functions know table by: its field, or its own type. It is nil for a plain variable.
func (t *Trace) tableName(table *flow.Value) types.Object {
	if table.Kind == flow.Field && table.Var != nil {
		return table.Var
	}
	if name := flow.Declaration(table.Type); name != nil && name.Pkg() == t.Model.Pass.Pkg {
		return name
	}
	return nil
}

// Fillers returns the moves, anywhere in the package, that bring arguments to the slots of table.
func (t *Trace) Fillers(table *flow.Value) []*Move {
	if table == nil {
		return nil
	}
	if name := t.tableName(table); name != nil {
		return t.Model.tables[name]
	}
	if len(t.fillers) == 0 {
		return nil
	}
	return t.fillers[CellOf(table)]
}

// Plain reports whether a fact says no more than that some of call's data is there,
// or that a slot has been found. Other facts may tell a first fragment from a later one.
func (t *Trace) Plain(fact *flow.Fact, call *Call) bool {
	if fact.Exists() != nil || fact.Mentions(isReceipt) {
		return true
	}
	return !fact.Mentions(func(v *flow.Value) bool {
		switch root := v.Root(); {
		case v.Kind == flow.Const || v.Kind == flow.Input:
			return flow.IsBasic(v.Type, types.IsBoolean)
		case v.Kind == flow.Field && v.Within(call.Value):
			return named(v, "type") && call.Dialect == Chat || t.Is(call, ID, Name)(v)
		case !v.IsPath() && v.Kind != flow.Variable || root == call.Value.Root():
			return false
		default:
			return root.Kind != flow.Result || t.Outlives(v, call)
		}
	})
}

// isReceipt reports whether v comes from taking the next chunk, which says nothing of the calls in it.
func isReceipt(v *flow.Value) bool {
	return v.Kind == flow.Result && (slices.Contains(pulls, v.Name) || v.Name == "Scan" || flow.TypeName(v.Type) == "error")
}
