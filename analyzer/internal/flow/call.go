package flow

import (
	"go/ast"
	"go/types"
	"slices"
)

// Limits that keep a walk linear in the size of the code.
const (
	maxDepth   = 10 // of calls followed within one another
	maxEntries = 24 // of one function literal
)

func (w *walker) builtin(call *ast.CallExpr) string {
	if name, ok := ast.Unparen(call.Fun).(*ast.Ident); ok {
		if _, ok := w.info.Uses[name].(*types.Builtin); ok {
			return name.Name
		}
	}
	return ""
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
	switch wants, has := hasPointerReceiver(fn), Is[*types.Pointer](typ); {
	case wants && !has:
		return fn, w.address(receiver)
	case has && !wants:
		return fn, w.Load(w.Deref(w.Load(receiver, w.now())), w.now())
	}
	return fn, w.Load(receiver, w.now())
}

func (w *walker) call(call *ast.CallExpr) []*Value {
	if name := w.builtin(call); name != "" {
		return []*Value{w.callBuiltin(name, call)}
	}
	if w.info.Types[call.Fun].IsType() && len(call.Args) == 1 {
		return []*Value{w.eval(call.Args[0])}
	}
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && w.isUntyped(method) {
		unknown := &Call{Node: call, Name: method.Sel.Name, Recv: w.eval(method.X), Args: w.evalAll(call.Args, len(call.Args))}
		return w.callOpaque(unknown, call, nil)
	}
	target := w.eval(call.Fun)
	signature, _ := under(w.info.TypeOf(call.Fun)).(*types.Signature)
	n := len(call.Args)
	if signature != nil && n == 1 && !signature.Variadic() {
		n = max(n, signature.Params().Len())
	}
	args := w.evalAll(call.Args, n)

	opaque := &Call{Node: call, Args: args}
	if fn := target.closure; fn != nil {
		if body, ok := w.body(fn); ok && signature != nil {
			return w.run(Body, body, call, fn.bind(w.packed(call, signature, args)))
		}
		if fn.declared != nil {
			opaque.Func, opaque.Name, opaque.Recv = fn.declared, fn.declared.Name(), fn.receiver
			if result := w.library(opaque, call); result != nil {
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
func (w *walker) body(fn *closure) (function, bool) {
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
	} else if decl := w.follow(Site{fn.declared.Origin(), w.caller(), fn.pos, w.scope.Repeater() != nil}); decl != nil {
		w.changes.scan(decl)
		code = function{decl, decl.Recv, decl.Type, decl.Body}
	}
	running := slices.ContainsFunc(w.frames, func(f *frame) bool { return f.node == code.node })
	return code, code.node != nil && !running
}

// caller returns the declared function that is running.
func (w *walker) caller() *ast.FuncDecl {
	for _, f := range slices.Backward(w.frames) {
		if decl, ok := f.node.(*ast.FuncDecl); ok {
			return decl
		}
	}
	return nil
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
func (w *walker) callBack(fn *Value, by *ast.CallExpr) {
	if body, ok := w.body(fn.closure); ok {
		w.run(Callback, body, by, fn.closure.bind(nil))
	}
}

func (w *walker) callOpaque(opaque *Call, call *ast.CallExpr, signature *types.Signature) []*Value {
	w.record(opaque)
	inputs := opaque.Operands()
	result := func(typ types.Type, inputs []*Value) *Value {
		v := w.fresh(Result, typ, call)
		v.Name, v.Args = opaque.Name, slices.Clone(inputs)
		for i, input := range inputs {
			if input.Kind == Address && input.Base.Kind != Object {
				v.Args[i] = w.Load(input.Base, opaque.Point)
			}
		}
		return v
	}
	for i, arg := range inputs {
		switch {
		case arg.Kind == Closure:
			w.callBack(arg, call)
		case arg.Kind != Address || opaque.OnlyReads():
		case opaque.Decodes() && arg != opaque.Recv:
			w.store(Set, arg.Base, result(arg.Base.Type, inputs[:i]), call, nil)
		default:
			w.store(Clobber, arg.Base, arg.Base, call, nil)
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

func (w *walker) callBuiltin(name string, call *ast.CallExpr) *Value {
	typ := w.info.TypeOf(call)
	switch {
	case len(call.Args) == 0:
		return w.fresh(Input, typ, call)
	case name == "new" && w.info.Types[call.Args[0]].IsType():
		return w.address(w.fresh(Object, Pointee(typ), call))
	case name == "make":
		object := w.fresh(Object, typ, call)
		object.Args = w.evalAll(call.Args[1:], len(call.Args)-1)
		return object
	}
	args := w.evalAll(call.Args, len(call.Args))
	switch name {
	case "new":
		return w.pointerTo(args[0], call)
	case "len":
		return w.path(args[0], Length, "", nil)
	case "clear":
		w.store(Delete, args[0], args[0], call, nil)
	case "delete":
		w.store(Delete, w.elem(args[0], args[len(args)-1], nil), args[0], call, nil)
	case "append":
		return w.callAppend(call, args, typ)
	}
	return w.operation(name, typ, call, args...)
}

// callAppend takes the longer slice for the same one, so that a list keeps its identity.
func (w *walker) callAppend(call *ast.CallExpr, args []*Value, typ types.Type) *Value {
	list := args[0]
	if IsBytes(typ) && len(args) == 2 {
		if list.IsNil() || list.Kind == Object {
			return args[1]
		}
		return w.operation("+", typ, call, args...)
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
