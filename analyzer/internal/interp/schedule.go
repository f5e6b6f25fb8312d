package interp

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"
)

// A scheduler runs one goroutine at a time, each until it waits. Time passes only when all of them wait.
type scheduler struct {
	all     []*goroutine
	current *goroutine
	timers  []*Timer
	now     time.Duration
	fired   int
}

type goroutine struct {
	resume func() (struct{}, bool)
	cancel func()
	pause  func(struct{}) bool
	ready  func() bool // nil unless it waits
	done   bool

	top   *frame
	depth int
}

// A Timer calls a function once no goroutine can run.
type Timer struct {
	at      time.Duration
	fire    func()
	pending bool
}

// maxFirings ends a run in which only a ticker still moves.
const maxFirings = 200

// Run calls main, and goes on until it has returned and no other goroutine can run.
func (m *Machine) Run(main func()) Outcome {
	s := &m.schedule
	m.Go(main)
	first := s.all[0]
	defer func() {
		for _, g := range s.all {
			s.current = g
			g.cancel()
		}
	}()
	for m.outcome == nil {
		switch {
		case m.runReady():
		case first.done:
			m.outcome = &Outcome{Ending: Finished}
		case !m.fireTimer():
			s.current = first
			m.outcome = &Outcome{Blocked, "every goroutine waits", m.Stack()}
		}
	}
	return *m.outcome
}

func (m *Machine) runReady() (ran bool) {
	s := &m.schedule
	for i := 0; i < len(s.all) && m.outcome == nil; i++ {
		if g := s.all[i]; !g.done && (g.ready == nil || g.ready()) {
			s.current, ran = g, true
			g.resume()
		}
	}
	return ran
}

// Go starts a goroutine. It first runs when the current one waits.
func (m *Machine) Go(body func()) {
	s := &m.schedule
	if len(s.all) >= maxGoroutines {
		if s.all = slices.DeleteFunc(s.all, func(g *goroutine) bool { return g.done }); len(s.all) >= maxGoroutines {
			m.end(Exhausted, fmt.Sprintf("more than %d goroutines", maxGoroutines))
		}
	}
	g := new(goroutine)
	g.resume, g.cancel = iter.Pull(func(pause func(struct{}) bool) {
		g.pause = pause
		defer func() {
			g.done = true
			m.conclude(recover())
		}()
		body()
	})
	s.all = append(s.all, g)
}

// conclude records what unwound a goroutine.
func (m *Machine) conclude(cause any) {
	if cause == nil || m.outcome != nil {
		return
	}
	if failed, ok := cause.(*failure); ok {
		m.outcome = &Outcome{Panicked, failed.text, failed.stack}
		return
	}
	// A value of another kind than its type promises, as after a missing import.
	m.outcome = &Outcome{Refused, fmt.Sprint("a value that the machine cannot handle: ", cause), m.Stack()}
}

// Wait lets other goroutines run until ready holds. ready must not run interpreted code.
func (m *Machine) Wait(ready func() bool) {
	for !ready() {
		m.pause(ready)
	}
}

// Yield lets each of the other goroutines run until it waits.
func (m *Machine) Yield() { m.pause(nil) }

func (m *Machine) pause(ready func() bool) {
	m.Spend(int64(len(m.schedule.all)))
	g := m.schedule.current
	if g.ready = ready; !g.pause(struct{}{}) {
		unwind(halt{})
	}
	g.ready = nil
}

// Settle waits until no other goroutine can run.
func (m *Machine) Settle() {
	settled := false
	m.After(0, func() { settled = true })
	m.Wait(func() bool { return settled })
}

// Now returns the time since the run began. It stands still while any goroutine can run.
func (m *Machine) Now() time.Duration { return m.schedule.now }

// After calls fire, on a goroutine of its own, once d has passed.
func (m *Machine) After(d time.Duration, fire func()) *Timer {
	m.Spend(int64(len(m.schedule.timers)))
	timer := &Timer{m.schedule.now + min(max(d, 0), 1000*time.Hour), fire, true}
	m.schedule.timers = append(m.schedule.timers, timer)
	return timer
}

// Stop cancels t, and reports whether it had yet to fire.
func (t *Timer) Stop() bool {
	pending := t.pending
	t.pending = false
	return pending
}

func (m *Machine) fireTimer() bool {
	s := &m.schedule
	s.timers = slices.DeleteFunc(s.timers, func(t *Timer) bool { return !t.pending })
	s.all = slices.DeleteFunc(s.all, func(g *goroutine) bool { return g.done })
	if len(s.timers) == 0 || s.fired >= maxFirings || len(s.all) >= maxGoroutines {
		return false
	}
	next := slices.MinFunc(s.timers, func(a, b *Timer) int { return cmp.Compare(a.at, b.at) })
	if next.at > s.now {
		s.fired++
	}
	s.now, next.pending = next.at, false
	m.Go(next.fire)
	return true
}

// Goroutine identifies the goroutine that is running.
func (m *Machine) Goroutine() Value { return m.schedule.current }
