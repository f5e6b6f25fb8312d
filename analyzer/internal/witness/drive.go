package witness

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strconv"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// drive is the caller that the entry would have.
func (w *world) drive() {
	e := w.entry
	params := make([]*types.Var, len(e.fn.Params))
	args := make([]interp.Value, len(params))
	for i, param := range e.fn.Params {
		if params[i] = param.Object().(*types.Var); i != e.chunk && i != e.all {
			args[i] = w.argument(params[i], 0)
		}
	}
	method, _ := e.fn.Object().(*types.Func)
	switch {
	case e.chunk >= 0:
		w.handleEach(args, params)
	case e.fn.Signature.Recv() != nil && isPuller(method):
		w.pullAll(interp.Iface{Type: params[0].Type(), Value: args[0]}, method)
	default:
		if e.all >= 0 {
			args[e.all] = w.allEvents()
		}
		w.takeResults(resultSink, w.m.Apply(&interp.Func{Code: e.fn}, args...), e.fn.Signature.Results())
	}
	w.m.Settle()
	for i, v := range args {
		if t := params[i].Type(); i != e.chunk && i != e.all && isShared(t) {
			w.kept |= deepMarks(v)
			w.emit(stateSink, v, t)
		}
	}
}

// isShared reports whether a caller sees what is written to a parameter of type t.
func isShared(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Map:
		return true
	}
	return false
}

func (w *world) allEvents() interp.Slice {
	f, all := w.feedOf(w), interp.Slice{}
	for v, ok := w.pull(f, w.entry.fit); ok; v, ok = w.pull(f, w.entry.fit) {
		all = append(all, v)
	}
	return all
}

// handleEach calls a handler on each event. A result of a parameter's type is the state for the next call.
func (w *world) handleEach(args []interp.Value, params []*types.Var) {
	e, results := w.entry, w.entry.fn.Signature.Results()
	folded := map[int]int{} // from result to parameter
	for j := range results.Len() {
		t := results.At(j).Type()
		i := slices.IndexFunc(params, func(p *types.Var) bool { return p != params[e.chunk] && types.Identical(p.Type(), t) })
		if i >= 0 && e.isStream() && !isText(t) && !interp.Is(t, types.IsBoolean) {
			if folded[j] = i; !isShared(t) {
				args[i] = w.m.Zero(t)
			}
		}
	}
	call := func(chunk interp.Value, event string) {
		args[e.chunk] = chunk
		for i, param := range params {
			if i != e.chunk && e.format.Named && isText(param.Type()) && eventTypeName.MatchString(param.Name()) {
				args[i] = textAs(dialect.EventType(event), param.Type())
			}
		}
		for j, v := range asTuple(w.m.Apply(&interp.Func{Code: e.fn}, copyOf(args)...)) {
			if i, ok := folded[j]; ok {
				args[i] = v
			} else {
				w.takeResult(eachSink+strconv.Itoa(j), v, results.At(j).Type(), 0)
			}
		}
	}
	f := w.feedOf(w)
	for event, ok := w.take(f); ok; event, ok = w.take(f) {
		for _, chunk := range w.deliver(event, e.fit) {
			if !e.isStream() {
				w.given = append(w.given, &output{node: picture(w.m, chunk, e.fit.typ)})
			}
			call(chunk, event)
		}
	}
	if kind := e.fit.kind; e.isStream() && e.format.End != "" && kind >= asPayload && kind <= asFrame {
		failed := w.failed // its caller may take the end marker for itself
		call(w.deliver(e.format.End, e.fit)[0], "")
		w.failed = failed
	}
	for j := range results.Len() {
		if i, ok := folded[j]; ok {
			w.emit(resultSink, args[i], params[i].Type())
		}
	}
	for i, param := range params {
		if i != e.chunk && e.isStream() {
			w.finish(interp.Iface{Type: param.Type(), Value: args[i]})
		}
	}
}

func asTuple(result interp.Value) interp.Tuple {
	if results, ok := result.(interp.Tuple); ok || result == nil {
		return results
	}
	return interp.Tuple{result}
}

func copyOf(args []interp.Value) []interp.Value {
	return interp.Copy(interp.Array(args)).(interp.Array)
}

// finish calls the methods with which a caller would end a handler's stream.
func (w *world) finish(state interp.Iface) {
	for _, method := range w.methods(state.Type) {
		code := w.program.Code(method)
		if code == w.entry.fn || !finishName.MatchString(method.Name()) || !w.takesNoChunk(method) {
			continue
		}
		if code.Pkg != w.survey.pkg || !w.survey.reach(code).reads && !w.survey.reach(code).functions[w.entry.fn] {
			w.takeResults(finishSink+method.Name(), w.callMethod(state, method), method.Signature().Results())
		}
	}
}

// takesNoChunk reports whether a method's parameters are at most a context and places to send things.
func (w *world) takesNoChunk(method *types.Func) bool {
	for param := range method.Signature().Params().Variables() {
		switch param.Type().Underlying().(type) {
		case *types.Chan, *types.Signature, *types.Interface:
		default:
			return false
		}
	}
	return true
}

// methods returns those of t that have a body.
func (w *world) methods(t types.Type) (found []*types.Func) {
	if types.IsInterface(t) || !w.inModule(packageOf(t)) {
		return nil
	}
	for selection := range types.NewMethodSet(t).Methods() {
		if method := selection.Obj().(*types.Func); w.inModule(method.Pkg()) && w.program.Code(method) != nil {
			found = append(found, method)
		}
	}
	return found
}

func (w *world) callMethod(receiver interp.Iface, method *types.Func) interp.Value {
	var args []interp.Value
	for param := range method.Signature().Params().Variables() {
		args = append(args, w.argument(param, 1))
	}
	return w.m.InvokeFunc(receiver, method, args...)
}

func (w *world) takeResults(sink string, result interp.Value, results *types.Tuple) {
	for i, v := range asTuple(result) {
		if flag, ok := v.(bool); ok && i == 0 && sink == resultSink {
			w.answer = strconv.FormatBool(flag)
		}
		w.takeResult(sink+strconv.Itoa(i), v, results.At(i).Type(), 0)
	}
}

// takeResult records a result. If it is a stream of some kind, it reads it to its end.
func (w *world) takeResult(sink string, v interp.Value, t types.Type, depth int) {
	if guess, ok := v.(*interp.Guess); ok && guess.Value == nil {
		return
	}
	if iface, ok := w.m.Plain(v).(interp.Iface); ok && iface.Type != nil && isError(t) {
		w.failed = w.failed || !w.m.Equal(iface, w.eof())
		return
	}
	if !w.drain(sink, w.m.Plain(v), t, depth) {
		w.emit(sink, v, t)
	}
}

// drain reports whether v is a stream, or holds one.
func (w *world) drain(sink string, v interp.Value, t types.Type, depth int) bool {
	if iface, ok := v.(interp.Iface); ok && iface.Type != nil {
		v, t = w.m.Plain(iface.Value), iface.Type
	}
	if interp.IsNil(v) || depth > 1 {
		return false
	}
	held := interp.Iface{Type: t, Value: v}
	if c, ok := v.(*interp.Chan); ok {
		w.receiveAll(sink, c, interp.Elem(t))
		return true
	}
	if yields := yielded(t); yields != nil {
		w.m.Apply(v, &interp.Func{Name: "yield", Model: func(c *interp.Call) interp.Value {
			w.takeResults(sink+" yields", interp.Tuple(c.Args), yields)
			return true
		}})
		return true
	}
	if object, ok := v.(*interp.Object); ok && object.Methods["Read"] != nil || t != interp.ObjectType && isReader(t) {
		w.readAll(sink, held)
		return true
	}
	return w.drainMethods(sink, held, depth) || w.drainFields(sink, held, depth)
}

func (w *world) receiveAll(sink string, c *interp.Chan, elem types.Type) {
	// Taking each value as it is sent keeps the sender's stack, and the value as it then was.
	for c.Len() > 0 {
		v, _ := w.m.Receive(c)
		w.emit(sink, v, elem)
	}
	if c.Sink == nil {
		c.Sink = func(v interp.Value) { w.takeResult(sink, v, elem, 2) }
	}
}

const maxPulls = 100

func (w *world) readAll(sink string, reader interp.Iface) {
	buffer := make([]byte, 4096)
	for range maxPulls + 4*len(w.witness.Events) {
		result := w.m.Invoke(reader, "Read", buffer).(interp.Tuple)
		if w.write(sink, sink, string(buffer[:w.m.Plain(result[0]).(int64)])); !interp.IsNil(w.m.Plain(result[1])) {
			return
		}
	}
}

func isPuller(method *types.Func) bool {
	return pullsName.MatchString(method.Name()) && needsNothing(method) && method.Signature().Results().Len() > 0
}

func (w *world) drainMethods(sink string, v interp.Iface, depth int) bool {
	methods := w.methods(v.Type)
	if recv := w.program.Method(v.Type, "Recv"); recv != nil && len(methods) == 0 && w.isModelled(recv) {
		methods = append(methods, recv)
	}
	if i := slices.IndexFunc(methods, func(m *types.Func) bool { return m.Exported() && isPuller(m) }); i >= 0 {
		w.pullAll(v, methods[i])
		return true
	}
	drained := false
	for _, method := range methods {
		if method.Exported() && givesStream(method) && !drained {
			result := asTuple(w.callMethod(v, method))[0]
			t := method.Signature().Results().At(0).Type()
			drained = (interp.Elem(t) == nil || !isEmpty(interp.Elem(t)) && !isError(interp.Elem(t))) && w.drain(sink, w.m.Plain(result), t, depth)
		}
	}
	return drained
}

func (w *world) drainFields(sink string, v interp.Iface, depth int) (drained bool) {
	fields, ok := interp.Deref(v.Type).Underlying().(*types.Struct)
	if !ok || v.Type == interp.ObjectType || !w.entry.isStream() || w.entry.chunk >= 0 {
		return false
	}
	values, ok := v.Value.(interp.Struct)
	if !ok {
		values = w.m.Fields(v.Value)
	}
	for i := 0; i < len(values) && i < fields.NumFields(); i++ {
		if _, guessed := values[i].(*interp.Guess); fields.Field(i).Exported() && !guessed {
			drained = w.drain(fmt.Sprint(sink, ".", fields.Field(i).Name()), values[i], fields.Field(i).Type(), depth+1) || drained
		}
	}
	return drained
}

// pullAll calls a stream's Next or Recv until it says that there is no more.
func (w *world) pullAll(stream interp.Iface, next *types.Func) {
	const sink = "next"
	methods, results := w.methods(stream.Type), next.Signature().Results()
	if instance := w.program.Method(stream.Type, next.Name()); instance != nil {
		results = instance.Signature().Results()
	}
	current := slices.IndexFunc(methods, func(m *types.Func) bool { return currentName.MatchString(m.Name()) && needsNothing(m) })
	idle, goesOn := 0, ""
	for range maxPulls + 4*len(w.witness.Events) {
		fed, got := w.fed, asTuple(w.callMethod(stream, next))
		more := true
		for i, v := range got {
			switch v := w.m.Plain(v).(type) {
			case bool:
				// Beside a value, the flag may mean "more" or "done". The first call is not the last.
				goesOn = cmp.Or(goesOn, strconv.FormatBool(v || len(got) == 1))
				more = more && strconv.FormatBool(v) == goesOn
			case interp.Iface:
				more = more && (v.Type == nil || !isError(results.At(i).Type()))
			}
		}
		w.takeResults(sink, got, results)
		if _, isFlag := w.m.Plain(got[0]).(bool); isFlag && more && current >= 0 {
			w.takeResults(sink, w.callMethod(stream, methods[current]), methods[current].Signature().Results())
		}
		if fed == w.fed && interp.IsNil(w.m.Plain(got[0])) {
			idle++
		}
		if !more || idle > 1 || w.saysDone() {
			return
		}
	}
}

// saysDone reports whether the latest output marks the end, after which a caller asks for no more.
func (w *world) saysDone() bool {
	if len(w.outputs) == 0 {
		return false
	}
	last := w.outputs[len(w.outputs)-1].node
	return (last.Get("Done").String() == "true" || last.Get("done").String() == "true") && w.fed >= len(w.witness.Events)
}
