package interp

import "go/types"

// A typeEnv holds the type arguments of a generic function, by their parameter's index.
// Generic code is run as written, since its instances may be in another package's SSA.
type typeEnv []types.Type

// A resolution is a type under some type arguments.
type resolution struct {
	generic   types.Type
	arguments [8]types.Type
}

// resolve replaces the type parameters in t. It gives the same pointer each time, which other caches rely on.
func (m *Machine) resolve(env typeEnv, t types.Type) types.Type {
	if len(env) == 0 {
		return t
	}
	key := resolution{generic: t}
	if copy(key.arguments[:], env) < len(env) {
		m.Refuse("a function with %d type parameters", len(env))
	}
	if m.resolved[key] == nil {
		m.resolved[key] = m.substitute(env, t)
	}
	return m.resolved[key]
}

func (m *Machine) substitute(env typeEnv, t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		if t.Index() < len(env) {
			return env[t.Index()]
		}
	case *types.Pointer:
		return types.NewPointer(m.resolve(env, t.Elem()))
	case *types.Slice:
		return types.NewSlice(m.resolve(env, t.Elem()))
	case *types.Array:
		return types.NewArray(m.resolve(env, t.Elem()), t.Len())
	case *types.Chan:
		return types.NewChan(t.Dir(), m.resolve(env, t.Elem()))
	case *types.Map:
		return types.NewMap(m.resolve(env, t.Key()), m.resolve(env, t.Elem()))
	case *types.Tuple:
		return m.resolveTuple(env, t)
	case *types.Signature:
		return types.NewSignatureType(nil, nil, nil,
			m.resolveTuple(env, t.Params()), m.resolveTuple(env, t.Results()), t.Variadic())
	case *types.Struct:
		return m.resolveStruct(env, t)
	case *types.Interface:
		return m.resolveInterface(env, t)
	case *types.Named:
		return m.resolveNamed(env, t)
	}
	return t
}

func (m *Machine) resolveAll(env typeEnv, list []types.Type) typeEnv {
	resolved := make(typeEnv, len(list))
	for i, t := range list {
		resolved[i] = m.resolve(env, t)
	}
	return resolved
}

func (m *Machine) resolveTuple(env typeEnv, tuple *types.Tuple) *types.Tuple {
	var resolved []*types.Var
	for v := range tuple.Variables() {
		resolved = append(resolved, types.NewParam(v.Pos(), v.Pkg(), v.Name(), m.resolve(env, v.Type())))
	}
	return types.NewTuple(resolved...)
}

func (m *Machine) resolveStruct(env typeEnv, t *types.Struct) types.Type {
	fields, tags := make([]*types.Var, t.NumFields()), make([]string, t.NumFields())
	for i := range fields {
		f := t.Field(i)
		fields[i] = types.NewField(f.Pos(), f.Pkg(), f.Name(), m.resolve(env, f.Type()), f.Embedded())
		tags[i] = t.Tag(i)
	}
	return types.NewStruct(fields, tags)
}

func (m *Machine) resolveInterface(env typeEnv, t *types.Interface) types.Type {
	var methods []*types.Func
	for f := range t.Methods() {
		signature := m.resolve(env, f.Type()).(*types.Signature)
		methods = append(methods, types.NewFunc(f.Pos(), f.Pkg(), f.Name(), signature))
	}
	return types.NewInterfaceType(methods, nil).Complete()
}

func (m *Machine) resolveNamed(env typeEnv, t *types.Named) types.Type {
	if object := t.Obj(); object.Pkg() != nil && m.localToGeneric(object) {
		m.Refuse("the type %s, which is declared in a generic function", object.Name())
	}
	if t.TypeArgs().Len() == 0 {
		return t
	}
	instance, err := types.Instantiate(nil, t.Origin(), m.resolveAll(env, typeArguments(t)), false)
	if err != nil {
		m.Refuse("%v", err)
	}
	return instance
}

// typeArguments returns those of a named type, or of the one that t points to.
func typeArguments(t types.Type) (arguments typeEnv) {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		for argument := range named.TypeArgs().Types() {
			arguments = append(arguments, argument)
		}
	}
	return arguments
}

// localToGeneric reports whether a type is declared inside a function that has type parameters.
func (p *Program) localToGeneric(object *types.TypeName) bool {
	for scope := object.Parent(); scope != nil && scope != object.Pkg().Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			if _, ok := scope.Lookup(name).Type().(*types.TypeParam); ok {
				return true
			}
		}
	}
	return false
}
