package library

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// elements returns copies of the elements of a slice or an array.
func elements(m *interp.Machine, list interp.Value) []interp.Value {
	m.Spend(int64(m.Len(list)))
	m.Allocate(int64(m.Len(list)) * cellSize)
	values := make([]interp.Value, m.Len(list))
	for i := range values {
		values[i] = m.Load(elementAt(m, list, i))
	}
	return values
}

// elementAt returns &list[i].
func elementAt(m *interp.Machine, list interp.Value, i int) interp.Value {
	switch list := m.Plain(list).(type) {
	case []byte:
		return &list[i]
	case interp.ByteArray:
		return &list[i]
	case interp.Array:
		return &list[i]
	default:
		return &list.(interp.Slice)[i]
	}
}

// sliceOf returns a slice of type t, which is nil if values is.
func sliceOf(m *interp.Machine, t types.Type, values []interp.Value) interp.Value {
	if m.Allocate(int64(len(values)) * cellSize); values == nil {
		return m.Zero(t)
	}
	if !interp.IsByte(interp.Elem(t)) {
		return interp.Slice(slices.Clip(values))
	}
	bytes := make([]byte, len(values))
	for i, v := range values {
		bytes[i] = byte(m.Plain(v).(int64))
	}
	return bytes
}

// cut returns list[low:high], and faults unless it lies within the length.
func cut(m *interp.Machine, list interp.Value, low, high int) interp.Value {
	if low < 0 || low > high || high > m.Len(list) {
		m.Fault("slice bounds out of range [%d:%d] with length %d", low, high, m.Len(list))
	}
	if bytes, ok := m.Plain(list).([]byte); ok {
		return bytes[low:high]
	}
	return m.Plain(list).(interp.Slice)[low:high]
}

func clip(list interp.Value) interp.Value {
	if bytes, ok := list.([]byte); ok {
		return slices.Clip(bytes)
	}
	return slices.Clip(list.(interp.Slice))
}

// rewrite makes values the contents of the first argument, in place if they fit, and zeroes what is left over.
func rewrite(c *interp.Call, values []interp.Value) interp.Value {
	list, elem := c.Arg(0), interp.Elem(c.ArgType(0))
	for i := len(values); i < c.Len(list); i++ {
		c.Store(elementAt(c.Machine, list, i), c.Zero(elem))
	}
	return c.Append(elem, cut(c.Machine, list, 0, 0), sliceOf(c.Machine, c.ArgType(0), values))
}

// splice replaces the elements of the first argument from low to high.
func splice(c *interp.Call, low, high int, added []interp.Value) interp.Value {
	cut(c.Machine, c.Args[0], low, high)
	return rewrite(c, slices.Replace(elements(c.Machine, c.Args[0]), low, high, added...))
}

// satisfies adapts the function in an argument.
func satisfies(c *interp.Call, i int) func(interp.Value) bool {
	return func(v interp.Value) bool { return holds(c.Machine, c.Args[i], v) }
}

func equalTo(c *interp.Call, i int) func(interp.Value) bool {
	return func(v interp.Value) bool { return c.Equal(v, c.Args[i]) }
}

func indexBy(test func(*interp.Call, int) func(interp.Value) bool) interp.Model {
	return func(c *interp.Call) interp.Value {
		return c.Computed(int64(slices.IndexFunc(elements(c.Machine, c.Args[0]), test(c, 1))))
	}
}

func containsBy(test func(*interp.Call, int) func(interp.Value) bool) interp.Model {
	return func(c *interp.Call) interp.Value {
		return c.Computed(slices.ContainsFunc(elements(c.Machine, c.Args[0]), test(c, 1)))
	}
}

// equality returns the function in an argument, or == if the call has no such argument.
func equality(c *interp.Call, i int) func(a, b interp.Value) bool {
	if i >= len(c.Args) {
		return c.Equal
	}
	return func(a, b interp.Value) bool { return holds(c.Machine, c.Args[i], a, b) }
}

func addSlices(all models) {
	first := func(c *interp.Call) []interp.Value { return elements(c.Machine, c.Args[0]) }
	equal := func(c *interp.Call) interp.Value {
		return c.Computed(slices.EqualFunc(first(c), elements(c.Machine, c.Args[1]), equality(c, 2)))
	}
	compact := func(c *interp.Call) interp.Value { return rewrite(c, slices.CompactFunc(first(c), equality(c, 1))) }
	named := models{
		"Index": indexBy(equalTo), "IndexFunc": indexBy(satisfies),
		"Contains": containsBy(equalTo), "ContainsFunc": containsBy(satisfies),
		"Equal": equal, "EqualFunc": equal, "Compact": compact, "CompactFunc": compact,
		"Clone": func(c *interp.Call) interp.Value {
			return c.Append(interp.Elem(c.ArgType(0)), clip(cut(c.Machine, c.Args[0], 0, 0)), c.Args[0])
		},
		"Clip":   func(c *interp.Call) interp.Value { return clip(c.Arg(0)) },
		"Grow":   sized(func(c *interp.Call) int64 { return product(c.Int(1), cellSize) }, growSlice),
		"Delete": func(c *interp.Call) interp.Value { return splice(c, c.Int(1), c.Int(2), nil) },
		"DeleteFunc": func(c *interp.Call) interp.Value {
			return rewrite(c, slices.DeleteFunc(first(c), satisfies(c, 1)))
		},
		"Insert": func(c *interp.Call) interp.Value {
			return splice(c, c.Int(1), c.Int(1), elements(c.Machine, c.Args[2]))
		},
		"Replace": func(c *interp.Call) interp.Value {
			return splice(c, c.Int(1), c.Int(2), elements(c.Machine, c.Args[3]))
		},
		"Reverse": effect(func(c *interp.Call) {
			values := first(c)
			slices.Reverse(values)
			rewrite(c, values)
		}),
		"Concat": func(c *interp.Call) interp.Value {
			joined := c.Zero(c.ResultType(0))
			for _, list := range first(c) {
				joined = c.Append(interp.Elem(c.ResultType(0)), joined, list)
			}
			return joined
		},
		"Repeat": func(c *interp.Call) interp.Value {
			repeated := sliceOf(c.Machine, c.ArgType(0), []interp.Value{})
			for range count(c, 1) {
				c.Spend(1)
				repeated = c.Append(interp.Elem(c.ArgType(0)), repeated, c.Args[0])
			}
			return repeated
		},
	}
	all.addUnder("slices.", named)
	all.addUnder("golang.org/x/exp/slices.", named)
}

// count returns an argument that must not be negative.
func count(c *interp.Call, i int) int {
	if c.Int(i) < 0 {
		panicWith(c.Machine, "cannot be negative")
	}
	return c.Int(i)
}

func growSlice(c *interp.Call) interp.Value {
	list, n := c.Arg(0), count(c, 1)
	if bytes, ok := list.([]byte); ok {
		return slices.Grow(bytes, n)
	}
	values, elem := list.(interp.Slice), interp.Elem(c.ArgType(0))
	more := make(interp.Slice, max(0, len(values)+n-cap(values)))
	for i := range more {
		more[i] = c.Zero(elem)
	}
	return c.Append(elem, values[:cap(values)], more).(interp.Slice)[:len(values)]
}
