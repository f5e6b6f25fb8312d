package model

import (
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// An index finds a trace's writes and calls by the root of what they touch, which keeps
// a query on one accumulator from costing as much as the whole of a long function.
type index struct {
	writes map[*flow.Value][]*flow.Store
	given  map[*flow.Value][]*flow.Call
}

func (t *Trace) indexed() *index {
	if t.index != nil {
		return t.index
	}
	t.index = &index{map[*flow.Value][]*flow.Store{}, map[*flow.Value][]*flow.Call{}}
	for _, store := range t.Stores {
		if store.Op != flow.Append && store.Op != flow.Step {
			for _, alias := range t.Aliases(store.Place) {
				root := alias.Bare().Root()
				if writes := t.index.writes[root]; len(writes) == 0 || writes[len(writes)-1] != store {
					t.index.writes[root] = append(writes, store)
				}
			}
		}
	}
	for _, call := range t.Calls {
		for _, operand := range call.Operands() {
			for _, input := range operand.Inputs() {
				if root := input.Bare().Root(); root.Kind != flow.Const {
					t.index.given[root] = append(t.index.given[root], call)
				}
			}
		}
	}
	return t.index
}

// CallsWith returns the calls that are given something which was computed from v's root.
func (t *Trace) CallsWith(v *flow.Value) []*flow.Call { return t.indexed().given[v.Bare().Root()] }

// Writes returns the stores, other than appends and counts, that land under root.
func (t *Trace) Writes(root *flow.Value) []*flow.Store { return t.indexed().writes[root] }
