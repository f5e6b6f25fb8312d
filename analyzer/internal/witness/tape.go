package witness

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A tape is what a producer gave for one reply, kept to be played to its consumers.
type tape struct {
	events []taped
	// results is what the producer returned, if it sent its events to a callback or channel of its caller's.
	results interp.Tuple
	closes  bool // that channel
	// shifts says that it changed part of a call in an event that it had sent, which a tape cannot play.
	shifts bool
	broken bool // its run proves nothing
}

type taped struct {
	value, original interp.Value
	sink            string
	fed             int // events of the wire that had been read
}

// tapeOf records the producer on a reply, once. The reply is the events of a witness, and is known by their address.
func (p *producer) tapeOf(reply []string, limits interp.Limits) *tape {
	if t := p.tapes[&reply[0]]; t != nil {
		return t
	}
	t := new(tape)
	p.tapes[&reply[0]] = t
	r := p.home.execute(p.plan, &dialect.Witness{Events: reply}, func(r *run) {
		r.taping, r.tape, r.limits = p.event, t, limits
	})
	t.broken = !r.ended() || r.failed || r.lent != "" || len(t.events) == 0
	for i, event := range t.events {
		t.broken = t.broken || event.sink != t.events[0].sink
		t.shifts = t.shifts || deepMarks(event.original) != deepMarks(event.value)
		t.events[i].original = nil
	}
	return t
}

// tapeEvent keeps an output that is one of the producer's events.
func (w *world) tapeEvent(sink string, v interp.Value, t types.Type) {
	if w.tape == nil || sink == stateSink || interp.IsNil(v) {
		return
	}
	if list, ok := v.(interp.Slice); ok && w.entry.isHandler() {
		for _, item := range list {
			w.tapeEvent(sink, item, interp.Elem(t))
		}
	}
	if isReturned(sink) {
		sink = eachSink // a handler's last events go where its others do
	}
	if w.program.Identical(t, w.taping) {
		w.tape.events = append(w.tape.events, taped{w.m.Clone(v), v, sink, w.fed})
		if w.entry.isHandler() {
			w.untapeZero()
		}
	}
}

// untapeZero drops the latest event if it is zero, as at the end of a stream or for a chunk that gives none.
//
//	return Event{}, io.EOF
func (w *world) untapeZero() {
	if w.tape == nil || len(w.tape.events) == 0 {
		return
	}
	last := len(w.tape.events) - 1
	if picture(w.m, w.tape.events[last].value, w.taping).JSON() == picture(w.m, w.m.Zero(w.taping), w.taping).JSON() {
		w.tape.events = w.tape.events[:last]
	}
}

// tapeReturn keeps what a producer returns, if its caller gave it a place for the events. It reports whether it did.
func (w *world) tapeReturn(args []interp.Value, result interp.Value) bool {
	if w.tape == nil {
		return false
	}
	i := slices.IndexFunc(w.entry.fn.Params, func(param *ssa.Parameter) bool {
		return w.isOutlet(param.Type(), w.taping)
	})
	if i < 0 {
		return false
	}
	w.tape.results = w.m.Clone(asTuple(result)).(interp.Tuple)
	w.failed = w.hasError(result, w.entry.fn.Signature.Results())
	if c, ok := w.m.Plain(args[i]).(*interp.Chan); ok {
		w.m.Settle()
		w.tape.closes = c.Closed()
	}
	return true
}

// play returns the next event that the producer gave for a reply. The reply is read as far as the producer had read it.
func (w *world) play(f *feed) (interp.Value, bool) {
	t := w.tapeFor(f)
	upTo := len(f.events)
	if f.played+1 < len(t.events) {
		upTo = max(min(upTo-1, t.events[f.played].fed), 1)
	}
	for f.next < upTo {
		w.take(f)
	}
	if f.played == len(t.events) {
		return nil, false
	}
	f.played++
	return w.m.Clone(t.events[f.played-1].value), true
}

func (w *world) tapeFor(f *feed) *tape {
	p := w.entry.producer
	t := p.tapeOf(f.events, w.limits)
	if t.broken {
		w.m.Refuse("a reply on which %s could not be run", p.name)
	}
	w.shifts = w.shifts || t.shifts
	return t
}

// standIn answers a call of an unknown method that the producer implements, if that takes a place for the events.
//
//	reply, err := provider.Stream(ctx, request, onEvent)
func (w *world) standIn(c *interp.Call) (interp.Value, bool) {
	p := w.entry.producer
	if p == nil || p.entry.isHandler() || c.Func != nil || !p.implements(c.Method, c.Signature) {
		return nil, false
	}
	w.asked = true
	params := slices.Collect(c.Signature.Params().Variables())
	i := slices.IndexFunc(params, func(param *types.Var) bool { return w.isOutlet(param.Type(), p.event) })
	if i < 0 {
		return nil, false
	}
	w.emitArguments(c)
	f := w.feedOf(c)
	t := w.tapeFor(f)
	switch outlet := c.Arg(i + 1).(type) {
	case *interp.Chan:
		for v, ok := w.play(f); ok; v, ok = w.play(f) {
			w.m.Send(outlet, v)
		}
		if t.closes {
			outlet.Close()
		}
	case *interp.Func:
		signature := gotype.As[*types.Signature](params[i].Type())
		if err := w.push(f, outlet, &fit{typ: p.event, kind: asTaped}, signature); err.Type != nil {
			return w.passOn(c, err), true
		}
	}
	results := w.m.Clone(t.results).(interp.Tuple)
	return interp.Results(c.Signature.Results(), func(*types.Var) (v interp.Value) {
		v, results = results[0], results[1:]
		return v
	}), true
}

// takesWire reports whether the running code is to get the witness as it is on the wire. A
// consumer is not, unless it has called into the producer's own code.
func (w *world) takesWire() bool {
	p := w.entry.producer
	if p == nil || w.entry.decodes {
		return true
	}
	for instr := range w.m.Frames() {
		if w.isProducing(instr.Parent()) {
			w.asked = true
			return true
		}
	}
	return false
}

// isProducing reports whether fn is part of the producer, which the consumer has called.
func (w *world) isProducing(fn *ssa.Function) bool {
	p := w.entry.producer
	if fn.Pkg != w.survey.pkg {
		return fn.Pkg != nil && fn.Pkg.Pkg.Path() == p.home.pass.Pkg.Path()
	}
	if !p.entry.readsStream() || !p.entry.reaches(fn) {
		return false
	}
	// The consumer may call the producer, or the helper that does its reading.
	return w.blocks[p.entry.fn.Blocks[0]] || w.survey.reach(fn).words.speaks(p.entry.input.Words)
}

// realDecoder returns the producer's receiver for an interface through
// which a reader of the wire has each chunk decoded.
//
//	event := r.decoder.Decode(line)
func (w *world) realDecoder(iface *types.Interface) (interp.Value, bool) {
	if !w.entry.decodes {
		return nil, false
	}
	fn := w.entry.producer.entry.fn
	receiver := fn.Params[0].Object().(*types.Var)
	if methodOf(iface, fn.Name()) == nil || !w.program.Implements(interp.Iface{Type: receiver.Type()}, iface) {
		return nil, false
	}
	w.asked = true
	return interp.Iface{Type: receiver.Type(), Value: w.argument(receiver, 1)}, true
}
