package interp

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// A Model stands in for a function. It returns nil, one value or a [Tuple]. It
// must do what the function does, or else call Refuse or Unmodelled.
type Model func(c *Call) Value

// A Call is a call of a function that has no body.
type Call struct {
	*Machine
	// Name is as [types.Func.FullName] gives it, or else names the unknown function value or object.
	Name string
	// Func is the function or method, if it is declared.
	Func *types.Func
	// Method is the name of the method, and Receiver its static type. Both are zero for a function.
	Method   string
	Receiver types.Type
	// Signature has its type parameters replaced. It is nil if a model called a method of an [Object].
	Signature *types.Signature
	TypeArgs  []types.Type
	// Args starts with the receiver. The variadic ones are one slice.
	Args []Value
}

// Arg returns an argument, with a guess replaced by its default.
func (c *Call) Arg(i int) Value { return c.Plain(c.Args[i]) }

// Int returns an integer argument.
func (c *Call) Int(i int) int { return int(c.Arg(i).(int64)) }

// ArgType returns the static type of Args[i].
func (c *Call) ArgType(i int) types.Type {
	if c.Method == "" {
		return c.Signature.Params().At(i).Type()
	}
	if i == 0 {
		return c.Receiver
	}
	return c.Signature.Params().At(i - 1).Type()
}

// ResultType returns the type of a result.
func (c *Call) ResultType(i int) types.Type { return c.Signature.Results().At(i).Type() }

// Computed marks the result of a pure function as a guess, if an argument is one.
func (c *Call) Computed(result Value) Value { return follow(result, c.Name, c.Args...) }

// Unmodelled leaves the call to the World.
func (c *Call) Unmodelled() Value { return c.world.Call(c) }

// A preparedCall has its function and arguments evaluated, and is made now or later.
type preparedCall struct {
	*ssa.CallCommon
	target Value // the function, or the receiver of an interface's method
	args   []Value
}

func (fr *frame) prepare(call *ssa.CallCommon) preparedCall {
	prepared := preparedCall{CallCommon: call, args: fr.getAll(call.Args)}
	if call.IsInvoke() {
		if prepared.target = fr.Box(fr.typeOf(call.Value), fr.get(call.Value)); IsNil(prepared.target) {
			fr.Cell((*Value)(nil))
		}
	} else if _, ok := call.Value.(*ssa.Builtin); !ok {
		prepared.target = fr.plain(call.Value)
	}
	return prepared
}

func (fr *frame) call(call preparedCall) Value {
	switch target := call.target.(type) {
	case Iface:
		return fr.invoke(target, call.Method, fr.resolve(fr.env, call.Signature()).(*types.Signature), call.args)
	case *Func:
		if target != nil && target.Code == nil {
			return fr.applyForeign(target, fr.resolve(fr.env, call.Signature()).(*types.Signature), call.args)
		}
		return fr.Apply(target, call.args...)
	}
	return fr.builtin(call.Value.(*ssa.Builtin).Name(), call.Args, call.args)
}

// Apply calls a function value.
func (m *Machine) Apply(function Value, args ...Value) Value {
	fn := m.Plain(function).(*Func)
	switch {
	case fn == nil:
		return m.Cell((*Value)(nil))
	case fn.Code == nil:
		var signature *types.Signature
		if guess, ok := function.(*Guess); ok && guess.Type != nil {
			signature, _ = guess.Type.Underlying().(*types.Signature)
		}
		return m.applyForeign(fn, signature, args)
	}
	if declared, ok := fn.Code.Object().(*types.Func); ok && !isWrapperOfMethod(fn.Code) && declared.Name() != "init" {
		return m.CallFunc(declared, fn.env, args...)
	}
	if fn.Code.Blocks == nil {
		m.Refuse("%s has no body", fn.Code)
	}
	return m.interpret(fn.Code, fn.env, args, fn.free)
}

// isWrapperOfMethod reports whether fn is a method value or expression, whose body calls the method.
func isWrapperOfMethod(fn *ssa.Function) bool {
	return strings.HasSuffix(fn.Name(), "$bound") || strings.HasSuffix(fn.Name(), "$thunk")
}

func (m *Machine) applyForeign(fn *Func, signature *types.Signature, args []Value) Value {
	return m.answer(fn.Model, &Call{Machine: m, Name: fn.Name, Signature: signature, Args: args})
}

func (m *Machine) answer(model Model, c *Call) (result Value) {
	m.Spend(4)
	g := m.schedule.current
	if g.depth++; g.depth > maxDepth {
		m.end(Exhausted, "models that call each other without end")
	}
	if model == nil {
		result = c.Unmodelled()
	} else {
		result = model(c)
	}
	g.depth--
	m.Notify(Returned, Tuple(c.Args), result)
	return result
}

// CallFunc calls a declared function or concrete method, by its model, its body or the World.
func (m *Machine) CallFunc(fn *types.Func, typeArgs []types.Type, args ...Value) Value {
	target := m.callee(fn)
	generic := fn.Origin().Signature()
	if generic.TypeParams().Len()+generic.RecvTypeParams().Len() == 0 {
		typeArgs = nil
	}
	if target.code != nil && (m.Skips == nil || !m.Skips(target.name, args)) {
		return m.interpret(target.code, typeArgs, args, nil)
	}
	c := &Call{Machine: m, Name: target.name, Func: fn.Origin(), TypeArgs: typeArgs, Args: args}
	c.Signature = m.resolve(typeArgs, generic).(*types.Signature)
	if receiver := generic.Recv(); receiver != nil {
		c.Method, c.Receiver = fn.Name(), m.resolve(typeArgs, receiver.Type())
	}
	return m.answer(target.model, c)
}

// Invoke calls an exported method of the value in an interface.
func (m *Machine) Invoke(receiver Value, method string, args ...Value) Value {
	return m.invoke(m.Plain(receiver).(Iface), types.NewFunc(0, nil, method, nil), nil, args)
}

// InvokeFunc calls a method, exported or not, of the value in an interface.
func (m *Machine) InvokeFunc(receiver Iface, method *types.Func, args ...Value) Value {
	return m.invoke(receiver, method, method.Signature(), args)
}

func (m *Machine) invoke(receiver Iface, method *types.Func, signature *types.Signature, args []Value) Value {
	if receiver.Type == nil {
		m.Cell((*Value)(nil))
	}
	if receiver.Type == ObjectType {
		object := receiver.Value.(*Object)
		model := object.Methods[method.Name()]
		if model == nil && !object.Open {
			m.Refuse("the method %s of %s", method.Name(), object.Name)
		}
		return m.answer(model, &Call{
			Machine: m, Name: object.Name + "." + method.Name(), Method: method.Name(), Receiver: ObjectType,
			Signature: signature, Args: append([]Value{object}, args...),
		})
	}
	found := m.selection(receiver.Type, method.Pkg(), method.Name())
	if found.method == nil {
		m.Refuse("the method %s of %s", method.Name(), receiver.Type)
	}
	t, cell := m.embedded(receiver, found.fields)
	if types.IsInterface(t) {
		m.Spend(1)
		return m.invoke(m.Plain(*cell).(Iface), method, found.method.Signature(), args)
	}
	_, wantsPointer := types.Unalias(found.method.Signature().Recv().Type()).(*types.Pointer)
	_, isPointer := t.Underlying().(*types.Pointer)
	self := Copy(*cell)
	if wantsPointer && !isPointer {
		self = cell
	} else if isPointer && !wantsPointer {
		self = m.Load(m.Plain(self))
	}
	return m.CallFunc(found.method, typeArguments(t), append([]Value{self}, args...)...)
}

// embedded follows a path of embedded fields, and returns the last one's type and address.
func (m *Machine) embedded(v Iface, path []int) (types.Type, *Value) {
	t, cell := v.Type, New(v.Value)
	for _, i := range path {
		if _, ok := t.Underlying().(*types.Pointer); ok {
			t, cell = gotype.Pointee(t), m.Cell(*cell)
		}
		t, cell = t.Underlying().(*types.Struct).Field(i).Type(), &m.Fields(cell)[i]
	}
	return t, cell
}
