package library

import (
	"slices"
	"time"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func mapArg(c *interp.Call, i int) *interp.Map { return c.Arg(i).(*interp.Map) }

// assign is table[key] = value, with the effects that the statement has.
func assign(m *interp.Machine, table *interp.Map, key, value interp.Value) {
	old, _ := m.Lookup(table, key)
	m.Notify(interp.Keyed, table, key)
	m.Notify(interp.Stored, old, value)
	m.Update(table, key, value)
}

// remove is delete(table, key), likewise.
func remove(m *interp.Machine, table *interp.Map, key interp.Value) {
	old, _ := m.Lookup(table, key)
	m.Notify(interp.Stored, old, nil)
	m.Delete(table, key)
}

// A projection picks what a loop over a map takes from each entry.
type projection func(key, value interp.Value) []interp.Value

func keyOnly(key, _ interp.Value) []interp.Value         { return []interp.Value{key} }
func valueOnly(_, value interp.Value) []interp.Value     { return []interp.Value{value} }
func keyAndValue(key, value interp.Value) []interp.Value { return []interp.Value{key, value} }

func mapSequence(pick projection) interp.Model {
	return func(c *interp.Call) interp.Value {
		return newSequence(c, func(yield func(...interp.Value) bool) {
			for key, value := range c.Range(mapArg(c, 0)) {
				if !yield(pick(key, value)...) {
					return
				}
			}
		})
	}
}

func mapToSlice(pick projection) interp.Model {
	return func(c *interp.Call) interp.Value {
		values := []interp.Value{}
		for key, value := range c.Range(mapArg(c, 0)) {
			values = append(values, pick(key, value)...)
		}
		return sliceOf(c.Machine, c.ResultType(0), values)
	}
}

func addMaps(all models) {
	equal := func(c *interp.Call) interp.Value {
		return c.Computed(equalMaps(c.Machine, mapArg(c, 0), mapArg(c, 1), equality(c, 2)))
	}
	common := models{
		"Equal": equal, "EqualFunc": equal,
		"Clone": func(c *interp.Call) interp.Value {
			if _, unknown := c.Args[0].(*interp.Guess); unknown && c.Len(c.Args[0]) == 0 {
				return new(interp.Map)
			} else if mapArg(c, 0) == nil {
				return c.Args[0]
			}
			return copyEntries(c.Machine, new(interp.Map), mapArg(c, 0))
		},
		"Copy": effect(func(c *interp.Call) { copyEntries(c.Machine, mapArg(c, 0), mapArg(c, 1)) }),
		"DeleteFunc": effect(func(c *interp.Call) {
			for key, value := range c.Range(mapArg(c, 0)) {
				if holds(c.Machine, c.Args[1], key, value) {
					remove(c.Machine, mapArg(c, 0), key)
				}
			}
		}),
	}
	all.addUnder("maps.", common)
	all.addUnder("maps.", models{
		"Keys": mapSequence(keyOnly), "Values": mapSequence(valueOnly), "All": mapSequence(keyAndValue),
		"Insert":  effect(func(c *interp.Call) { insertSequence(c.Machine, mapArg(c, 0), c.Args[1]) }),
		"Collect": func(c *interp.Call) interp.Value { return insertSequence(c.Machine, new(interp.Map), c.Args[0]) },
	})
	all.addUnder("golang.org/x/exp/maps.", common)
	all.addUnder("golang.org/x/exp/maps.", models{"Keys": mapToSlice(keyOnly), "Values": mapToSlice(valueOnly)})
	all["reflect.DeepEqual"] = func(c *interp.Call) interp.Value {
		return c.Computed(deepEqual(c.Machine, c.Args[0], c.Args[1], 0))
	}
}

func copyEntries(m *interp.Machine, to, from *interp.Map) *interp.Map {
	for key, value := range from.All() {
		m.Spend(1)
		assign(m, to, key, value)
	}
	return to
}

func insertSequence(m *interp.Machine, table *interp.Map, sequence interp.Value) *interp.Map {
	drain(m, sequence, func(entry []interp.Value) { assign(m, table, entry[0], entry[1]) })
	return table
}

func equalMaps(m *interp.Machine, a, b *interp.Map, equal func(a, b interp.Value) bool) bool {
	for key, value := range a.All() {
		m.Spend(1)
		if other, ok := m.Lookup(b, key); !ok || !equal(value, other) {
			return false
		}
	}
	return a.Len() == b.Len()
}

func deepEqual(m *interp.Machine, a, b interp.Value, depth int) bool {
	if m.Spend(1); depth > maxNesting {
		m.Refuse("comparing a value that contains itself")
	}
	if a, b = m.Plain(a), m.Plain(b); interp.IsNil(a) || interp.IsNil(b) {
		return interp.IsNil(a) && interp.IsNil(b)
	}
	inside := func(a, b interp.Value) bool { return deepEqual(m, a, b, depth+1) }
	switch x := a.(type) {
	case interp.Iface:
		return m.Identical(x.Type, b.(interp.Iface).Type) && inside(x.Value, b.(interp.Iface).Value)
	case *interp.Value, *byte:
		return a == b || inside(m.Load(a), m.Load(b))
	case interp.Struct:
		return slices.EqualFunc(x, b.(interp.Struct), inside)
	case interp.Slice, interp.Array:
		return slices.EqualFunc(elements(m, a), elements(m, b), inside)
	case []byte:
		return m.Text(a) == m.Text(b)
	case *interp.Map:
		return a == b || equalMaps(m, x, b.(*interp.Map), inside)
	case *interp.Func:
		return false
	case bool, int64, float64, string, interp.ByteArray, *interp.Chan, time.Time:
		return m.Equal(a, b)
	}
	if object, ok := a.(*interp.Object); !ok || object != b {
		m.Refuse("comparing the state of a library")
	}
	return true
}
