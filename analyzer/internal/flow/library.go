package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// library returns the result of a call whose meaning is known, or nil.
func (w *walker) library(c *Call, call *ast.CallExpr, signature *types.Signature) *Value {
	args, typ := c.Operands(), w.info.TypeOf(call)
	if len(args) == 0 || len(c.Args) != len(call.Args) {
		return nil
	}
	last := len(c.Args) - 1
	switch c.Does {
	case libcall.Outputs, libcall.Appends:
		if last >= 0 && (c.Recv != nil || last > 0 && gotype.IsBuilder(w.info.TypeOf(call.Args[0]))) {
			w.store(Append, w.Deref(args[0]), c.Args[last], call, call.Args[last])
			return args[0]
		}
	case libcall.NewBuffer:
		buffer := w.fresh(Object, gotype.Pointee(typ), call)
		w.store(Set, buffer, args[0], call, call.Args[0])
		return w.address(buffer)
	case libcall.Empties:
		w.store(Delete, w.Deref(args[0]), w.Deref(args[0]), call, nil)
		return args[0]
	case libcall.Measures:
		return w.length(w.Load(w.Deref(args[0]), w.now()))
	case libcall.Content:
		return w.Load(w.Deref(args[0]), w.now())
	case libcall.Searches:
		if loop, results := w.forEach(call, args[0], args[last], false); len(results) == 1 {
			return loop.Position
		}
	case libcall.Picks:
		return w.choice(args...)
	case libcall.Clones:
		return args[0]
	case libcall.Tidies, libcall.Entries, libcall.Keys, libcall.Values:
		v := w.operation(token.ILLEGAL, typ, call, args...)
		v.Does, v.Name = c.Does, c.Name
		return v
	case libcall.Formats:
		if len(args) == 3 && args[0].Text() == "%s%s" {
			return w.operation(token.ADD, typ, call, args[1:]...)
		}
	case libcall.Exists:
		return w.asserted(args[0], nil)
	case libcall.Iterates:
		if loop, _ := w.forEach(call, args[0], args[len(args)-1], true); loop != nil {
			return args[0]
		}
	case libcall.Selects:
		return w.document(args, call)
	case libcall.Unknown:
		if c.Recv != nil {
			return w.accessor(c, call)
		}
		if len(args) == 1 && signature.Params().Len() == 1 && signature.Results().Len() == 1 {
			return w.wrapper(args[0], call, signature.Params().At(0).Type(), typ)
		}
	}
	return nil
}

// wrapper sees through helpers such as aws.String, aws.ToString and openai.String, by their signatures.
func (w *walker) wrapper(arg *Value, call *ast.CallExpr, from, to types.Type) *Value {
	switch {
	case gotype.Is[*types.Pointer](to) && types.Identical(gotype.Pointee(to), from):
		return w.pointerTo(arg, call)
	case gotype.Is[*types.Pointer](from) && types.Identical(gotype.Pointee(from), to):
		return w.Load(w.Deref(arg), w.now())
	case libcall.ClassOf(to) == libcall.Optional:
		return arg
	}
	return nil
}

// accessor takes GetX and SetX for field X, and a union's AsX for the union.
func (w *walker) accessor(c *Call, call *ast.CallExpr) *Value {
	owner := c.Func.Signature().Recv().Type()
	fields := gotype.StructOf(owner)
	if fields == nil {
		return nil
	}
	gets, sets, narrows := libcall.Accessor(c.Name)
	if narrows && len(c.Args) == 0 {
		return c.Recv
	}
	for i := range fields.NumFields() {
		switch name := fields.Field(i).Name(); {
		case name == gets && len(c.Args) == 0:
			return w.read(w.used(w.Field(c.Recv, owner, i), call, nil), call)
		case name == sets && len(c.Args) == 1:
			w.store(Set, w.Field(c.Recv, owner, i), c.Args[0], call, call.Args[0])
			return c.Recv
		}
	}
	return nil
}

// document reads a path such as "choices.0.delta" as fields and elements.
func (w *walker) document(args []*Value, call *ast.CallExpr) *Value {
	v := args[0]
	if len(args) == 1 {
		return v
	}
	if args[1].Text() == "" {
		return nil
	}
	for step := range strings.SplitSeq(args[1].Text(), ".") {
		if n, err := strconv.ParseInt(step, 10, 64); err == nil {
			key := &Value{Kind: Const, Const: constant.MakeInt64(n)}
			v = w.used(w.elem(v, key, nil), call, key)
		} else {
			v = w.used(w.member(v, step), call, nil)
		}
	}
	return v
}
