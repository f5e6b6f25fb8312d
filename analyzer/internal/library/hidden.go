package library

import (
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// hidden returns the first unexported field, at any depth, of the struct that p points to. t is the
// struct's type or p's. Models keep their state there: no code can read it, yet it is copied and
// zeroed with the struct. Whatever else the field holds, such as a guess, stands for the zero state.
func hidden(m *interp.Machine, p interp.Value, t types.Type) *interp.Value {
	cell := firstUnexported(m, p, gotype.Pointee(t).Underlying().(*types.Struct))
	if cell == nil {
		m.Refuse("the unexported fields of %s", t)
	}
	return cell
}

func firstUnexported(m *interp.Machine, p interp.Value, declared *types.Struct) *interp.Value {
	fields := m.Fields(p)
	for i := range fields {
		if declared.Field(i).Exported() {
			continue
		}
		switch t := declared.Field(i).Type().Underlying().(type) {
		case *types.Array:
		case *types.Struct:
			if cell := firstUnexported(m, &fields[i], t); cell != nil {
				return cell
			}
		default:
			return &fields[i]
		}
	}
	return nil
}

// newHidden returns a pointer to a new struct whose [hidden] field is state.
func newHidden(m *interp.Machine, t types.Type, state interp.Value) *interp.Value {
	p := interp.New(m.Zero(gotype.Pointee(t)))
	*hidden(m, p, t) = state
	return p
}

// stateOf returns the state of a method's receiver, which starts as the zero T.
func stateOf[T any](c *interp.Call) *T {
	return sharedState(c, func(*interp.Machine) *T { return new(T) })
}

// hostState returns the T that a [hidden] field holds, directly or by pointer, or else the zero T.
func hostState[T any](cell *interp.Value) T {
	if pointer, ok := (*cell).(*T); ok {
		return *pointer
	}
	state, _ := (*cell).(T)
	return state
}

// addValued models methods of *T, for a T whose zero value is of use and whose copies are independent.
func addValued[T any](all models, methods ...any) {
	for _, method := range methods {
		model := pure(method)
		all[hostName(method)] = func(c *interp.Call) interp.Value {
			cell := hidden(c.Machine, c.Args[0], c.Receiver)
			state := hostState[T](cell)
			*cell = &state
			defer func() { *cell = state }()
			return model(c)
		}
	}
}

// addShared models methods of *T. A receiver that no model made is given what invent returns.
func addShared[T any](all models, invent func(*interp.Machine) *T, methods ...any) {
	for _, method := range methods {
		model := pure(method)
		all[hostName(method)] = func(c *interp.Call) interp.Value {
			sharedState(c, invent)
			return model(c)
		}
	}
}

func sharedState[T any](c *interp.Call, invent func(*interp.Machine) *T) *T {
	cell := hidden(c.Machine, c.Args[0], c.Receiver)
	if _, ok := (*cell).(*T); !ok {
		*cell = invent(c.Machine)
	}
	return (*cell).(*T)
}
