package flow

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strconv"
	"strings"
)

// Decodes reports whether the call parses text into the pointer that it is given.
func (c *Call) Decodes() bool {
	return strings.Contains(c.Name, "Unmarshal") || strings.HasPrefix(c.Name, "Decode") || c.Name == "ReadJSON"
}

// Encodes reports whether the call writes its argument as JSON.
func (c *Call) Encodes() bool { return strings.HasPrefix(c.Name, "Marshal") || c.Name == "Encode" }

// Prints reports whether the call only formats or logs its arguments.
func (c *Call) Prints() bool {
	for _, verb := range []string{"print", "fprint", "debug", "info", "warn", "error", "trace", "log", "fatal"} {
		if len(c.Name) >= len(verb) && strings.EqualFold(c.Name[:len(verb)], verb) {
			return true
		}
	}
	path := c.Package()
	return strings.HasSuffix(path, "log") || strings.HasSuffix(path, "/zap") || strings.HasSuffix(path, "/logrus")
}

// OnlyReads reports whether the call is known to leave its arguments as they are.
func (c *Call) OnlyReads() bool { return c.Encodes() || c.Prints() }

// IsDocument reports whether t is a gjson result, whose fields all give the value that it holds.
func IsDocument(t types.Type) bool {
	return TypeName(t) == "Result" && strings.HasSuffix(PackageOf(t), "/gjson")
}

// library returns the result of a call whose meaning its name and signature tell, or nil.
func (w *walker) library(c *Call, call *ast.CallExpr) *Value {
	signature, _ := under(w.info.TypeOf(call.Fun)).(*types.Signature)
	if signature == nil {
		return nil
	}
	path, typ := c.Package(), w.info.TypeOf(call)
	switch {
	case strings.HasSuffix(path, "/gjson"):
		return w.document(c, call)
	case c.Recv != nil && IsBuilder(c.Func.Signature().Recv().Type()):
		return w.builder(c, call)
	case c.Recv != nil:
		return w.accessor(c, call)
	case len(c.Args) == 0 || len(c.Args) != len(call.Args):
		return nil
	case (path == "fmt" || path == "io") && len(c.Args) > 1 && IsBuilder(w.info.TypeOf(call.Args[0])):
		last := len(c.Args) - 1
		w.store(Append, w.Deref(c.Args[0]), c.Args[last], call, call.Args[last])
		return c.Args[0]
	case path == "bytes" && strings.HasPrefix(c.Name, "NewBuffer"):
		buffer := w.fresh(Object, Pointee(typ), call)
		w.store(Set, buffer, c.Args[0], call, call.Args[0])
		return w.address(buffer)
	case path == "slices" && c.Name == "IndexFunc":
		if loop, results := w.forEach(call, c.Args[0], c.Args[1], false); len(results) == 1 {
			return loop.Position
		}
	case path == "cmp" && c.Name == "Or":
		return w.choice(c.Args...)
	case (path == "strings" || path == "bytes") && c.Name == "TrimSpace":
		return w.operation("trim", typ, call, c.Args...)
	case path == "maps" || path == "slices":
		if c.Name == "Clone" {
			return c.Args[0]
		}
		if c.Name == "All" || c.Name == "Keys" || c.Name == "Values" {
			return w.operation(c.Name, typ, call, c.Args...)
		}
	case len(c.Args) == 1 && signature.Results().Len() == 1 && signature.Params().Len() == 1:
		return w.wrapper(c, call, signature.Params().At(0).Type(), typ)
	}
	return nil
}

// wrapper sees through helpers such as aws.String, aws.ToString and openai.String.
func (w *walker) wrapper(c *Call, call *ast.CallExpr, from, to types.Type) *Value {
	switch {
	case Is[*types.Pointer](to) && types.Identical(Pointee(to), from):
		return w.pointerTo(c.Args[0], call)
	case Is[*types.Pointer](from) && types.Identical(Pointee(from), to):
		return w.Load(w.Deref(c.Args[0]), w.now())
	case TypeName(to) == "Opt" || TypeName(to) == "Field" && strings.HasSuffix(PackageOf(to), "/param"):
		return c.Args[0]
	}
	return nil
}

func (w *walker) builder(c *Call, call *ast.CallExpr) *Value {
	text := w.Deref(c.Recv)
	switch {
	case strings.HasPrefix(c.Name, "Write") && len(c.Args) == 1:
		w.store(Append, text, c.Args[0], call, call.Args[0])
	case c.Name == "Reset" || c.Name == "Truncate":
		w.store(Delete, text, text, call, nil)
	case c.Name == "Len":
		return w.path(w.Load(text, w.now()), Length, "", nil)
	default:
		return w.Load(text, w.now())
	}
	return text
}

// accessor takes GetX and SetX for field X, and a union's AsX for the union.
func (w *walker) accessor(c *Call, call *ast.CallExpr) *Value {
	owner := c.Func.Signature().Recv().Type()
	fields := StructOf(owner)
	if fields == nil {
		return nil
	}
	if len(c.Args) == 0 && len(c.Name) > 2 && strings.HasPrefix(c.Name, "As") && ast.IsExported(c.Name[2:]) {
		return c.Recv
	}
	for i := range fields.NumFields() {
		switch verb, ok := strings.CutSuffix(c.Name, fields.Field(i).Name()); {
		case ok && verb == "Get" && len(c.Args) == 0:
			return w.read(w.used(w.Field(c.Recv, owner, i), call, nil), call)
		case ok && verb == "Set" && len(c.Args) == 1:
			w.store(Set, w.Field(c.Recv, owner, i), c.Args[0], call, call.Args[0])
			return c.Recv
		}
	}
	return nil
}

// document reads gjson's paths as fields and elements.
func (w *walker) document(c *Call, call *ast.CallExpr) *Value {
	args := (&closure{receiver: c.Recv}).bind(c.Args)
	switch {
	case len(args) == 0 || strings.HasPrefix(c.Name, "Valid"):
		return nil
	case c.Name == "Exists" || strings.HasPrefix(c.Name, "Is"):
		return w.asserted(args[0], nil)
	case len(args) == 1:
		return args[0]
	case c.Name == "ForEach":
		if loop, _ := w.forEach(call, args[0], args[1], true); loop != nil {
			return args[0]
		}
	case args[1].Text() != "":
		v := args[0]
		for step := range strings.SplitSeq(args[1].Text(), ".") {
			if n, err := strconv.ParseInt(step, 10, 64); err == nil {
				key := w.newValue(Value{Kind: Const, Const: constant.MakeInt64(n)})
				v = w.used(w.elem(v, key, nil), call, key)
			} else {
				v = w.used(w.member(v, step), call, nil)
			}
		}
		return v
	}
	return nil
}
