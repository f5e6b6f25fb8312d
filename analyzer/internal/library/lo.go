package library

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// addLo models the helpers of github.com/samber/lo that stream code commonly calls.
func addLo(all models) {
	isZero := func(c *interp.Call, v interp.Value) bool { return c.Equal(v, c.Zero(c.TypeArgs[0])) }
	all.addUnder("github.com/samber/lo.", models{
		"ToPtr": func(c *interp.Call) interp.Value { return interp.New(interp.Copy(c.Args[0])) },
		"FromPtr": func(c *interp.Call) interp.Value {
			return loadOr(c, c.Zero(c.ResultType(0)))
		},
		"FromPtrOr": func(c *interp.Call) interp.Value { return loadOr(c, c.Args[1]) },
		"Empty":     func(c *interp.Call) interp.Value { return c.Zero(c.ResultType(0)) },
		"IsEmpty":   func(c *interp.Call) interp.Value { return c.Computed(isZero(c, c.Args[0])) },
		"IsNotEmpty": func(c *interp.Call) interp.Value {
			return c.Computed(!isZero(c, c.Args[0]))
		},
		"Ternary": func(c *interp.Call) interp.Value {
			if decision(c.Machine, c.Args[0]).(bool) {
				return c.Args[1]
			}
			return c.Args[2]
		},
		"CoalesceOrEmpty": firstNonZero,
		"Contains":        containsBy(equalTo), "ContainsBy": containsBy(satisfies), "SomeBy": containsBy(satisfies),
		"IndexOf": indexBy(equalTo),
		"Find": func(c *interp.Call) interp.Value {
			values := elements(c.Machine, c.Args[0])
			if i := slices.IndexFunc(values, satisfies(c, 1)); i >= 0 {
				return interp.Tuple{values[i], true}
			}
			return interp.Tuple{c.Zero(c.ResultType(0)), false}
		},
		"Map": gather(func(c *interp.Call, v interp.Value, i int64) []interp.Value {
			return []interp.Value{c.Apply(c.Args[1], v, i)}
		}),
		"FlatMap": gather(func(c *interp.Call, v interp.Value, i int64) []interp.Value {
			return elements(c.Machine, c.Apply(c.Args[1], v, i))
		}),
		"Filter": gather(func(c *interp.Call, v interp.Value, i int64) []interp.Value {
			return keepIf(holds(c.Machine, c.Args[1], v, i), v)
		}),
		"FilterMap": gather(func(c *interp.Call, v interp.Value, i int64) []interp.Value {
			results := c.Apply(c.Args[1], v, i).(interp.Tuple)
			return keepIf(decision(c.Machine, results[1]).(bool), results[0])
		}),
		"Compact": gather(func(c *interp.Call, v interp.Value, _ int64) []interp.Value {
			return keepIf(!isZero(c, v), v)
		}),
		"ForEach": effect(func(c *interp.Call) {
			for i, v := range elements(c.Machine, c.Args[0]) {
				c.Apply(c.Args[1], v, int64(i))
			}
		}),
		"Uniq": uniqueElements, "UniqBy": uniqueElements,
		"Keys": ofOneMap(mapToSlice(keyOnly)), "Values": ofOneMap(mapToSlice(valueOnly)),
	})
}

func loadOr(c *interp.Call, otherwise interp.Value) interp.Value {
	if interp.IsNil(c.Arg(0)) {
		return otherwise
	}
	value := c.Load(c.Arg(0))
	c.Notify(interp.Loaded, nil, value)
	return value
}

func keepIf(keep bool, v interp.Value) []interp.Value {
	if keep {
		return []interp.Value{v}
	}
	return nil
}

// gather models a function that returns what each element of its first argument gives.
func gather(each func(c *interp.Call, v interp.Value, i int64) []interp.Value) interp.Model {
	return func(c *interp.Call) interp.Value {
		gathered := []interp.Value{}
		for i, v := range elements(c.Machine, c.Args[0]) {
			for _, result := range each(c, v, int64(i)) {
				gathered = append(gathered, interp.Copy(result))
			}
		}
		return sliceOf(c.Machine, c.ResultType(0), gathered)
	}
}

func uniqueElements(c *interp.Call) interp.Value {
	seen := new(interp.Map)
	return gather(func(c *interp.Call, v interp.Value, _ int64) []interp.Value {
		key := v
		if len(c.Args) > 1 {
			key = c.Apply(c.Args[1], v)
		}
		_, repeated := c.Lookup(seen, key)
		c.Update(seen, key, true)
		return keepIf(!repeated, v)
	})(c)
}

// ofOneMap serves a function that took one map, and in later versions takes several.
func ofOneMap(model interp.Model) interp.Model {
	return func(c *interp.Call) interp.Value {
		single := *c
		if several, ok := c.Arg(0).(interp.Slice); ok {
			if len(several) != 1 {
				return c.Unmodelled()
			}
			single.Args = several
		}
		return model(&single)
	}
}
