package library

import (
	"go/types"
	"slices"
	"sort"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// A sorting lets the host sort the code's data. Every sort of packages sort and slices
// has one of two algorithms, so equal elements end up as they really would.
type sorting struct {
	length int
	less   func(i, j int) bool
	swap   func(i, j int)
}

func (s sorting) Len() int           { return s.length }
func (s sorting) Less(i, j int) bool { return s.less(i, j) }
func (s sorting) Swap(i, j int)      { s.swap(i, j) }

func sortingSlice(m *interp.Machine, list interp.Value, less func(i, j int) bool) sorting {
	return sorting{m.Len(list), less, func(i, j int) {
		m.Spend(1)
		a, b := elementAt(m, list, i), elementAt(m, list, j)
		first := m.Load(a)
		m.Store(a, m.Load(b))
		m.Store(b, first)
	}}
}

func sortingElements(m *interp.Machine, list interp.Value, compare func(a, b interp.Value) int) sorting {
	return sortingSlice(m, list, func(i, j int) bool {
		return compare(m.Load(elementAt(m, list, i)), m.Load(elementAt(m, list, j))) < 0
	})
}

// comparison returns the function in an argument, or the order of elem if the call has no such argument.
func comparison(c *interp.Call, i int, elem types.Type) func(a, b interp.Value) int {
	return func(a, b interp.Value) int {
		if i >= len(c.Args) {
			return compareOrdered(c.Machine, a, b, elem)
		}
		result := decision(c.Machine, c.Apply(c.Args[i], a, b))
		if less, ok := result.(bool); ok { // as older versions of x/exp/slices have it
			return map[bool]int{true: -1, false: 1}[less]
		}
		return int(result.(int64))
	}
}

func elementOrder(c *interp.Call, i int) func(a, b interp.Value) int {
	return comparison(c, i, interp.Elem(c.ArgType(0)))
}

func byElements(c *interp.Call) sorting {
	return sortingElements(c.Machine, c.Args[0], elementOrder(c, 1))
}

func byIndices(c *interp.Call) sorting {
	return sortingSlice(c.Machine, c.Arg(0).(interp.Iface).Value, func(i, j int) bool {
		return holds(c.Machine, c.Args[1], int64(i), int64(j))
	})
}

func byMethods(c *interp.Call) sorting {
	data := c.Args[0]
	return sorting{
		int(c.Plain(c.Invoke(data, "Len")).(int64)),
		func(i, j int) bool { return decision(c.Machine, c.Invoke(data, "Less", int64(i), int64(j))).(bool) },
		func(i, j int) { c.Invoke(data, "Swap", int64(i), int64(j)) },
	}
}

func addSort(all models) {
	sorts := func(algorithm func(sort.Interface), by func(*interp.Call) sorting) interp.Model {
		return effect(func(c *interp.Call) { algorithm(by(c)) })
	}
	checks := func(by func(*interp.Call) sorting) interp.Model {
		return func(c *interp.Call) interp.Value { return c.Computed(sort.IsSorted(by(c))) }
	}
	ascending := sorts(sort.Sort, byElements)
	all.addPure(sort.Search, sort.SearchInts, sort.SearchStrings, sort.Find, sort.IntsAreSorted, sort.StringsAreSorted)
	all.addUnder("sort.", models{
		"Ints": ascending, "Strings": ascending, "Float64s": ascending,
		"Slice": sorts(sort.Sort, byIndices), "SliceStable": sorts(sort.Stable, byIndices),
		"Sort": sorts(sort.Sort, byMethods), "Stable": sorts(sort.Stable, byMethods),
		"IsSorted": checks(byMethods), "SliceIsSorted": checks(byIndices),
		"Reverse": reverseOrder,
	})
	for _, name := range []string{"IntSlice", "StringSlice", "Float64Slice"} {
		all.addUnder("(sort."+name+").", models{
			"Sort": ascending,
			"Len":  func(c *interp.Call) interp.Value { return int64(c.Len(c.Args[0])) },
			"Less": func(c *interp.Call) interp.Value {
				return sortingElements(c.Machine, c.Args[0], elementOrder(c, len(c.Args))).less(c.Int(1), c.Int(2))
			},
			"Swap": effect(func(c *interp.Call) { sortingSlice(c.Machine, c.Args[0], nil).swap(c.Int(1), c.Int(2)) }),
		})
	}

	least, greatest := extremeBy(slices.MinFunc), extremeBy(slices.MaxFunc)
	compare := func(c *interp.Call) interp.Value {
		a, b := elements(c.Machine, c.Args[0]), elements(c.Machine, c.Args[1])
		return c.Computed(int64(slices.CompareFunc(a, b, elementOrder(c, 2))))
	}
	search := func(c *interp.Call) interp.Value {
		i, found := slices.BinarySearchFunc(elements(c.Machine, c.Args[0]), c.Args[1], elementOrder(c, 2))
		return c.Computed(interp.Tuple{int64(i), found})
	}
	named := models{
		"Sort": ascending, "SortFunc": ascending, "SortStableFunc": sorts(sort.Stable, byElements),
		"IsSorted": checks(byElements), "IsSortedFunc": checks(byElements),
		"Min": least, "MinFunc": least, "Max": greatest, "MaxFunc": greatest,
		"Compare": compare, "CompareFunc": compare, "BinarySearch": search, "BinarySearchFunc": search,
	}
	all.addUnder("slices.", named)
	all.addUnder("golang.org/x/exp/slices.", named)
	all.addUnder("slices.", models{
		"Sorted": sortedBy(sort.Sort), "SortedFunc": sortedBy(sort.Sort), "SortedStableFunc": sortedBy(sort.Stable),
	})
	all.addUnder("cmp.", models{
		"Compare": func(c *interp.Call) interp.Value {
			return c.Computed(int64(compareOrdered(c.Machine, c.Args[0], c.Args[1], c.ArgType(0))))
		},
		"Less": func(c *interp.Call) interp.Value {
			return c.Computed(compareOrdered(c.Machine, c.Args[0], c.Args[1], c.ArgType(0)) < 0)
		},
		"Or": firstNonZero,
	})
}

func firstNonZero(c *interp.Call) interp.Value {
	zero := c.Zero(c.ResultType(0))
	for _, v := range elements(c.Machine, c.Args[0]) {
		if !c.Equal(v, zero) {
			return v
		}
	}
	return zero
}

func reverseOrder(c *interp.Call) interp.Value {
	data := c.Args[0]
	return newObject("sort.reverse", nil, models{
		"Len":  func(*interp.Call) interp.Value { return c.Invoke(data, "Len") },
		"Less": func(less *interp.Call) interp.Value { return c.Invoke(data, "Less", less.Args[2], less.Args[1]) },
		"Swap": func(swap *interp.Call) interp.Value { return c.Invoke(data, "Swap", swap.Args[1:]...) },
	})
}

func extremeBy(pick func([]interp.Value, func(a, b interp.Value) int) interp.Value) interp.Model {
	return func(c *interp.Call) interp.Value {
		values := elements(c.Machine, c.Args[0])
		if len(values) == 0 {
			panicWith(c.Machine, c.Name+": empty list")
		}
		if len(c.Args) == 1 && slices.ContainsFunc(values, func(v interp.Value) bool { return !c.Equal(v, v) }) {
			c.Refuse("%s of NaN", c.Name)
		}
		return c.Computed(pick(values, elementOrder(c, 1)))
	}
}

func sortedBy(algorithm func(sort.Interface)) interp.Model {
	return func(c *interp.Call) interp.Value {
		list := appendSequence(c, c.Zero(c.ResultType(0)), c.Args[0])
		algorithm(sortingElements(c.Machine, list, comparison(c, 1, interp.Elem(c.ResultType(0)))))
		return list
	}
}
