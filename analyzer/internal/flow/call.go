package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// The predeclared functions that the walk knows.
var (
	builtinAppend = types.Universe.Lookup("append")
	builtinClear  = types.Universe.Lookup("clear")
	builtinDelete = types.Universe.Lookup("delete")
	builtinLen    = types.Universe.Lookup("len")
	builtinMake   = types.Universe.Lookup("make")
	builtinNew    = types.Universe.Lookup("new")
	builtinPanic  = types.Universe.Lookup("panic")
)

// builtin returns the predeclared function that call calls, or nil.
func (w *walker) builtin(call *ast.CallExpr) types.Object {
	name, _ := ast.Unparen(call.Fun).(*ast.Ident)
	if fn, ok := w.info.Uses[name].(*types.Builtin); ok {
		return fn
	}
	return nil
}

// callee returns the declared function that expr names, if any, and the receiver as it takes it.
func (w *walker) callee(expr *ast.SelectorExpr) (*types.Func, *Value) {
	fn, _ := w.info.Uses[expr.Sel].(*types.Func)
	selection := w.info.Selections[expr]
	if fn == nil || selection == nil || selection.Kind() != types.MethodVal {
		return fn, nil
	}
	embedded := selection.Index()
	receiver, typ := w.selected(expr.X, selection.Recv(), embedded[:len(embedded)-1])
	if gotype.Is[*types.Interface](typ) {
		receiver = w.Load(receiver, w.now())
		return dispatch(fn, receiver), receiver
	}
	switch wants, has := hasPointerReceiver(fn), gotype.Is[*types.Pointer](typ); {
	case wants && !has:
		return fn, w.address(receiver)
	case has && !wants:
		return fn, w.Load(w.Deref(w.Load(receiver, w.now())), w.now())
	}
	return fn, w.Load(receiver, w.now())
}

// dispatch returns the method that an interface's method stands for, if the walk saw what the interface was given.
func dispatch(method *types.Func, receiver *Value) *types.Func {
	held := receiver.Type
	if receiver.Kind == Address && receiver.Base.Type != nil {
		held = types.NewPointer(receiver.Base.Type)
	}
	if held == nil || receiver.Kind == Choice {
		return method
	}
	found, path, _ := types.LookupFieldOrMethod(held, false, method.Pkg(), method.Name())
	fn, ok := found.(*types.Func)
	if ok && len(path) == 1 && hasPointerReceiver(fn) == gotype.Is[*types.Pointer](held) {
		return fn
	}
	return method
}

func (w *walker) call(call *ast.CallExpr) []*Value {
	if fn := w.builtin(call); fn != nil {
		return []*Value{w.callBuiltin(fn, call)}
	}
	if w.info.Types[call.Fun].IsType() && len(call.Args) == 1 {
		return []*Value{w.eval(call.Args[0])}
	}
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && w.isUntyped(method) {
		unknown := &Call{Node: call, Name: method.Sel.Name, Does: libcall.Of(nil, method.Sel.Name)}
		unknown.Recv, unknown.Args = w.eval(method.X), w.evalAll(call.Args, len(call.Args))
		return w.callOpaque(unknown, call, nil)
	}
	target := w.eval(call.Fun)
	signature := gotype.As[*types.Signature](w.info.TypeOf(call.Fun))
	n := len(call.Args)
	if signature != nil && n == 1 && !signature.Variadic() {
		n = max(n, signature.Params().Len())
	}
	args := w.evalAll(call.Args, n)

	opaque := &Call{Node: call, Args: args}
	if fn := target.closure; fn != nil && signature != nil {
		if body, ok := w.body(fn, args); ok {
			return w.run(Body, body, call, fn.bind(w.packed(call, signature, args)))
		}
		if fn.declared != nil {
			opaque.Func, opaque.Name, opaque.Recv = fn.declared, fn.declared.Name(), fn.receiver
			if _, known := w.effects[opaque.Func]; !known {
				w.effects[opaque.Func] = libcall.Of(opaque.Func, opaque.Name)
			}
			opaque.Does = w.effects[opaque.Func]
			if opaque.Does == libcall.Outputs && len(args) > 0 && libcall.IsConsole(args[0].Var) {
				opaque.Does = libcall.Logs
			}
			if result := w.library(opaque, call, signature); result != nil {
				return []*Value{result}
			}
		}
	}
	return w.callOpaque(opaque, call, signature)
}

func (fn *closure) bind(args []*Value) []*Value {
	if fn.receiver != nil {
		return append([]*Value{fn.receiver}, args...)
	}
	return args
}

// body returns the code of fn, if the walk is to enter it now.
func (w *walker) body(fn *closure, args []*Value) (function, bool) {
	if len(w.frames) >= maxDepth {
		return function{}, false
	}
	var code function
	if literal := fn.literal; literal != nil {
		fn.called = true
		if w.entered[literal]++; w.entered[literal] > maxEntries {
			return function{}, false
		}
		code = function{literal, nil, literal.Type, literal.Body}
	} else if decl := w.follow(w.site(fn, args)); decl != nil {
		w.changes.scan(decl)
		code = function{decl, decl.Recv, decl.Type, decl.Body}
	}
	running := slices.ContainsFunc(w.frames, func(f *frame) bool { return f.node == code.node })
	return code, code.node != nil && !running
}

func (w *walker) site(fn *closure, args []*Value) Site {
	site := Site{Callee: fn.declared.Origin(), Pos: fn.pos, Args: fn.bind(args), Repeats: w.scope.Repeater() != nil}
	for _, f := range w.frames {
		if decl, ok := f.node.(*ast.FuncDecl); ok {
			site.Caller = decl
		}
	}
	return site
}

// packed gathers variadic arguments into the slice that the callee sees.
func (w *walker) packed(call *ast.CallExpr, signature *types.Signature, args []*Value) []*Value {
	last := signature.Params().Len() - 1
	if !signature.Variadic() || call.Ellipsis.IsValid() || len(args) < last {
		return args
	}
	rest := w.fresh(Object, signature.Params().At(last).Type(), call)
	rest.Var = signature.Params().At(last)
	for _, arg := range args[last:] {
		w.store(Push, w.End(rest), arg, call, nil)
	}
	return append(args[:last:last], rest)
}

// callBack walks a function that was handed to code out of sight.
func (w *walker) callBack(kind ScopeKind, fn *Value, by *ast.CallExpr) {
	if body, ok := w.body(fn.closure, nil); ok {
		w.run(kind, body, by, fn.closure.bind(nil))
	}
}

func (w *walker) callOpaque(opaque *Call, call *ast.CallExpr, signature *types.Signature) []*Value {
	w.record(opaque)
	inputs := opaque.Operands()
	result := func(typ types.Type, inputs []*Value) *Value {
		v := w.fresh(Result, typ, call)
		v.Name, v.Does, v.Args = opaque.Name, opaque.Does, slices.Clone(inputs)
		for i, input := range inputs {
			if input.Kind == Address && input.Base.Kind != Object {
				v.Args[i] = w.Load(input.Base, opaque.Point)
			}
		}
		return v
	}
	for i, arg := range inputs {
		switch {
		case arg.Kind == Closure && opaque.Does == libcall.Spawns:
			w.enter(Spawn, call)
			w.callBack(Body, arg, call)
			w.leave()
		case arg.Kind == Closure:
			w.callBack(Callback, arg, call)
		case !opaque.Does.MayWrite():
		case arg.Kind == Address && opaque.Does == libcall.Decodes && arg != opaque.Recv:
			w.store(Set, arg.Base, result(arg.Base.Type, inputs[:i]), call, nil)
		default:
			w.clobber(arg, call)
		}
	}
	if signature == nil {
		return []*Value{result(nil, inputs)}
	}
	var results []*Value
	for v := range signature.Results().Variables() {
		results = append(results, result(v.Type(), inputs))
		opaque.Result = results[0]
	}
	return results
}

// clobber forgets what the walk saw written to the places that pointer may point to.
func (w *walker) clobber(pointer *Value, call *ast.CallExpr) {
	for _, option := range pointer.Options() {
		place := w.paths[pathKey{base: option, kind: Deref}]
		if option.Kind == Address {
			place = option.Base
		} else if place == nil || !place.dirty && len(place.Stores) == 0 {
			continue
		}
		w.store(Clobber, place, place, call, nil)
	}
}

func (w *walker) callBuiltin(fn types.Object, call *ast.CallExpr) *Value {
	typ := w.info.TypeOf(call)
	switch {
	case len(call.Args) == 0:
		return w.fresh(Input, typ, call)
	case fn == builtinNew && w.info.Types[call.Args[0]].IsType():
		return w.address(w.fresh(Object, gotype.Pointee(typ), call))
	case fn == builtinMake:
		object := w.fresh(Object, typ, call)
		object.Args = w.evalAll(call.Args[1:], len(call.Args)-1)
		return object
	}
	args := w.evalAll(call.Args, len(call.Args))
	switch fn {
	case builtinNew:
		return w.pointerTo(args[0], call)
	case builtinLen:
		return w.length(args[0])
	case builtinClear:
		w.store(Delete, args[0], args[0], call, nil)
	case builtinDelete:
		w.store(Delete, w.elem(args[0], args[len(args)-1], nil), args[0], call, nil)
	case builtinAppend:
		return w.callAppend(call, args, typ)
	}
	v := w.operation(token.ILLEGAL, typ, call, args...)
	v.Name = fn.Name()
	return v
}

// callAppend takes the longer slice for the same one, so that a list keeps its identity.
func (w *walker) callAppend(call *ast.CallExpr, args []*Value, typ types.Type) *Value {
	list := args[0]
	if gotype.IsBytes(typ) && len(args) == 2 {
		if list.IsNil() || list.Kind == Object {
			return args[1]
		}
		return w.operation(token.ADD, typ, call, args...)
	}
	if list.Kind == Const {
		list = w.fresh(Object, typ, call)
	}
	op := Push
	if call.Ellipsis.IsValid() {
		op = Spread
	}
	for i, arg := range args[1:] {
		w.store(op, w.End(list), arg, call, call.Args[i+1])
	}
	return list
}

// pointerTo returns the address of a new variable that holds v.
func (w *walker) pointerTo(v *Value, call *ast.CallExpr) *Value {
	place := w.fresh(Variable, v.Type, call)
	w.store(Set, place, v, call, call.Args[0])
	return w.address(place)
}
