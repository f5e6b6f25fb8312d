package witness

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// Call implements [interp.World].
func (w *world) Call(c *interp.Call) interp.Value {
	if result, ok := w.transfer(c); ok {
		return result
	}
	if c.Signature == nil {
		c.Refuse("the method %s", c.Name)
	}
	if c.Func == nil && printsName.MatchString(c.Name) {
		return w.results(c, false)
	}
	if result, ok := w.serve(c); ok {
		return result
	}
	if channel, ok := w.sameChannel(c); ok {
		return channel
	}
	given := deepMarks(interp.Tuple(c.Args))&^anyResult != 0
	own := c.Func != nil && w.inModule(c.Func.Pkg())
	if c.Func == nil && !codecName.MatchString(c.Method) || isRequest(c) && !own {
		w.emitArguments(c)
	} else if given {
		w.swallowed[c.Name] = c.Stack()
	}
	if w.fed > 0 && w.lent == "" && c.Func != nil && w.mayChange(c, own) {
		w.lent, w.swallowed[c.Name] = c.Name, c.Stack()
	}
	if w.fed == 0 {
		w.fillTargets(c)
	}
	return w.results(c, given || own && w.fed > 0)
}

// transfer answers the Read and Write of an unknown reader or writer.
func (w *world) transfer(c *interp.Call) (interp.Value, bool) {
	if c.Method == "" || len(c.Args) < 2 {
		return nil, false
	}
	last := c.Plain(c.Args[len(c.Args)-1])
	buffer, isBytes := last.([]byte)
	_, isString := last.(string)
	switch {
	case c.Method == readMethod && isBytes:
		return w.read(c.Arg(0), buffer), true
	case !writesName.MatchString(c.Method) || !isBytes && !isString:
		return nil, false
	}
	w.write(writerSink, strings.TrimSuffix(c.Name, c.Method), c.Text(last))
	if c.Signature != nil && c.Signature.Results().Len() != 2 {
		return c.Zero(c.Signature.Results()), true
	}
	return interp.Tuple{int64(c.Len(last)), interp.Iface{}}, true
}

// isRequest reports whether an unknown function may send its arguments to a provider.
func isRequest(c *interp.Call) bool {
	for param := range c.Signature.Params().Variables() {
		if isContext(param.Type()) {
			return true
		}
	}
	return sendsHTTPName.MatchString(c.Name)
}

func (w *world) emitArguments(c *interp.Call) {
	params := c.Signature.Params()
	args := c.Args[max(len(c.Args)-params.Len(), 0):]
	for i, v := range args {
		w.tapeEvent(c.Name, v, params.At(i).Type())
	}
	if w.fed == 0 {
		return
	}
	node := &dialect.Node{Kind: dialect.Object}
	for i, v := range args {
		name := params.At(i).Name()
		if name == "" || name == "_" {
			name = string(rune('a' + i))
		}
		if member := picture(w.m, v, params.At(i).Type()); member.Kind != dialect.Null {
			add(node, name, member)
		}
	}
	if len(node.Items) == 1 && node.Items[0].Kind >= dialect.List {
		node = node.Items[0]
	}
	w.record(c.Name, node)
	w.outputs[len(w.outputs)-1].isRequest = isRequest(c)
	for result := range c.Signature.Results().Variables() {
		t := result.Type()
		if !gotype.IsError(t) && !gotype.IsBasic(t, types.IsBoolean|types.IsNumeric) && c.Func == nil {
			w.outputs[len(w.outputs)-1].asks = true
		}
	}
}

// mayChange reports whether code that did not run could write to something that the run relies on.
func (w *world) mayChange(c *interp.Call, own bool) bool {
	return slices.ContainsFunc(c.Args, func(v interp.Value) bool {
		if iface, ok := v.(interp.Iface); ok {
			v = iface.Value
		}
		switch v := v.(type) {
		case *interp.Value, *interp.Map, *interp.Func:
			return own && !interp.IsNil(v) || deepMarks(v).has(anyCall) && !isRequest(c)
		case interp.Slice:
			return own && deepMarks(v).has(anyCall)
		case *interp.Guess:
			return own && v.Var != nil && w.isStateType(v.Type)
		}
		return false
	})
}

// fillTargets makes unknown what a binder or loader may have decoded into.
//
//	c.ShouldBindJSON(&request)
//	client.Post(ctx, path, params, &response)
func (w *world) fillTargets(c *interp.Call) {
	if c.Signature.Results().Len() != 1 || !gotype.IsError(c.ResultType(0)) {
		return
	}
	for _, v := range c.Args {
		target, _ := v.(interp.Iface)
		cell, _ := target.Value.(*interp.Value)
		if cell == nil {
			continue
		}
		t := interp.Elem(target.Type)
		if _, isStruct := (*cell).(interp.Struct); isStruct || interp.FullName(gotype.Pointee(t)) == responseType {
			w.m.Store(cell, &interp.Guess{Type: t, Origin: c.Name})
		}
	}
}

// A getter is a method of one unknown value.
type getter struct {
	receiver interp.Value
	method   string
}

// sameChannel answers an unknown getter of a channel, which gives the same one each time.
//
//	for event := range s.stream.Events() { return convert(event) }
func (w *world) sameChannel(c *interp.Call) (interp.Value, bool) {
	isGetter := c.Method != "" && c.Signature.Params().Len() == 0 && c.Signature.Results().Len() == 1
	if !isGetter || !gotype.Is[*types.Chan](c.ResultType(0)) {
		return nil, false
	}
	key := getter{identity(c), c.Method}
	if _, isTypeName := key.receiver.(string); isTypeName {
		return nil, false // nothing tells this value from another of its type
	}
	if w.channels[key] == nil {
		w.channels[key] = w.results(c, false)
	}
	return w.channels[key], true
}

// results makes up what an unknown call returns. It does not fail.
func (w *world) results(c *interp.Call, derived bool) interp.Value {
	results := c.Signature.Results()
	return interp.Results(results, func(result *types.Var) interp.Value {
		guess := &interp.Guess{Type: result.Type(), Origin: c.Name, Derived: derived}
		switch isFlag := gotype.IsBasic(result.Type(), types.IsBoolean); {
		case gotype.IsError(result.Type()):
			return interp.Iface{}
		case isFlag && c.Func == nil && results.Len() == 1 && w.fed > 0:
			guess.Value, guess.Derived = true, false // a callback's "go on"
		case isFlag && results.Len() > 1:
			guess.Value, guess.Origin = true, c.Name+" found"
		}
		return guess
	})
}
