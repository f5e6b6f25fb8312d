package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A Move is a write of a part of a call.
type Move struct {
	*Store
	Role   Role
	Call   *Call
	Source *Value // the part
	Exact  bool   // the value is the part itself, or empty
	Kept   bool   // it lands in stream state, at At
	At     Location
	Key    Key // what picks the slot, if there is one
	Trace  *Trace
}

// Part returns what is written.
func (m *Move) Part() Part { return Part{m.Role, m.Call, m.Source} }

// Keeps reports whether the move takes one of the parts, as it is, to stream state.
func (m *Move) Keeps(roles ...Role) bool { return m.Kept && m.Exact && slices.Contains(roles, m.Role) }

// IsJoin reports whether the move adds a piece of arguments to stream state.
func (m *Move) IsJoin() bool { return m.Kept && m.Appends() && m.Part().IsPiece(m.Point) }

// IsNew reports whether the move fills a slot that was made for this fragment.
func (m *Move) IsNew() bool {
	remade := func(join *Move) bool { return join.Appends() && join.Expr == nil && join.At.Filed == m.At.Filed }
	if m.At.Filed == nil || m.Call.Moved(remade) {
		return false
	}
	return !slices.ContainsFunc(m.Place.Options(), func(place *Value) bool {
		root := place.Root()
		if root.Kind == flow.Variable && len(root.Stores) > 0 {
			root = root.Stores[0].Value.Options()[0].Bare()
		}
		return root.Kind != flow.Object && !m.Call.Value.Within(root) && !root.Within(m.Call.Value)
	})
}

// AddsCall reports whether the move makes the fragment, or a value filled from it, one more element of a list.
func (m *Move) AddsCall() bool {
	return m.At.AtEnd() && (m.Op == flow.Push || m.Op == flow.Spread || m.IsNew())
}

// FillsSlot reports whether the move brings a streamed call's name or arguments to a slot of a table.
func (m *Move) FillsSlot() bool {
	// Any callback may be called many times; that alone makes no stream.
	pulled := m.Call.Format != Chat || m.Call.Value.Root().Kind == flow.Result
	switch {
	case !m.Kept || m.At.Slot == nil:
		return false
	case m.Role == Name:
		return m.Call.Is(Fragment) && !m.At.AtEnd()
	}
	return m.Role >= Args && (m.Call.Is(Fragment) || m.Call.Is(Streamed) && pulled)
}

func (t *Trace) findMoves() {
	for _, store := range t.Stores {
		if _, inLiteral := store.Node.(*ast.KeyValueExpr); !inLiteral && store.Place.Kind == flow.Field {
			t.Model.assigned[store.Place.Var] = store.Place.Var != nil
		}
		if store.Op <= flow.Spread && store.Value.Kind != flow.Const {
			t.addMoves(store)
		}
	}
	for _, move := range t.Moves {
		// Only a piece is worth adding to a slot, whatever its type says.
		if move.Kept && move.Appends() && move.Exact && move.mayBringPiece() {
			move.Call.Arrival = max(move.Call.Arrival, Fragment)
		}
	}
	for _, move := range t.Moves {
		t.noteState(move)
	}
	for _, move := range t.Moves {
		if move.IsJoin() && move.Exact && !t.isMixed(move.At) {
			t.Joins = append(t.Joins, move)
		}
	}
}

// mayBringPiece reports whether the move writes arguments that came with a chunk, or that its function was handed.
func (m *Move) mayBringPiece() bool {
	v := m.Call.Value
	handed := v.Root().Kind == flow.Input && under(v, dialect.MessageField, dialect.MessagesField) == nil &&
		m.At.Slot != nil
	return m.Role == Args && m.Call.Format == Chat && (m.Call.Is(Streamed) || handed)
}

func (t *Trace) addMoves(store *Store) {
	parts := append(t.Carried(store.Value, store.Point), t.copied(store)...)
	if len(parts) == 0 {
		return
	}
	if t.isUntracked(store.Place) {
		t.untracked = true
		return
	}
	exact := t.Exactly(store.Value)
	// pieces = append(pieces, piece) fills a buffer that is joined later.
	listsText := store.Op == flow.Push && store.Place.Kind == flow.Elem && gotype.IsString(store.Place.Type)
	if listsText && exact.Role == Args {
		store = new(*store)
		store.Op, store.Place = flow.Append, store.Place.Base
	}
	for _, part := range parts {
		move := &Move{Store: store, Role: part.Role, Call: part.Call, Source: part.Value, Trace: t}
		move.Exact = part == exact || part.Role == Copy
		// What is written once the stream is over is no state of it.
		if store.Seq < part.Call.Chunk.End {
			move.At, move.Kept = t.Locate(store.Place, part.Call)
		}
		// slots[k] = Slot{Args: slots[k].Args + piece} extends the old slot's text.
		sum, remade := store.Value, store.Sets() && store.Place.Root().Kind == flow.Object
		if remade && sum.Op == token.ADD && sum.Args[0] == move.At.Place && len(sum.Args) == 2 {
			move.Store = new(*store)
			move.Op, move.Value, move.Expr = flow.Append, sum.Args[1], nil
			move.Exact = t.Exactly(sum.Args[1]) == part
		}
		t.Moves, part.Call.Moves = append(t.Moves, move), append(part.Call.Moves, move)
	}
}

// copied returns the calls that store copies whole.
func (t *Trace) copied(store *Store) (parts []Part) {
	for _, v := range store.Value.Options() {
		if store.Op == flow.Spread {
			v = t.End(v)
		}
		v = v.Bare()
		mayBeStruct := v.Type == nil && v.Kind == flow.Elem ||
			v.Type != nil && !gotype.IsBasic(v.Type, types.IsConstType)
		if v.Is(flow.Object, flow.Variable) || !mayBeStruct {
			continue
		}
		if call := t.callAt(v, nil); call != nil && !call.Format.HasEvents() {
			parts = append(parts, Part{Copy, call, v})
		}
	}
	return parts
}

// noteState records what the place that move writes is for.
func (t *Trace) noteState(move *Move) {
	if !move.Kept || !move.Call.Is(Streamed) {
		return
	}
	if table := move.At.Table(); move.FillsSlot() && t.tableName(table) != nil {
		t.Model.tables[t.tableName(table)] = append(t.Model.tables[t.tableName(table)], move)
	} else if move.FillsSlot() {
		t.fillers[CellOf(table)] = append(t.fillers[CellOf(table)], move)
	}
	if !move.Exact || move.Role == Copy || move.Role == Args && move.Part().IsOpening(move.Point) {
		return
	}
	if holder := holderOf(move.At.Place); holder.Kind == flow.Field && holder.Var != nil {
		note(t.Model.holds, holder.Var, move.Role)
	} else {
		note(t.holds, holder, move.Role)
	}
}

// holderOf returns the field or variable that v is, or is an element of.
func holderOf(v *Value) *Value {
	if v = v.Bare(); v.Kind == flow.Elem {
		return v.Base
	}
	return v
}

// note remembers the one role that a place holds; a place that is given several holds Copy.
func note[K comparable](holds map[K]Role, key K, role Role) {
	if held, ok := holds[key]; ok && held != role {
		role = Copy
	}
	holds[key] = role
}

// Holds returns the part that the stream state at v was given, or None.
func (t *Trace) Holds(v *Value) Role {
	if v = holderOf(v); v.Kind == flow.Field && v.Var != nil {
		return t.Model.holds[v.Var]
	}
	return t.holds[v]
}

// isMixed reports whether a buffer also takes names or text, as a transcript or a token count does.
func (t *Trace) isMixed(at Location) bool {
	isArgs := func(part Part) bool { return part.Role == Args }
	return t.Holds(at.Place) == Copy || at.Slot == nil && slices.ContainsFunc(at.Place.Stores, func(store *Store) bool {
		return store.Appends() && !slices.ContainsFunc(t.Carried(store.Value, store.Point), isArgs)
	})
}

// MayJoin reports whether anything in the trace may put pieces together.
func (t *Trace) MayJoin() bool {
	joins := func(move *Move) bool {
		listed := move.Op == flow.Push && move.Exact
		return move.Role == Args && (listed || move.Appends() || move.Value.Op == token.ADD)
	}
	for v, part := range t.parts {
		if part.Role == Args && t.Handed(v, func(h Handover) bool { return h.Operand == v && h.mayKeep() }) {
			return true
		}
	}
	return t.untracked || len(t.Feeds) > 0 || slices.ContainsFunc(t.Moves, joins)
}

// tableName returns what other functions know table by: its field, or its own type. It is nil for a plain variable.
func (t *Trace) tableName(table *Value) types.Object {
	if table.Kind == flow.Field && table.Var != nil {
		return table.Var
	}
	if name := gotype.Declaration(table.Type); name != nil && name.Pkg() == t.Model.Pass.Pkg {
		return name
	}
	return nil
}

// Fillers returns the moves, anywhere in the package, that bring arguments to the slots of table.
func (t *Trace) Fillers(table *Value) []*Move {
	if table == nil {
		return nil
	}
	if name := t.tableName(table); name != nil {
		return t.Model.tables[name]
	}
	return t.fillers[CellOf(table)]
}
