package emptyargs

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// checkOmitted reports a tool_use block that is sent with its input in a map which JSON leaves out when it is empty:
//
//	Input map[string]any `json:"input,omitempty"`
//	…
//	block{Type: "tool_use", ID: call.ID, Name: call.Name, Input: arguments}
//
// No value of the map helps, so this needs no run, and holds whatever types the history comes in.
func checkOmitted(c *rule.Check, m *model.Model) {
	seen := map[*types.Var]bool{}
	for cursor := range m.Syntax.Root().Preorder((*ast.CompositeLit)(nil)) {
		literal := cursor.Node().(*ast.CompositeLit)
		if !isToolUse(m.Pass.TypesInfo, literal) || isInTest(m, literal) {
			continue
		}
		block := gotype.Pointee(m.Pass.TypesInfo.TypeOf(literal))
		field := omittedInput(block)
		if field == nil || seen[field] {
			continue
		}
		if input := toolInput(m.Pass.TypesInfo, literal, field); input != nil && isSent(m, block) {
			seen[field] = true
			fix := keepEmpty(c, m, input, field)
			c.Report(input, fix, "omitempty leaves %s out of a call without arguments, and a tool_use block must "+
				"have its input; give the field a type that keeps {}, such as json.RawMessage", field.Name())
		}
	}
}

// omittedInput returns the map that holds a block's input, if that is tagged omitempty and the tag has its way.
func omittedInput(block types.Type) *types.Var {
	fields := gotype.StructOf(block)
	if fields == nil {
		return nil
	}
	for i := range fields.NumFields() {
		name, tag := gotype.WireName(fields, i)
		if name == dialect.InputField && gotype.Is[*types.Map](fields.Field(i).Type()) && libcall.OmitsEmpty(tag) {
			return fields.Field(i)
		}
	}
	return nil
}

func isToolUse(info *types.Info, literal *ast.CompositeLit) bool {
	return slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return false
		}
		value := info.Types[pair.Value].Value
		return value != nil && value.Kind() == constant.String && constant.StringVal(value) == dialect.ToolUseType
	})
}

// toolInput returns the element of a literal that sets its input to a call's arguments, or nil.
func toolInput(info *types.Info, literal *ast.CompositeLit, field *types.Var) ast.Node {
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		key, _ := pair.Key.(*ast.Ident)
		// A literal map is a fixed input, or the placeholder that opens a streamed block.
		if _, isFixed := pair.Value.(*ast.CompositeLit); !isFixed && info.Uses[key] == field {
			return pair
		}
	}
	return nil
}

// isSent reports whether the package encodes a request or a reply that holds such blocks.
func isSent(m *model.Model, block types.Type) bool {
	info := m.Pass.TypesInfo
	for cursor := range m.Syntax.Root().Preorder((*ast.CallExpr)(nil)) {
		call := cursor.Node().(*ast.CallExpr)
		callee, ok := typeutil.Callee(info, call).(*types.Func)
		if !ok || isInTest(m, call) || !mayEncode(callee) {
			continue
		}
		for i, arg := range call.Args[:min(len(call.Args), callee.Signature().Params().Len())] {
			_, isTarget := arg.(*ast.UnaryExpr) // post(ctx, request, &reply)
			takesAny := types.IsInterface(callee.Signature().Params().At(i).Type())
			if takesAny && !isTarget && isMessage(info.TypeOf(arg)) && holds(info.TypeOf(arg), block, 0) {
				return true
			}
		}
	}
	return false
}

func mayEncode(fn *types.Func) bool {
	effect := libcall.Of(fn, fn.Name())
	return effect == libcall.Encodes || effect == libcall.Unknown
}

// isMessage reports whether t has the members of one of Anthropic's requests or replies.
func isMessage(t types.Type) bool {
	fields := gotype.StructOf(t)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		if name, tag := gotype.WireName(fields, i); tag != "" && slices.Contains(dialect.MessageFields, name) {
			return true
		}
	}
	return false
}

// maxDepth reaches from a request through its messages to their blocks.
const maxDepth = 8

// holds reports whether JSON made from t can have a block in it, by way of tags alone.
func holds(t, block types.Type, depth int) bool {
	t = gotype.Pointee(t)
	if depth > maxDepth || libcall.EncodesItself(t) {
		return false
	}
	if types.Identical(t, block) {
		return true
	}
	if gotype.Is[*types.Slice](t) {
		return holds(gotype.ElemOf(t), block, depth+1)
	}
	fields := gotype.StructOf(t)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		name, _ := gotype.WireName(fields, i)
		member := fields.Field(i).Type()
		// A message's content is text or blocks, so its type is often any.
		if name == dialect.ContentField && types.IsInterface(member) && gotype.PackageOf(t) == gotype.PackageOf(block) {
			return !libcall.EncodesItself(block)
		}
		if holds(member, block, depth+1) {
			return true
		}
	}
	return false
}

func isInTest(m *model.Model, node ast.Node) bool {
	return strings.HasSuffix(m.Pass.Fset.File(node.Pos()).Name(), "_test.go")
}
