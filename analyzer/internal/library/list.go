package library

import (
	"container/list"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// addList models container/list by the host's, whose elements each hold a pointer to the code's Element.
func addList(all models) {
	node := func(c *interp.Call, i int) *list.Element {
		return (*hidden(c.Machine, c.Args[i], c.ArgType(i))).(*list.Element)
	}
	finds := func(find func(*interp.Call) *list.Element) interp.Model {
		return func(c *interp.Call) interp.Value {
			if found := find(c); found != nil {
				return found.Value
			}
			return (*interp.Value)(nil)
		}
	}
	pushes := func(push func(*list.List, any) *list.Element) interp.Model {
		return func(c *interp.Call) interp.Value {
			added := push(stateOf[list.List](c), nil)
			added.Value = newHidden(c.Machine, c.ResultType(0), added)
			c.Fields(added.Value)[interp.FieldIndex(c.ResultType(0), "Value")] = c.Args[1]
			return added.Value
		}
	}
	all["container/list.New"] = func(c *interp.Call) interp.Value {
		return newHidden(c.Machine, c.ResultType(0), list.New())
	}
	all.addUnder("(*container/list.List).", models{
		"PushBack": pushes((*list.List).PushBack), "PushFront": pushes((*list.List).PushFront),
		"Front":       finds(func(c *interp.Call) *list.Element { return stateOf[list.List](c).Front() }),
		"Back":        finds(func(c *interp.Call) *list.Element { return stateOf[list.List](c).Back() }),
		"Len":         func(c *interp.Call) interp.Value { return int64(stateOf[list.List](c).Len()) },
		"MoveToFront": effect(func(c *interp.Call) { stateOf[list.List](c).MoveToFront(node(c, 1)) }),
		"MoveToBack":  effect(func(c *interp.Call) { stateOf[list.List](c).MoveToBack(node(c, 1)) }),
		"Init": func(c *interp.Call) interp.Value {
			stateOf[list.List](c).Init()
			return c.Args[0]
		},
		"Remove": func(c *interp.Call) interp.Value {
			stateOf[list.List](c).Remove(node(c, 1))
			return c.Fields(c.Args[1])[interp.FieldIndex(c.ArgType(1), "Value")]
		},
	})
	all.addUnder("(*container/list.Element).", models{
		"Next": finds(func(c *interp.Call) *list.Element { return node(c, 0).Next() }),
		"Prev": finds(func(c *interp.Call) *list.Element { return node(c, 0).Prev() }),
	})
}
