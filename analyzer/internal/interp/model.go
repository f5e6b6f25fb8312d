package interp

import (
	"go/types"
	"reflect"
)

// Knows reports whether a function or concrete method has a model or a body.
func (p *Program) Knows(fn *types.Func) bool {
	target := p.callee(fn)
	return target.model != nil || target.code != nil
}

// Memo returns the program's one T, in which models keep what holds for every run.
func Memo[T any](p *Program) *T {
	key := reflect.TypeFor[T]()
	if p.memos[key] == nil {
		p.memos[key] = new(T)
	}
	return p.memos[key].(*T)
}

// Try calls body, and reports whether it returned. It stops a panic of the interpreted code, as recover does.
func (m *Machine) Try(body func()) (returned bool) { return m.Catch(body).Type == nil }

// Catch is [Machine.Try], but returns the value of the panic, or nil.
func (m *Machine) Catch(body func()) Iface {
	g := m.schedule.current
	if g == nil {
		body()
		return Iface{}
	}
	top := g.top
	guard := &frame{Machine: m}
	if guard.catch(body) {
		g.top = top
		return guard.failure.value
	}
	return Iface{}
}
