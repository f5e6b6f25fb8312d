package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// Name returns the full name of what call runs, such as "len" or "maps.Keys", or "" for a function value.
func (e *Editor) Name(call *ast.CallExpr) string {
	switch callee := typeutil.Callee(e.Info, call).(type) {
	case *types.Builtin:
		return callee.Name()
	case *types.Func:
		return strings.TrimPrefix(callee.FullName(), "golang.org/x/exp/")
	}
	return ""
}

// libraryUse tells what a call that leaves the package does with its arguments.
func (e *Editor) libraryUse(call *ast.CallExpr) Kind {
	callee, _ := typeutil.Callee(e.Info, call).(*types.Func)
	if callee == nil || callee.Pkg() == nil {
		return Passed
	}
	switch name, does := e.Name(call), libcall.Of(callee, callee.Name()); {
	case libcall.Sorters.Has(name):
		return Sorted
	case libcall.Comparers.Has(name):
		return Compared
	case does == libcall.Decodes:
		return Decoded
	case does == libcall.Encodes:
		return Encoded
	case libcall.SurelyLogs(callee):
		return Logged
	}
	return Passed
}

// Pure reports whether evaluating expr once more, or once less, changes nothing.
func (e *Editor) Pure(expr ast.Expr) bool {
	region := e.Reach(expr)
	return len(e.Effects(region)) == 0 && !slices.ContainsFunc(region.Nodes, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			return e.Callee(node) == nil && !e.pureCall(node)
		case *ast.UnaryExpr:
			return node.Op == token.ARROW
		case *ast.SendStmt, *ast.GoStmt:
			return true
		}
		return false
	})
}

// Effects returns the places that a region changes, less the local variables of its own functions.
func (e *Editor) Effects(r Region) []ast.Expr {
	return slices.DeleteFunc(e.Changed(r), func(place ast.Expr) bool {
		v := e.Root(place)
		_, whole := place.(*ast.Ident)
		if v == nil {
			return whole // the blank identifier
		}
		return (whole || v.Kind() == types.LocalVar && !gotype.Is[*types.Pointer](v.Type())) && r.Has(e.Declaration(v))
	})
}

func (e *Editor) pureCall(call *ast.CallExpr) bool {
	if e.wrapped(call) != nil || libcall.Pure.Has(e.Name(call)) {
		return true
	}
	callee, _ := typeutil.Callee(e.Info, call).(*types.Func)
	if callee == nil || callee.Signature().Recv() == nil {
		return false
	}
	// A generated getter: GetName for the field Name.
	gets, _, _ := libcall.Accessor(callee.Name())
	field, _, _ := types.LookupFieldOrMethod(callee.Signature().Recv().Type(), true, nil, gets)
	_, isField := field.(*types.Var)
	return isField && len(call.Args) == 0
}

// IsEmpty reports whether expr gives nil, an empty text, or a new map, list or builder with nothing in it.
func (e *Editor) IsEmpty(expr ast.Expr) bool {
	switch expr := e.Bare(expr).(type) {
	case *ast.CompositeLit:
		return len(expr.Elts) == 0
	case *ast.CallExpr:
		return e.Name(expr) == libcall.Make || e.Name(expr) == libcall.New
	case *ast.SliceExpr:
		return expr.High != nil && e.IsConstant(expr.High, "0")
	default:
		return e.Info.Types[expr].IsNil() || e.IsConstant(expr, `""`)
	}
}

// IsConstant reports whether expr is a constant with the given value, as Go writes it.
func (e *Editor) IsConstant(expr ast.Expr, value string) bool {
	constant := e.Info.Types[e.Bare(expr)].Value
	return constant != nil && constant.ExactString() == value
}
