package library

import (
	"go/token"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func addAtomic(all models) {
	for operation, model := range atomicModels(func(c *interp.Call) *interp.Value { return c.Cell(c.Args[0]) }) {
		for _, kind := range []string{"Int32", "Int64", "Uint32", "Uint64"} {
			all["sync/atomic."+operation+kind] = model
		}
	}
	for _, kind := range []string{"Int32", "Int64", "Uint32", "Uint64", "Bool", "Value", "Pointer[T]"} {
		all.addUnder("(*sync/atomic."+kind+").", atomicModels(func(c *interp.Call) *interp.Value {
			cell := hidden(c.Machine, c.Args[0], c.Receiver)
			if _, unknown := (*cell).(*interp.Guess); unknown || *cell == int64(0) {
				load := c.Program.Method(c.Receiver, "Load")
				*cell = c.Zero(load.Signature().Results().At(0).Type())
			}
			return cell
		}))
	}
}

func atomicModels(variable func(*interp.Call) *interp.Value) models {
	swap := func(c *interp.Call) interp.Value {
		cell := variable(c)
		old := *cell
		*cell = c.Arg(len(c.Args) - 1)
		return old
	}
	return models{
		"Load":  func(c *interp.Call) interp.Value { return *variable(c) },
		"Store": effect(func(c *interp.Call) { swap(c) }),
		"Swap":  swap,
		"Add": func(c *interp.Call) interp.Value {
			cell := variable(c)
			*cell = c.Operate(token.ADD, c.Plain(*cell), c.Arg(1), c.ArgType(1))
			return *cell
		},
		"CompareAndSwap": func(c *interp.Call) interp.Value {
			matched := c.Equal(*variable(c), c.Args[1])
			if matched {
				swap(c)
			}
			return matched
		},
	}
}
