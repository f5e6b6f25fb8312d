package model

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// A Flush is a loop that reads a table of slots.
type Flush struct {
	*flow.Scope
	Table   *flow.Value
	Slot    *flow.Value // of this pass
	Fillers []*Move
	Keys    *flow.Store // that collects the keys which the loop walks, in the map's own order; or nil
	Counts  bool        // it counts to the map's length
	Ordered bool        // it does not follow the map's own order
}

// Flushes returns the trace's loops over tables of slots.
func (t *Trace) Flushes() []Flush {
	if len(t.fillers)+len(t.Model.tables) == 0 {
		return nil
	}
	var flushes []Flush
	for _, loop := range t.Loops {
		if loop.Over == nil {
			continue
		}
		over, keys := walked(loop)
		for _, table := range over.Inputs() {
			isMap := flow.Is[*types.Map](table.Type)
			if !isMap && !flow.Is[*types.Slice](table.Type) || table.Kind == flow.Choice {
				continue
			}
			flush := Flush{Scope: loop, Table: table, Fillers: t.Fillers(table), Keys: keys, Ordered: table != over || !isMap}
			flush.Counts = over.Kind == flow.Length && over.Base == table
			if !isMap && len(flush.Fillers) == 0 {
				flush.Fillers = t.listedFillers(table)
			}
			for _, slot := range table.Members() {
				if slot.Kind == flow.Elem && (keys == nil && slot.Key == loop.Position || slot.Key.Key == loop.Position) {
					flush.Slot = slot
				}
			}
			if len(flush.Fillers) > 0 && flush.Slot != nil {
				flushes = append(flushes, flush)
			}
		}
	}
	return flushes
}

// walked returns what loop walks in effect: the length that its slice was made with, or the map
// whose keys were collected in it, with the write that did that.
func walked(loop *flow.Scope) (over *flow.Value, keys *flow.Store) {
	if list := loop.Walks(); list.Kind == flow.Variable && flow.Is[*types.Slice](list.Type) {
		for _, item := range list.Items() {
			if key := item.Value; item.Op == flow.Push && key.Kind == flow.Position && flow.Is[*types.Map](key.Loop.Over.Type) {
				return key.Loop.Over, item
			}
		}
		if len(list.Stores) == 1 && list.Stores[0].Value.Kind == flow.Object && len(list.Stores[0].Value.Args) == 1 {
			return list.Stores[0].Value.Args[0], nil
		}
	}
	return loop.Over, nil
}

// listedFillers returns the fillers of the table whose slots list keeps in order.
func (t *Trace) listedFillers(list *flow.Value) []*Move {
	for _, item := range list.Items() {
		for _, home := range item.Value.Bare().Homes {
			if home != item && home.Place.Kind == flow.Elem && item.Value.Kind == flow.Address {
				return t.Fillers(home.Place.Base)
			}
		}
	}
	return nil
}

// An Exit is a way by which a slot's call leaves a Flush.
type Exit struct {
	flow.Point
	Value *flow.Value
	List  *flow.Value // that it is added to, or nil if it is sent or handed to a function
}

// Exits returns the ways by which calls leave the loop one after another.
func (t *Trace) Exits(flush Flush) []Exit {
	var exits []Exit
	for _, store := range flow.During(t.Stores, flush.Scope) {
		if store.Op == flow.Push && store.Place.Kind == flow.Elem &&
			!flush.Contains(store.Place.Root().Born) && !store.Place.Within(flush.Slot) && t.carriesCall(store.Value, flush.Slot, 0) {
			exits = append(exits, Exit{store.Point, store.Value, store.Place.Base})
		}
	}
	for _, call := range flow.During(t.Calls, flush.Scope) {
		if call.Func != nil && !isHandler(call) || call.Name == flow.Return {
			continue
		}
		for _, arg := range call.Args {
			if t.carriesCall(arg, flush.Slot, 0) {
				exits = append(exits, Exit{Point: call.Point, Value: arg})
			}
		}
	}
	return slices.DeleteFunc(exits, func(exit Exit) bool { return exit.Leaves(flush.Scope) })
}

// isHandler reports whether a call that was not followed may act on a tool call, unlike a library's helper.
func isHandler(call *flow.Call) bool {
	if call.OnlyReads() || call.Decodes() {
		return false
	}
	receiver := call.Func.Signature().Recv()
	return receiver != nil && flow.Is[*types.Interface](receiver.Type()) ||
		slices.ContainsFunc(call.Args, func(arg *flow.Value) bool {
			return flow.Is[*types.Chan](arg.Type) || flow.TypeName(arg.Type) == "Context"
		})
}

// carriesCall reports whether v is slot, or was filled with its arguments.
func (t *Trace) carriesCall(v, slot *flow.Value, depth int) bool {
	return depth < 5 && slices.ContainsFunc(v.Inputs(), func(input *flow.Value) bool {
		if input.Kind == flow.Elem && input.Key == slot.Key && t.Holds(input) == Args {
			return true // from a table beside this one
		}
		if input.Within(slot) && input.IsPath() {
			held := input == slot && (v.Bare() == slot || v.Kind == flow.Choice) || flow.StructOf(input.Type) != nil && v.Bare() == input
			return held || t.Holds(input) == Args || t.PartOf(input).Role == Args
		}
		if input.Kind != flow.Object && input.Kind != flow.Variable {
			return false
		}
		return slices.ContainsFunc(append(input.Members(), input), func(member *flow.Value) bool {
			return slices.ContainsFunc(member.Stores[:min(len(member.Stores), 4)], func(store *flow.Store) bool {
				return store.Op != flow.Clobber && store.Op != flow.Delete && t.carriesCall(store.Value, slot, depth+1)
			})
		})
	})
}
