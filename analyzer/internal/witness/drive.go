package witness

import (
	"go/types"
	"iter"
	"slices"
	"strconv"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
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
		stream := interp.Iface{Type: params[0].Type(), Value: args[0]}
		w.pullAll(stream, method)
		w.askForCalls(stream)
	default:
		if e.all >= 0 {
			args[e.all] = w.allEvents()
		}
		result := w.m.Apply(&interp.Func{Code: e.fn}, args...)
		if !w.tapeReturn(args, result) {
			w.takeResults(resultSink, result, e.fn.Signature.Results())
		}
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

func (w *world) allEvents() interp.Value {
	if as := w.entry.fit; as.kind == asBody {
		w.fed = len(w.feedOf(w).events)
		return textAs(w.entry.format.Body(w.witness), as.typ)
	}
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
		i := slices.IndexFunc(params, func(p *types.Var) bool {
			return p != params[e.chunk] && types.Identical(p.Type(), t)
		})
		if i >= 0 && e.isStream() && !gotype.IsText(t) && !gotype.IsBasic(t, types.IsBoolean) {
			if folded[j] = i; !isShared(t) {
				args[i] = w.m.Zero(t)
			}
		}
	}
	call := func(chunk interp.Value, event string) {
		args[e.chunk] = chunk
		for i, param := range params {
			namesEvent := gotype.IsText(param.Type()) && eventTypeName.MatchString(param.Name())
			if namesEvent && i != e.chunk && event != "" && e.format.Named {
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
	for chunk, event := range w.chunks(w.feedOf(w), e.fit) {
		if !e.isStream() {
			w.given = append(w.given, &output{node: picture(w.m, chunk, e.fit.typ)})
		}
		call(chunk, event)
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

// chunks yields the values that a feed gives, each with the event that it is part of, or "" if a producer made it.
func (w *world) chunks(f *feed, as *fit) iter.Seq2[interp.Value, string] {
	return func(yield func(interp.Value, string) bool) {
		if as.kind == asTaped {
			for v, ok := w.play(f); ok && yield(v, ""); v, ok = w.play(f) {
			}
			return
		}
		for event, ok := w.take(f); ok; event, ok = w.take(f) {
			for _, v := range w.deliver(event, as) {
				if !yield(v, event) {
					return
				}
			}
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
		mayFinish := finishName.MatchString(method.Name()) || listsSomething(method)
		if code == w.entry.fn || !mayFinish || !w.takesNoChunk(method) {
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

// listsSomething reports whether a method is an exported getter of a list.
func listsSomething(method *types.Func) bool {
	signature := method.Signature()
	if !method.Exported() || signature.Params().Len() > 0 || signature.Results().Len() == 0 {
		return false
	}
	_, isList := signature.Results().At(0).Type().Underlying().(*types.Slice)
	return isList
}
