package witness

import (
	"go/constant"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// Invent implements [interp.World]. Its defaults let the usual path run: nothing is nil, empty or switched on.
func (w *world) Invent(g *interp.Guess) interp.Value {
	if g.Type == nil {
		w.m.Refuse("%s, which has no type", g.Origin)
	}
	switch interp.FullName(g.Type) {
	case contextType:
		return library.Background(w.m)
	case errorType:
		if g.Var != nil && g.Var.Kind() == types.PackageVar {
			return w.sentinel(g.Origin)
		}
		return interp.Iface{}
	case durationType:
		return int64(3600e9)
	case headerType:
		return w.header()
	}
	switch t := g.Type.Underlying().(type) {
	case *types.Basic:
		if g.Var != nil && gotype.IsString(t) && addressName.MatchString(g.Var.Name()) {
			return "https://" + w.inventBasic(t).(string)
		}
		return w.inventBasic(t)
	case *types.Pointer:
		return interp.New(&interp.Guess{Type: t.Elem(), Origin: g.Origin, Derived: g.Derived})
	case *types.Struct:
		return w.inventStruct(g, t)
	case *types.Interface:
		if decoder, ok := w.realDecoder(t); ok {
			return decoder
		}
		object := interp.Foreign(g.Origin)
		object.Value.(*interp.Object).State = g.Type
		return object
	case *types.Signature:
		return &interp.Func{Name: g.Origin}
	case *types.Chan:
		return w.channel(t, g.Origin)
	case *types.Map:
		return new(interp.Map)
	case *types.Slice:
		if g.Derived && gotype.IsText(t) {
			return []byte(unknownText)
		}
		if !g.Derived && w.survey.isMessage(t.Elem()) {
			return w.messages(g.Type)
		}
	}
	return w.m.Zero(g.Type)
}

// messages makes up a conversation, which is empty unless the plan says otherwise.
func (w *world) messages(t types.Type) interp.Value {
	if !w.greets {
		w.hadNoMessages = true
		return w.m.Zero(t)
	}
	return w.shape(dialect.Parse("["+dialect.Greeting+"]"), t, 0)
}

func (w *world) inventBasic(t *types.Basic) interp.Value {
	w.invented++
	switch {
	case t.Kind() == types.Invalid:
		w.m.Refuse("a type that is missing")
	case gotype.IsString(t):
		return unknownText + strconv.Itoa(w.invented)
	case t.Kind() == types.Int8 || t.Kind() == types.Uint8:
		return int64(1)
	case gotype.IsBasic(t, types.IsInteger):
		return int64(unknownNumber + w.invented)
	case gotype.IsBasic(t, types.IsFloat):
		return 1.0
	}
	return w.m.Zero(t)
}

func (w *world) header() *interp.Map {
	kind := "application/json"
	if w.entry.isStream() {
		kind = "text/event-stream"
	}
	if w.reframed && w.entry.format.Binary != nil {
		kind = "application/vnd.amazon.eventstream"
	}
	header := new(interp.Map)
	w.m.Update(header, "Content-Type", interp.Slice{kind})
	return header
}

func (w *world) inventStruct(g *interp.Guess, fields *types.Struct) interp.Value {
	owner := interp.FullName(g.Type)
	w.m.Spend(2 * int64(fields.NumFields()))
	prefix, isHTTP := gotype.TypeName(g.Type)+".", gotype.PackageOf(g.Type) == httpPackage
	value := make(interp.Struct, fields.NumFields())
	for i := range value {
		field := fields.Field(i)
		switch {
		case isHTTP && field.Name() == statusField:
			value[i] = int64(200)
		case owner == requestType && field.Name() == bodyField:
			value[i] = interp.Foreign(requestBody)
		default:
			if value[i] = w.initial(g, i, field.Type()); value[i] == nil {
				value[i] = &interp.Guess{
					Type:    field.Type(),
					Origin:  prefix + field.Name(),
					Var:     field,
					Derived: g.Derived,
				}
			}
		}
	}
	return value
}

// initial returns what a field holds when a stream begins, if it is part
// of the stream's state. Otherwise it returns nil.
func (w *world) initial(owner *interp.Guess, index int, t types.Type) interp.Value {
	key := keyOf(owner.Type, index)
	if pkg := packageOf(owner.Type); owner.Derived || pkg != nil && !w.inModule(pkg) || !w.isState(owner.Type, key, t) {
		return nil
	}
	presets := w.survey.presets[key]
	if home := w.surveyOf(packageOf(owner.Type)); home != nil && home != w.survey {
		presets = slices.Concat(presets, home.presets[key])
	}
	switch t.Underlying().(type) {
	case *types.Map:
		return new(interp.Map)
	case *types.Struct:
		return nil // its own fields say
	case *types.Slice:
		return w.m.Zero(t)
	}
	for _, preset := range presets {
		c, ok := preset.(*ssa.Const)
		switch {
		case !ok && gotype.IsString(t) && slices.ContainsFunc(w.survey.writers[key], w.entry.reaches):
		case !ok:
			return nil
		case c.Value == nil:
		case gotype.IsBasic(t, types.IsInteger) && c.Int64() != 0:
			return c.Int64()
		case c.Value.Kind() == constant.Bool && constant.BoolVal(c.Value):
			return true
		}
	}
	return w.m.Zero(t)
}

// isState reports whether the entry keeps something in a field. A counter or flag
// beside such fields is state too, unless a caller may set it between chunks.
func (w *world) isState(owner types.Type, key fieldKey, t types.Type) bool {
	writers := w.survey.writers[key]
	if slices.ContainsFunc(writers, w.entry.reaches) {
		return true
	}
	if home := w.surveyOf(packageOf(owner)); home != nil && home != w.survey && len(home.writers[key]) > 0 {
		_, isMap := t.Underlying().(*types.Map)
		_, isSlice := t.Underlying().(*types.Slice)
		return isMap || isSlice || slices.ContainsFunc(home.writers[key], takesCalls)
	}
	setByCaller := slices.ContainsFunc(writers, func(fn *ssa.Function) bool {
		return w.survey.reach(root(fn)).functions[w.entry.fn]
	})
	isCounter := len(writers) > 0 && gotype.IsBasic(t, types.IsInteger|types.IsBoolean)
	return isCounter && w.entry.isHandler() && !setByCaller && w.isStateType(owner)
}

// takesCalls tells a method that keeps state from a constructor, an option or a setter.
func takesCalls(fn *ssa.Function) bool {
	return fn.Parent() == nil && !isConstructor(fn) && !setterName.MatchString(fn.Name())
}

// isStateType reports whether the entry writes some field of t.
func (w *world) isStateType(t types.Type) bool {
	fields, ok := gotype.Pointee(t).Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		if slices.ContainsFunc(w.survey.writers[keyOf(t, i)], w.entry.reaches) {
			return true
		}
	}
	return false
}

// argument makes up a parameter. What a pointer to a counter, list or table points to is state, and starts empty.
func (w *world) argument(param *types.Var, depth int) interp.Value {
	t := param.Type()
	if constructor := w.constructor(t); constructor != nil && w.construct && depth < 2 && constructor != w.entry.fn {
		return w.build(constructor, t, depth)
	}
	switch under := t.Underlying().(type) {
	case *types.Pointer:
		switch under.Elem().Underlying().(type) {
		case *types.Struct:
		case *types.Map:
			return interp.New(new(interp.Map))
		default:
			return interp.New(w.m.Zero(under.Elem()))
		}
	case *types.Map:
		if w.entry.isHandler() && depth == 0 {
			return new(interp.Map)
		}
	}
	return &interp.Guess{Type: t, Origin: param.Name(), Var: param}
}

func (w *world) build(constructor *ssa.Function, t types.Type, depth int) interp.Value {
	var args []interp.Value
	for param := range constructor.Signature.Params().Variables() {
		args = append(args, w.argument(param, depth+1))
	}
	v := w.m.Apply(&interp.Func{Code: constructor}, args...)
	if results, ok := v.(interp.Tuple); ok {
		v = results[0]
	}
	made := constructor.Signature.Results().At(0).Type()
	w.guessHooks(v, made)
	switch wantsPointer, isPointer := gotype.Pointee(t) != t, gotype.Pointee(made) != made; {
	case wantsPointer && !isPointer:
		return interp.New(v)
	case isPointer && !wantsPointer:
		return w.m.Load(w.m.Plain(v))
	}
	return v
}

// guessHooks makes unknown the callbacks that a constructor leaves nil, and that a setter or an option may install.
func (w *world) guessHooks(v interp.Value, t types.Type) {
	home, fields := w.surveyOf(packageOf(t)), gotype.StructOf(t)
	cell, isPointer := v.(*interp.Value)
	if !isPointer || cell == nil {
		return
	}
	isSetByOthers := func(i int) bool {
		writers := home.writers[keyOf(t, i)]
		return len(writers) > 0 && !slices.ContainsFunc(writers, w.entry.reaches)
	}
	for i, value := range w.m.Fields(cell) {
		field := fields.Field(i)
		if gotype.Is[*types.Signature](field.Type()) && interp.IsNil(value) && isSetByOthers(i) {
			origin := gotype.TypeName(t) + "." + field.Name()
			w.m.Fields(cell)[i] = &interp.Guess{Type: field.Type(), Origin: origin, Var: field}
		}
	}
}

func isConstructor(fn *ssa.Function) bool {
	return fn.Signature.Recv() == nil && fn.Parent() == nil && constructorName.MatchString(fn.Name())
}

// constructor returns the function with the fewest parameters that makes a t, or nil.
func (e *engine) constructor(t types.Type) *ssa.Function {
	if home := e.surveyOf(packageOf(t)); home != nil {
		return home.constructors[gotype.TypeName(t)]
	}
	return nil
}
