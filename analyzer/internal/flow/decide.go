package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
)

// decide tells whether cond holds, if the constants that running functions were called with settle it.
// Other constants settle nothing: a variable may be written out of sight, and a declared switch may be flipped.
func (w *walker) decide(cond *Value) (holds, settled bool) {
	if w.isArgument(cond) && cond.Const.Kind() == constant.Bool {
		return constant.BoolVal(cond.Const), true
	}
	if cond.Kind != Operation {
		return false, false
	}
	switch cond.Name {
	case "!":
		holds, settled = w.decide(cond.Args[0])
		return !holds, settled
	case "&&", "||":
		enough := cond.Name == "||"
		left, leftSettled := w.decide(cond.Args[0])
		right, rightSettled := w.decide(cond.Args[1])
		if leftSettled && left == enough || rightSettled && right == enough {
			return enough, true
		}
		return !enough, leftSettled && rightSettled
	case "==", "!=":
		a, b := cond.Args[0], cond.Args[1]
		if isSpelled(a) && isSpelled(b) && a.Const.Kind() == b.Const.Kind() && (w.isArgument(a) || w.isArgument(b)) {
			return constant.Compare(a.Const, token.EQL, b.Const) == (cond.Name == "=="), true
		}
	}
	return false, false
}

// isArgument reports whether v is a constant written in the call of a function that is running.
func (w *walker) isArgument(v *Value) bool {
	return isSpelled(v) && slices.ContainsFunc(w.frames, func(f *frame) bool {
		return f.scope.Call != nil && slices.ContainsFunc(f.scope.Call.Args, func(arg ast.Expr) bool { return arg == v.Node })
	})
}

func isSpelled(v *Value) bool {
	return v.Kind == Const && v.Node != nil && v.Const != nil && v.Const.Kind() != constant.Unknown
}
