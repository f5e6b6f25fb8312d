package witness

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A feed is the reply to one request.
type feed struct {
	events  []string
	next    int
	played  int    // of the events on its tape
	pending string // what a short Read left of a frame
	current interp.Value
	ended   bool // its channel is closed
}

// maxRequests ends an agent that asks again whatever it is told.
const maxRequests = 4

// feedOf returns the reply that comes through source. The first is the witness, and later ones have no calls.
func (w *world) feedOf(source interp.Value) *feed {
	if w.feeds[source] != nil {
		return w.feeds[source]
	}
	f := &feed{events: w.entry.input.NoCalls}
	if w.requests++; w.requests == 2 {
		w.fedBeforeNext, w.stepsBeforeNext = w.fed, len(w.steps)
	}
	switch {
	case w.requests == 1:
		f.events = w.witness.Events
		w.readAt = w.m.Stack()
		w.opensInLoop = loopDepth(w.readAt) > 1
	case w.requests == 2 && w.witness.Next != nil:
		f.events = w.witness.Next
	case w.requests > maxRequests:
		w.m.Stop()
	}
	w.feeds[source] = f
	return f
}

func (w *world) take(f *feed) (event string, ok bool) {
	if f.next == len(f.events) {
		return "", false
	}
	f.next++
	w.fed++
	return f.events[f.next-1], true
}

// requestBody names the reader of a request that came in, which is no reply.
const requestBody = "request body"

// read serves one frame of the reply at a time, as a network does.
func (w *world) read(reader interp.Value, buffer []byte) interp.Value {
	object, _ := reader.(*interp.Object)
	isHistory := w.entry.isHistory()
	var f *feed
	switch {
	case w.feeds[reader] != nil:
		f = w.feeds[reader]
	case w.entry.isHandler() || !w.takesWire() || !isHistory && object != nil && object.Name == requestBody:
		f = &feed{pending: `{"model":"m","stream":true,"messages":[` + dialect.Greeting + `]}`}
		w.feeds[reader] = f
	default:
		f, w.raw, w.framed = w.feedOf(reader), true, true
		f.events = w.frames(f.events)
	}
	if f.pending == "" {
		var ok bool
		if f.pending, ok = w.take(f); !ok {
			return interp.Tuple{int64(0), library.EOF(w.m)}
		}
	}
	n := copy(buffer, f.pending)
	f.pending = f.pending[n:]
	return interp.Tuple{int64(n), interp.Iface{}}
}

func (w *world) frames(events []string) []string {
	if frame := w.entry.format.Binary; frame != nil && w.reframed {
		frames := slices.Clone(events)
		for i, event := range events {
			frames[i] = frame(event)
		}
		return frames
	}
	if w.reframed || !w.entry.isStream() {
		return (&dialect.Format{Lines: true}).Frame(w.witness, events)
	}
	return w.entry.format.Frame(w.witness, events)
}

// pull returns the next value of a feed.
func (w *world) pull(f *feed, as *fit) (interp.Value, bool) {
	if as.kind == asTaped {
		return w.play(f)
	}
	for {
		event, ok := w.take(f)
		if !ok {
			return nil, false
		}
		if values := w.deliver(event, as); len(values) > 0 {
			return values[0], true
		}
	}
}

// serve answers an unknown call that asks for chunks: by its result, or by a callback.
func (w *world) serve(c *interp.Call) (interp.Value, bool) {
	pullsFromSDK := c.Func != nil && pullsName.MatchString(c.Method) && !w.inModule(c.Func.Pkg())
	if w.entry.isHandler() && pullsFromSDK && !w.touched {
		c.Refuse("a stream that a handler of chunks reads for itself")
	}
	if w.entry.isHandler() {
		return nil, false
	}
	if result, ok := w.standIn(c); ok {
		return result, true
	}
	if callback, as, t := w.callbackOf(c); as != nil {
		w.raw = w.raw || c.Func != nil
		return w.passOn(c, w.push(w.feedOf(c), callback, as, t)), true
	}
	results := c.Signature.Results()
	if results.Len() == 0 {
		return nil, false
	}
	var source interp.Value = c.Name
	if c.Method != "" {
		source = identity(c)
	}
	if gotype.IsBasic(results.At(0).Type(), types.IsBoolean) && pullsName.MatchString(c.Method) {
		return w.advance(c, source)
	}
	position := slices.IndexFunc(slices.Collect(results.Variables()), func(v *types.Var) bool {
		return w.pulled(c, v.Type()) != nil
	})
	if position < 0 && pullsName.MatchString(c.Method) && results.Len() > 1 {
		return w.reply(c, 0, nil, false), true // a stream of something else, which is empty
	} else if position < 0 {
		return nil, false
	}
	if f := w.feeds[source]; f != nil && f.current != nil && !pullsName.MatchString(c.Method) {
		return w.reply(c, position, f.current, true), true
	}
	if !w.entry.isStream() || c.Signature.Params().Len() > 1 {
		source = c // each call is a request
	}
	w.raw = w.raw || c.Func != nil
	v, ok := w.pull(w.feedOf(source), w.pulled(c, results.At(position).Type()))
	return w.reply(c, position, v, ok), true
}

// identity returns what tells one unknown stream from another.
func identity(c *interp.Call) interp.Value {
	switch receiver := c.Arg(0).(type) {
	case *interp.Value, *interp.Object:
		return receiver
	}
	return c.Receiver.String()
}

// pulled returns the fit of an unknown call's result. Text is a chunk only if the method says that it reads one.
func (w *world) pulled(c *interp.Call, t types.Type) *fit {
	switch {
	case !w.takesWire() && c.Signature.Params().Len() > 0 && !pullsName.MatchString(c.Method):
		return nil // a hook, or a request for a whole reply
	case !gotype.IsText(t) && !isGeneric(t):
		return w.fitOf(t)
	case !pullsName.MatchString(c.Method) || !w.takesWire():
		return nil
	case gotype.IsText(t):
		return &fit{typ: t, kind: asPayload}
	}
	return &fit{typ: t}
}

// advance answers the Next of a stream that has another method for the chunk.
func (w *world) advance(c *interp.Call, source interp.Value) (interp.Value, bool) {
	t := c.Receiver
	if object, ok := source.(*interp.Object); ok {
		t, _ = object.State.(types.Type)
	}
	if t == nil || c.Signature.Results().Len() != 1 {
		return nil, false
	}
	for selection := range types.NewMethodSet(t).Methods() {
		getter := selection.Type().(*types.Signature)
		if getter.Params().Len() > 0 || getter.Results().Len() == 0 || w.fitOf(getter.Results().At(0).Type()) == nil {
			continue
		}
		f := w.feedOf(source)
		v, ok := w.pull(f, w.fitOf(getter.Results().At(0).Type()))
		if w.raw = true; ok {
			f.current = v
		}
		return ok, true
	}
	return false, true // a stream of something else, which is empty
}

// answer returns v at a position among a call's results, or says in the others that the stream is over.
func (w *world) reply(c *interp.Call, position int, v interp.Value, ok bool) interp.Value {
	results := c.Signature.Results()
	return interp.Results(results, func(result *types.Var) interp.Value {
		switch {
		case result == results.At(position) && ok:
			return interp.Copy(v)
		case gotype.IsBasic(result.Type(), types.IsBoolean):
			return ok
		case gotype.IsError(result.Type()) && !ok && !hasFlag(results):
			return w.endOfStream(c)
		}
		return w.m.Zero(result.Type())
	})
}

func hasFlag(results *types.Tuple) bool {
	return slices.ContainsFunc(slices.Collect(results.Variables()), func(v *types.Var) bool {
		return gotype.IsBasic(v.Type(), types.IsBoolean)
	})
}

// endOfStream returns the error that the caller takes for the end: Google's iterator.Done, or io.EOF.
func (w *world) endOfStream(c *interp.Call) interp.Value {
	for _, imported := range w.survey.pkg.Pkg.Imports() {
		done, ok := imported.Scope().Lookup(iteratorEnd).(*types.Var)
		if ok && imported.Name() == iteratorPackage && c.Method == iteratorMethod {
			return w.sentinel(done.Pkg().Path() + "." + done.Name())
		}
	}
	return library.EOF(w.m)
}

func (w *world) sentinel(name string) interp.Value {
	return w.m.Static(name, func() interp.Value { return library.NewError(name) })
}

// callbackOf returns the argument to which an unknown function would hand each chunk.
func (w *world) callbackOf(c *interp.Call) (interp.Value, *fit, *types.Signature) {
	params := c.Signature.Params()
	for i, v := range c.Args[max(len(c.Args)-params.Len(), 0):] {
		callback, ok := params.At(i).Type().Underlying().(*types.Signature)
		if fn, isFunc := v.(*interp.Func); !ok || !isFunc || fn == nil {
			continue
		}
		for param := range callback.Params().Variables() {
			t := param.Type()
			if as := w.fitOf(t); as != nil {
				return v, as, callback
			}
			if gotype.IsText(t) && c.Func == nil && params.Len() == 1 && w.fed == 0 && w.takesWire() {
				return v, &fit{typ: t, kind: asPayload}, callback // an iterator of events
			}
		}
	}
	return nil, nil, nil
}

// push hands each value of a feed to a callback. It returns the error, if any, with which that stopped it.
func (w *world) push(f *feed, callback interp.Value, as *fit, signature *types.Signature) (err interp.Iface) {
	for v, ok := w.pull(f, as); ok; v, ok = w.pull(f, as) {
		var args []interp.Value
		for param := range signature.Params().Variables() {
			switch {
			case w.program.Identical(param.Type(), as.typ):
				args = append(args, v)
			case gotype.IsError(param.Type()):
				args = append(args, interp.Iface{})
			default:
				args = append(args, &interp.Guess{Type: param.Type(), Origin: "callback's " + param.Name()})
			}
		}
		switch result := w.m.Plain(w.m.Apply(callback, args...)).(type) {
		case bool:
			if !result {
				return err
			}
		case interp.Iface:
			if result.Type != nil {
				return result
			}
		}
	}
	return err
}

// passOn returns the results of a call that ends with its callback's error. Code may use one to say that it has enough.
func (w *world) passOn(c *interp.Call, err interp.Iface) interp.Value {
	w.failed = w.failed || err.Type != nil && !w.m.Equal(err, w.eof())
	return interp.Results(c.Signature.Results(), func(result *types.Var) interp.Value {
		if gotype.IsError(result.Type()) {
			return err
		}
		return w.m.Zero(result.Type())
	})
}

// channel returns a channel whose other end is the world's. It gives chunks if its type holds them.
func (w *world) channel(t *types.Chan, origin string) *interp.Chan {
	c := &interp.Chan{Elem: t.Elem()}
	if gotype.IsError(t.Elem()) || !gotype.IsText(t.Elem()) && isEmpty(t.Elem()) {
		c.Capacity = maxRequests // a semaphore, or a signal that never comes
		if gotype.IsError(t.Elem()) {
			c.Fill = func() { w.closeAtEnd(c) }
		}
		return c
	}
	c.Sink = func(v interp.Value) { w.emit("channel "+origin, v, t.Elem()) }
	c.Fill = func() {
		as := w.fitOf(t.Elem())
		if gotype.IsText(t.Elem()) && w.takesWire() {
			as = &fit{typ: t.Elem(), kind: asLine}
			if w.reframed {
				as.kind = asPayload
			}
		}
		if as == nil || w.entry.isHandler() || c.Closed() {
			return
		}
		if v, ok := w.pull(w.feedOf(c), as); ok {
			c.Offer(v)
		} else {
			w.feedOf(c).ended = true
			c.Close()
		}
	}
	return c
}

// closeAtEnd closes a channel of errors once every stream has been read, as its sender would.
func (w *world) closeAtEnd(errors *interp.Chan) {
	for _, f := range w.feeds {
		if !f.ended {
			return
		}
	}
	if w.fed > 0 {
		errors.Close()
	}
}

func isEmpty(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && fields.NumFields() == 0 || gotype.IsBasic(t, types.IsBoolean|types.IsNumeric)
}

// root returns the declared function that holds fn.
func root(fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

func (w *world) eof() interp.Value { return library.EOF(w.m) }

func (w *world) isModelled(fn *types.Func) bool { return library.Models{}.Func(fn.Origin()) != nil }

// loopDepth counts the loops around a site. A stream is read in one, so a second may open another, as a retry does.
func loopDepth(at site) (depth int) {
	for _, instr := range at {
		for header := instr.Block(); header != nil; header = header.Idom() {
			if slices.ContainsFunc(header.Preds, header.Dominates) {
				depth++
			}
		}
	}
	return depth
}
