package witness

import (
	"cmp"
	"go/types"
	"slices"
	"strconv"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func (w *world) takeResults(sink string, result interp.Value, results *types.Tuple) {
	if w.hasError(result, results) {
		w.failed = true
		return // a caller does not use what comes with an error
	}
	for i, v := range asTuple(result) {
		if flag, ok := v.(bool); ok && i == 0 && sink == resultSink {
			w.answer = strconv.FormatBool(flag)
		}
		w.takeResult(sink+strconv.Itoa(i), v, results.At(i).Type(), 0)
	}
}

func (w *world) hasError(result interp.Value, results *types.Tuple) bool {
	for i, v := range asTuple(result) {
		err, _ := v.(interp.Iface)
		if err.Type != nil && gotype.IsError(results.At(i).Type()) && !w.m.Equal(err, w.eof()) {
			return true
		}
	}
	return false
}

// takeResult records a result. If it is a stream of some kind, it reads it to its end.
func (w *world) takeResult(sink string, v interp.Value, t types.Type, depth int) {
	if guess, ok := v.(*interp.Guess); ok && guess.Value == nil {
		return
	}
	if iface, ok := w.m.Plain(v).(interp.Iface); ok && iface.Type != nil && gotype.IsError(t) {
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
	object, isObject := v.(*interp.Object)
	if isObject && object.Methods[readMethod] != nil || t != interp.ObjectType && isReader(t) {
		w.readAll(sink, held)
		return true
	}
	if !w.drainMethods(sink, held, depth) {
		return w.drainFields(sink, held, depth)
	}
	w.askForCalls(held)
	return true
}

// askForCalls calls the getters of a stream that has ended, if its events had no calls.
//
//	for stream.Next() { print(stream.Text()) }
//	run(stream.ToolCalls())
func (w *world) askForCalls(stream interp.Iface) {
	if !w.entry.readsStream() || w.tape != nil {
		return
	}
	w.m.Settle()
	if w.touched && !w.cameOut(anyCall) {
		w.finish(stream)
	}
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
		result := w.m.Invoke(reader, readMethod, buffer).(interp.Tuple)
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
	if recv := w.program.Method(v.Type, recvMethod); recv != nil && len(methods) == 0 && w.isModelled(recv) {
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
			drained = (interp.Elem(t) == nil || !isEmpty(interp.Elem(t)) && !gotype.IsError(interp.Elem(t))) &&
				w.drain(sink, w.m.Plain(result), t, depth)
		}
	}
	return drained
}

func (w *world) drainFields(sink string, v interp.Iface, depth int) (drained bool) {
	fields, ok := gotype.Pointee(v.Type).Underlying().(*types.Struct)
	if !ok || v.Type == interp.ObjectType || !w.entry.isStream() || w.entry.isHandler() {
		return false
	}
	values, ok := v.Value.(interp.Struct)
	if !ok {
		values = w.m.Fields(v.Value)
	}
	for i := 0; i < len(values) && i < fields.NumFields(); i++ {
		if _, guessed := values[i].(*interp.Guess); fields.Field(i).Exported() && !guessed {
			field := fields.Field(i)
			drained = w.drain(sink+"."+field.Name(), values[i], field.Type(), depth+1) || drained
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
	current := slices.IndexFunc(methods, func(m *types.Func) bool {
		return currentName.MatchString(m.Name()) && needsNothing(m)
	})
	idle, goesOn := 0, ""
	for range maxPulls + 4*len(w.witness.Events) {
		fed, more := w.fed, true
		got := asTuple(w.callMethod(stream, next))
		for i, v := range got {
			switch v := w.m.Plain(v).(type) {
			case bool:
				// Beside a value, the flag may mean "more" or "done". The first call is not the last.
				goesOn = cmp.Or(goesOn, strconv.FormatBool(v || len(got) == 1))
				more = more && strconv.FormatBool(v) == goesOn
			case interp.Iface:
				more = more && (v.Type == nil || !gotype.IsError(results.At(i).Type()))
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
			w.untapeZero()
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
	i := slices.IndexFunc(last.Keys, doneKey.MatchString)
	return i >= 0 && last.Items[i].Text == strconv.FormatBool(true) && w.fed >= len(w.witness.Events)
}
