package library

import (
	"go/types"
	"reflect"
	"time"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

var (
	anyType     = types.NewInterfaceType(nil, nil).Complete()
	emptyStruct = types.NewStruct(nil, nil)
)

// Background returns context.Background().
func Background(m *interp.Machine) interp.Iface {
	return m.Static("context.Background", func() interp.Value {
		return newContext(m, interp.Iface{}, nil)
	}).(interp.Iface)
}

// newContext returns a context that asks its parent for all but its own methods.
// Of a parent that is not known, it takes only the values.
func newContext(m *interp.Machine, parent interp.Iface, own models) interp.Iface {
	methods := models{
		"Done":     always((*interp.Chan)(nil)),
		"Err":      always(interp.Iface{}),
		"Value":    always(interp.Iface{}),
		"Deadline": func(c *interp.Call) interp.Value { return deadlineResult(c, time.Time{}) },
	}
	for name := range methods {
		if own[name] != nil {
			methods[name] = own[name]
		} else if parent.Type != nil && (!isForeign(parent) || name == "Value") {
			methods[name] = func(c *interp.Call) interp.Value { return askParent(m, parent, c) }
		}
	}
	return newObject("context", nil, methods)
}

func askParent(m *interp.Machine, parent interp.Iface, c *interp.Call) interp.Value {
	object, ok := parent.Value.(*interp.Object)
	switch {
	case ok && !object.Open:
		m.Spend(1)
		return object.Methods[c.Method](c)
	case ok:
		if isScopeKey(m, c.Args[1]) {
			return interp.Iface{}
		}
		return &interp.Guess{Type: anyType, Origin: "a value of the context"}
	}
	return m.Invoke(parent, c.Method, c.Args[1:]...)
}

func deadlineResult(c *interp.Call, deadline time.Time) interp.Value {
	if c.Signature == nil {
		c.Refuse("the deadline of a context")
	}
	return interp.Tuple{fromHost(c.Machine, reflect.ValueOf(deadline), c.ResultType(0)), !deadline.IsZero()}
}

// A scope is a context that can be cancelled.
type scope struct {
	m          *interp.Machine
	parent     interp.Iface
	done       *interp.Chan
	reason     string // names the error
	cause      interp.Iface
	deadline   time.Time
	dependents []func()
}

// scopeKey asks a context for its nearest scope, even through the code's own wrappers.
var scopeKey = newObject("context.scopeKey", nil, nil)

func isScopeKey(m *interp.Machine, key interp.Value) bool {
	object, _ := m.Plain(key).(interp.Iface).Value.(*interp.Object)
	return object == scopeKey.Value
}

func scopeOf(m *interp.Machine, context interp.Iface) *scope {
	if isForeign(context) {
		return nil
	}
	object, _ := m.Plain(m.Invoke(context, "Value", scopeKey)).(interp.Iface).Value.(*interp.Object)
	if object == nil {
		return nil
	}
	found, _ := object.State.(*scope)
	return found
}

func newScope(m *interp.Machine, parent interp.Value) *scope {
	s := &scope{m: m, parent: m.Plain(parent).(interp.Iface), done: &interp.Chan{Elem: emptyStruct}}
	if outer := scopeOf(m, s.parent); outer != nil {
		s.deadline = outer.deadline
		outer.whenDone(func() { s.cancel(outer.reason, outer.cause) })
	}
	return s
}

func (s *scope) whenDone(do func()) {
	if s.done.Closed() {
		do()
	} else {
		s.dependents = append(s.dependents, do)
	}
}

func (s *scope) cancel(reason string, cause interp.Iface) {
	if s.done.Closed() {
		return
	}
	s.done.Close()
	if s.reason, s.cause = reason, cause; cause.Type == nil {
		s.cause = sentinel(s.m, reason)
	}
	for _, do := range s.dependents {
		do()
	}
}

func (s *scope) context() interp.Iface {
	inherited := newContext(s.m, s.parent, nil)
	return newContext(s.m, s.parent, models{
		"Done":     always(s.done),
		"Deadline": func(c *interp.Call) interp.Value { return deadlineResult(c, s.deadline) },
		"Err": func(*interp.Call) interp.Value {
			if s.reason == "" {
				return interp.Iface{}
			}
			return sentinel(s.m, s.reason)
		},
		"Value": func(c *interp.Call) interp.Value {
			if isScopeKey(s.m, c.Args[1]) {
				return newObject("context.scope", s, nil)
			}
			return askParent(s.m, inherited, c)
		},
	})
}

// withCancel returns the context and its cancel function, which may take a cause.
func (s *scope) withCancel() interp.Tuple {
	return interp.Tuple{s.context(), newFunc("cancel", effect(func(c *interp.Call) {
		s.cancel("context.Canceled", causeIn(c, 0))
	}))}
}

func causeIn(c *interp.Call, i int) (cause interp.Iface) {
	if i < len(c.Args) {
		cause = c.Arg(i).(interp.Iface)
	}
	return cause
}

func withTimeout(c *interp.Call, timeout time.Duration) interp.Value {
	s := newScope(c.Machine, c.Args[0])
	if deadline := readClock(c.Machine).Add(timeout); s.deadline.IsZero() || deadline.Before(s.deadline) {
		s.deadline = deadline
	}
	expire := func() { s.cancel("context.DeadlineExceeded", causeIn(c, 2)) }
	if timeout <= 0 {
		expire()
	}
	timer := c.After(timeout, expire)
	s.whenDone(func() { timer.Stop() })
	return s.withCancel()
}

func addContext(all models) {
	background := func(c *interp.Call) interp.Value { return Background(c.Machine) }
	cancel := func(c *interp.Call) interp.Value { return newScope(c.Machine, c.Args[0]).withCancel() }
	timeout := func(c *interp.Call) interp.Value { return withTimeout(c, durationArg(c, 1)) }
	deadline := func(c *interp.Call) interp.Value { return withTimeout(c, until(c, 1)) }
	all.addUnder("context.", models{
		"Background": background, "TODO": background, "WithCancel": cancel, "WithCancelCause": cancel,
		"WithTimeout": timeout, "WithTimeoutCause": timeout, "WithDeadline": deadline, "WithDeadlineCause": deadline,
		"WithValue": func(c *interp.Call) interp.Value {
			parent := c.Arg(0).(interp.Iface)
			return newContext(c.Machine, parent, models{"Value": func(ask *interp.Call) interp.Value {
				if c.Equal(ask.Args[1], c.Args[1]) {
					return c.Args[2]
				}
				return askParent(c.Machine, parent, ask)
			}})
		},
		"WithoutCancel": func(c *interp.Call) interp.Value {
			return newContext(c.Machine, interp.Iface{}, models{"Value": func(ask *interp.Call) interp.Value {
				if isScopeKey(c.Machine, ask.Args[1]) {
					return interp.Iface{}
				}
				return askParent(c.Machine, c.Arg(0).(interp.Iface), ask)
			}})
		},
		"Cause": func(c *interp.Call) interp.Value {
			if s := scopeOf(c.Machine, c.Arg(0).(interp.Iface)); s != nil {
				return s.cause
			}
			return interp.Iface{}
		},
		"AfterFunc": afterContext,
	})
}

func afterContext(c *interp.Call) interp.Value {
	pending := true
	take := func() (was bool) {
		was, pending = pending, false
		return was
	}
	if s := scopeOf(c.Machine, c.Arg(0).(interp.Iface)); s != nil {
		s.whenDone(func() {
			if take() {
				c.Go(func() { c.Apply(c.Args[1]) })
			}
		})
	}
	return newFunc("stop", func(*interp.Call) interp.Value { return take() })
}
