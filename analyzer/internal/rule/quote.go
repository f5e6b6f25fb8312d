package rule

import (
	"cmp"
	"go/ast"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// Quote returns the user's own words for v.
func Quote(v *flow.Value) string {
	v = v.Options()[0].Bare()
	switch {
	case v.Kind == flow.Const && v.Const != nil:
		return v.Const.String()
	case v.Kind == flow.Length:
		return "len(" + Quote(v.Base) + ")"
	case !v.IsPath() && v.Var != nil:
		return v.Var.Name()
	case len(v.Uses) > 0:
		return types.ExprString(v.Uses[0].Node)
	case len(v.Names) > 0:
		return v.Names[0].Name()
	case v.Kind == flow.Field && v.Var != nil:
		return QuoteName(v.Base) + "." + v.Var.Name()
	case v.Kind == flow.Field:
		return cmp.Or(v.Tag, v.Name)
	case v.Kind == flow.Elem:
		return Quote(v.Base) + "[…]"
	}
	if expr, ok := v.Node.(ast.Expr); ok {
		return types.ExprString(expr)
	}
	return "the value"
}

// QuoteName is like Quote, but prefers a variable that holds v.
func QuoteName(v *flow.Value) string {
	if v = v.Bare(); len(v.Names) > 0 {
		return v.Names[0].Name()
	}
	return Quote(v)
}
