package library

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// newSequence returns an iter.Seq or iter.Seq2.
func newSequence(c *interp.Call, each func(yield func(...interp.Value) bool)) *interp.Func {
	return newFunc(c.Name, effect(func(loop *interp.Call) {
		each(func(values ...interp.Value) bool { return holds(c.Machine, loop.Args[0], values...) })
	}))
}

// drain gives visit all that an iter.Seq or iter.Seq2 yields.
func drain(m *interp.Machine, sequence interp.Value, visit func([]interp.Value)) {
	m.Apply(sequence, newFunc("yield", func(c *interp.Call) interp.Value {
		visit(c.Args)
		return true
	}))
}

func appendSequence(c *interp.Call, list, sequence interp.Value) interp.Value {
	drain(c.Machine, sequence, func(values []interp.Value) {
		list = c.Append(interp.Elem(c.ResultType(0)), list, sliceOf(c.Machine, c.ResultType(0), values))
	})
	return list
}

func sliceSequence(pick projection, backward bool) interp.Model {
	return func(c *interp.Call) interp.Value {
		return newSequence(c, func(yield func(...interp.Value) bool) {
			for i := range c.Len(c.Args[0]) {
				if backward {
					i = c.Len(c.Args[0]) - 1 - i
				}
				if !yield(pick(int64(i), c.Load(elementAt(c.Machine, c.Args[0], i)))...) {
					return
				}
			}
		})
	}
}

func addIter(all models) {
	all.addUnder("slices.", models{
		"All": sliceSequence(keyAndValue, false), "Values": sliceSequence(valueOnly, false),
		"Backward":  sliceSequence(keyAndValue, true),
		"Collect":   func(c *interp.Call) interp.Value { return appendSequence(c, c.Zero(c.ResultType(0)), c.Args[0]) },
		"AppendSeq": func(c *interp.Call) interp.Value { return appendSequence(c, c.Args[0], c.Args[1]) },
		"Chunk": func(c *interp.Call) interp.Value {
			size, length := c.Int(1), c.Len(c.Args[0])
			if size < 1 {
				panicWith(c.Machine, "cannot be less than 1")
			}
			return newSequence(c, func(yield func(...interp.Value) bool) {
				for i := 0; i < length && yield(clip(cut(c.Machine, c.Args[0], i, i+min(size, length-i)))); {
					i += min(size, length-i)
				}
			})
		},
	})
	all["iter.Pull"], all["iter.Pull2"] = pullSequence, pullSequence
}

// A puller runs a sequence on a goroutine of its own, in turns with the caller.
type puller struct {
	m        *interp.Machine
	sequence interp.Value

	started, running, done bool
	yielded                []interp.Value
	failure                interp.Iface
}

func pullSequence(c *interp.Call) interp.Value {
	p := &puller{m: c.Machine, sequence: c.Args[0]}
	next := func(*interp.Call) interp.Value {
		if p.resume(); !p.done {
			return append(interp.Tuple(slices.Clone(p.yielded)), true)
		}
		var zeros interp.Tuple
		for _, t := range c.TypeArgs {
			zeros = append(zeros, c.Zero(t))
		}
		return append(zeros, false)
	}
	stop := effect(func(*interp.Call) {
		suspended := p.started && !p.done
		if p.done = true; suspended {
			p.takeTurn()
		}
	})
	return interp.Tuple{newFunc("next", next), newFunc("stop", stop)}
}

func (p *puller) resume() {
	if p.done {
		return
	}
	if !p.started {
		p.started = true
		p.m.Go(p.run)
	}
	p.takeTurn()
}

func (p *puller) takeTurn() {
	p.running = true
	p.m.Wait(func() bool { return !p.running })
	if failure := p.failure; failure.Type != nil {
		p.failure = interp.Iface{}
		p.m.Panic(failure)
	}
}

func (p *puller) run() {
	yield := newFunc("yield", func(c *interp.Call) interp.Value {
		if !p.done {
			p.yielded, p.running = c.Args, false
			p.m.Wait(func() bool { return p.running })
		}
		return !p.done
	})
	p.failure = p.m.Catch(func() { p.m.Apply(p.sequence, yield) })
	p.done, p.running = true, false
}
