package interp

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Chan is a channel. The World can hold its other end.
type Chan struct {
	Elem     types.Type
	Capacity int
	// Sink, if set, takes every value that is sent, at once.
	Sink func(Value)
	// Fill, if set, is called when a receiver finds the channel empty. It may call Offer or Close.
	Fill func()

	queue   []Value
	closed  bool
	waiting []*waiter
}

// An exchange is one case of a select, or a plain send or receive.
type exchange struct {
	channel *Chan
	send    bool
	value   Value
}

// A waiter is a goroutine that is blocked on some exchanges.
type waiter struct {
	cases  []exchange
	chosen int // -1 until a partner completes one
	value  Value
}

// Offer adds v to the channel, whatever its capacity.
func (c *Chan) Offer(v Value) { c.queue = append(c.queue, v) }

// Close closes the channel, even if it is closed.
func (c *Chan) Close() { c.closed = true }

// Closed reports whether the channel is closed.
func (c *Chan) Closed() bool { return c.closed }

// Len returns the number of values in the channel's buffer.
func (c *Chan) Len() int { return len(c.queue) }

// Send sends v on c.
func (m *Machine) Send(c *Chan, v Value) { m.choose([]exchange{{c, true, v}}, true) }

// Receive receives from c.
func (m *Machine) Receive(c *Chan) (v Value, ok bool) {
	_, v, ok = m.choose([]exchange{{channel: c}}, true)
	return v, ok
}

// choose does the first exchange that can be done. It returns -1 if there is none and it must not block.
func (m *Machine) choose(cases []exchange, block bool) (chosen int, received Value, ok bool) {
	for yielded := block; ; yielded = true {
		for i, e := range cases {
			if e.channel != nil && e.channel.Fill != nil && !e.send && len(e.channel.queue) == 0 {
				e.channel.Fill()
			}
			if e.possible() {
				received, ok = m.perform(e)
				return i, received, ok
			}
		}
		if block {
			if w := m.await(cases); w.chosen >= 0 {
				return w.chosen, w.value, true
			}
		} else if yielded {
			return -1, nil, false
		} else {
			m.Yield() // so that a loop which polls lets its partner run
		}
	}
}

func (m *Machine) await(cases []exchange) *waiter {
	w := &waiter{cases: cases, chosen: -1}
	for _, e := range cases {
		if e.channel != nil {
			e.channel.waiting = append(e.channel.waiting, w)
		}
	}
	m.Wait(func() bool { return w.chosen >= 0 || slices.ContainsFunc(cases, exchange.possibleAlone) })
	for _, e := range cases {
		if e.channel != nil {
			e.channel.waiting = slices.DeleteFunc(e.channel.waiting, func(other *waiter) bool { return other == w })
		}
	}
	return w
}

func (e exchange) possibleAlone() bool {
	switch c := e.channel; {
	case c == nil:
		return false
	case e.send:
		return c.closed || c.Sink != nil || len(c.queue) < c.Capacity
	default:
		return c.closed || len(c.queue) > 0
	}
}

func (e exchange) possible() bool {
	partner, _ := e.partner()
	return partner != nil || e.possibleAlone()
}

// partner returns a goroutine that waits at the other end, and its case.
func (e exchange) partner() (*waiter, int) {
	if e.channel == nil || e.channel.closed || e.send && len(e.channel.queue) > 0 {
		return nil, 0
	}
	for _, w := range e.channel.waiting {
		i := slices.IndexFunc(w.cases, func(other exchange) bool {
			return other.channel == e.channel && other.send != e.send
		})
		if i >= 0 && w.chosen < 0 {
			return w, i
		}
	}
	return nil, 0
}

func (m *Machine) perform(e exchange) (received Value, ok bool) {
	c := e.channel
	partner, i := e.partner()
	if e.send {
		switch {
		case c.closed:
			m.Fault("send on closed channel")
		case c.Sink != nil:
			c.Sink(e.value)
		case partner != nil:
			partner.chosen, partner.value = i, e.value
		default:
			m.Allocate(cellSize)
			c.Offer(e.value)
		}
		return nil, false
	}
	if partner != nil {
		partner.chosen = i
		c.Offer(partner.cases[i].value)
	}
	if len(c.queue) == 0 {
		return m.Zero(c.Elem), false
	}
	received, c.queue = c.queue[0], c.queue[1:]
	return received, true
}

func (fr *frame) selectCase(instr *ssa.Select) Value {
	cases := make([]exchange, len(instr.States))
	for i, state := range instr.States {
		cases[i] = exchange{channel: fr.plain(state.Chan).(*Chan), send: state.Dir == types.SendOnly}
		if cases[i].send {
			cases[i].value = fr.get(state.Send)
		}
	}
	chosen, received, ok := fr.choose(cases, instr.Blocking)
	results := Tuple{int64(chosen), ok}
	for i, state := range instr.States {
		switch {
		case cases[i].send:
		case i == chosen:
			results = append(results, received)
		default:
			results = append(results, fr.Zero(Elem(fr.typeOf(state.Chan))))
		}
	}
	return results
}
