package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// A Flush is a loop that reads a table of slots, or slices.Collect(maps.Values(table)), which stands for one.
type Flush struct {
	*Scope
	Table   *Value
	Slot    *Value // of this pass
	Fillers []*Move
	Exits   []Exit
	Keys    *Store // that collects the keys which the loop walks, in the map's own order; or nil
	Counts  bool   // it counts to the map's length
	Ordered bool   // it does not follow the map's own order
}

// An Exit is a way by which the slots' calls leave a Flush, one after another.
type Exit struct {
	Point
	Value *Value
	List  *Value // that it is added to, or nil if it is sent or handed to a function
}

func (t *Trace) findFlushes() {
	if len(t.fillers)+len(t.Model.tables) == 0 {
		return
	}
	for _, loop := range t.Loops {
		if loop.Over == nil {
			continue
		}
		over, keys := walked(loop)
		for _, table := range over.Inputs() {
			if !gotype.IsContainer(table.Type) || table.Kind == flow.Choice {
				continue
			}
			flush := &Flush{Scope: loop, Table: table, Keys: keys}
			flush.Slot, flush.Fillers = slotIn(table, loop, keys), t.fillersOf(table)
			flush.Ordered = table != over || !gotype.Is[*types.Map](table.Type)
			flush.Counts = over.Kind == flow.Length && over.Base == table
			if len(flush.Fillers) > 0 && flush.Slot != nil {
				flush.Exits = t.exits(flush)
				t.Flushes = append(t.Flushes, flush)
			}
		}
	}
	for _, c := range t.Calls {
		if c.Does != libcall.Collects || c.Result == nil || c.Args[0].Does != libcall.Values {
			continue
		}
		if table := c.Args[0].Args[0]; gotype.Is[*types.Map](table.Type) && len(t.Fillers(table)) > 0 {
			t.Flushes = append(t.Flushes, &Flush{
				Scope: &Scope{Parent: c.Scope, Node: c.Node, Start: c.Point, End: c.Seq + 1, Over: c.Args[0]},
				Table: table, Slot: t.End(table), Fillers: t.Fillers(table),
				Exits: []Exit{{c.Point, c.Result, c.Result}},
			})
		}
	}
}

// walked returns what loop walks in effect: the length that its slice was made with, or the map
// whose keys were collected in it, with the write that did that.
func walked(loop *Scope) (over *Value, keys *Store) {
	if list := loop.Walks(); list.Kind == flow.Variable && gotype.Is[*types.Slice](list.Type) {
		for _, item := range list.Items() {
			key := item.Value
			if item.Op == flow.Push && key.Kind == flow.Position && gotype.Is[*types.Map](key.Loop.Over.Type) {
				return key.Loop.Over, item
			}
		}
		if len(list.Stores) == 1 && list.Stores[0].Value.Kind == flow.Object && len(list.Stores[0].Value.Args) == 1 {
			return list.Stores[0].Value.Args[0], nil
		}
	}
	return loop.Over, nil
}

// slotIn returns table[i], or table[keys[i]], for the loop's own i; or nil.
func slotIn(table *Value, loop *Scope, keys *Store) (found *Value) {
	for _, slot := range table.Members() {
		if slot.Kind == flow.Elem && (keys == nil && slot.Key == loop.Position || slot.Key.Key == loop.Position) {
			found = slot
		}
	}
	return found
}

// fillersOf is like Fillers, but also takes a list that keeps the slots of another table in order.
func (t *Trace) fillersOf(table *Value) []*Move {
	if fillers := t.Fillers(table); len(fillers) > 0 || !gotype.Is[*types.Slice](table.Type) {
		return fillers
	}
	for _, item := range table.Items() {
		for _, filed := range item.Value.Bare().StoredBy {
			if filed != item && filed.Place.Kind == flow.Elem && item.Value.Kind == flow.Address {
				return t.Fillers(filed.Place.Base)
			}
		}
	}
	return nil
}

func (t *Trace) exits(flush *Flush) (exits []Exit) {
	for _, store := range flow.During(t.Stores, flush.Scope) {
		place := store.Place
		listed := store.Op == flow.Push && place.Kind == flow.Elem && !flush.Contains(place.Root().Born)
		if listed && !place.Within(flush.Slot) && t.carriesCall(store.Value, flush.Slot) {
			exits = append(exits, Exit{store.Point, store.Value, place.Base})
		}
	}
	for _, call := range flow.During(t.Calls, flush.Scope) {
		for _, arg := range call.Args {
			if isHandler(call) && t.carriesCall(arg, flush.Slot) {
				exits = append(exits, Exit{Point: call.Point, Value: arg})
			}
		}
	}
	return slices.DeleteFunc(exits, func(exit Exit) bool { return exit.Leaves(flush.Scope) })
}

// isHandler reports whether a call that was not followed may act on a tool call, unlike a library's helper.
func isHandler(call *flow.Call) bool {
	if call.Func == nil || call.Does != libcall.Unknown {
		return call.Does == libcall.Unknown
	}
	receiver := call.Func.Signature().Recv()
	isAbstract := receiver != nil && gotype.Is[*types.Interface](receiver.Type())
	return isAbstract || slices.ContainsFunc(call.Args, func(arg *Value) bool {
		return gotype.Is[*types.Chan](arg.Type) || libcall.ClassOf(arg.Type) == libcall.Context
	})
}

// carriesCall reports whether v is slot, or was filled with its arguments.
func (t *Trace) carriesCall(v, slot *Value) bool {
	seen := map[*Value]bool{}
	for queue := []*Value{v}; len(queue) > 0; queue = queue[1:] {
		for _, input := range queue[0].Inputs() {
			if t.isCallOf(input, queue[0], slot) {
				return true
			}
			if seen[input] || !input.Is(flow.Object, flow.Variable) {
				continue
			}
			seen[input] = true
			for _, place := range append(input.Members(), input) {
				for _, store := range place.Stores {
					if store.Op <= flow.Spread {
						queue = append(queue, store.Value)
					}
				}
			}
		}
	}
	return false
}

// Sorted reports whether list may be put in order after p, by a sort, by hand, or by code that was not followed.
func (t *Trace) Sorted(list *Value, p Point) bool {
	end := t.End(list)
	sorts := func(h Handover) bool { return h.Does == libcall.Sorts && h.Seq > p.Seq }
	return t.Handed(end, sorts) || t.Reworked(end, p) || t.anyAlias(end, func(alias *Value) bool {
		cell := CellOf(alias)
		return slices.ContainsFunc(flow.Between(t.writes[cell.Root], p.Seq+1, t.Scope.End), func(w write) bool {
			return w.Sets() && w.Place.Kind == flow.Elem && w.cell == cell
		})
	})
}

// SizedSubscripts returns where the map's key picks from a slice that was made with the map's length:
//
//	calls := make([]Call, len(slots))
//	for k, slot := range slots { calls[k] = slot }
func (t *Trace) SizedSubscripts(flush *Flush) (subscripts []ast.Expr) {
	sized := func(store *Store) bool {
		sizes := store.Value.Args
		return store.Value.Kind == flow.Object && len(sizes) > 0 && sizes[0].Kind == flow.Length &&
			sizes[0].Base == flush.Table
	}
	for _, store := range flow.During(t.Stores, flush.Scope) {
		elem := store.Place
		for elem.Kind == flow.Field {
			elem = elem.Base
		}
		byKey := elem.Kind == flow.Elem && elem.Key == flush.Position
		if !byKey || !gotype.Is[*types.Slice](elem.Base.Type) || !slices.ContainsFunc(elem.Base.Stores, sized) {
			continue
		}
		for _, use := range elem.Uses {
			if subscript, ok := use.Node.(*ast.IndexExpr); ok && !slices.Contains(subscripts, subscript.Index) {
				subscripts = append(subscripts, subscript.Index)
			}
		}
	}
	return subscripts
}

// isCallOf reports whether input, from which v is computed, is slot's arguments or, if v is no more than it, the slot.
func (t *Trace) isCallOf(input, v, slot *Value) bool {
	if t.Holds(input) == Args || t.PartOf(input).Role == Args {
		return input.Within(slot) || input.Key == slot.Key // that is, in a table beside this one
	}
	isStruct := input == slot || gotype.StructOf(input.Type) != nil
	return isStruct && input.Within(slot) && slices.Contains(v.Bare().Options(), input)
}
