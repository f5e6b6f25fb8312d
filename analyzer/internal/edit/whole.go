package edit

import (
	"go/ast"
	"go/types"
	"iter"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// WholeUses yields the uses that see all the fields of a struct of type t: comparisons, keys of
// maps, and whatever is done with it once it has become an any.
func (e *Editor) WholeUses(t types.Type) iter.Seq[Use] {
	known := e.typeIndex().wholeUses
	if _, ok := known[t]; !ok {
		known[t] = nil
		for _, expr := range e.valuesHolding(t) {
			known[t] = append(known[t], e.wholeUsesOf(expr, t)...)
		}
	}
	return slices.Values(known[t])
}

func (e *Editor) wholeUsesOf(expr ast.Expr, t types.Type) []Use {
	use, outer := e.UseOf(expr), e.Info.TypeOf(expr)
	_, byLibrary := use.In.(*ast.CallExpr)
	switch {
	case use.Expr != expr || use.Kind == Encoded && !Holds(outer, t, Encodes):
	case use.Is(Compared, Key) && !e.TestsNil(use) && (byLibrary || Holds(outer, t, Compares)):
		return []Use{use}
	case e.becomesAny(use):
		return slices.DeleteFunc(slices.Collect(e.Follow(expr).Uses()), func(boxed Use) bool {
			return boxed.Kind == Written || e.TestsNil(boxed)
		})
	}
	return nil
}

// HandsOut reports whether a region gives the struct that has the field place to code out of sight, other than a
// logger.
func (e *Editor) HandsOut(r Region, place ast.Expr, except []ast.Expr) bool {
	field, ok := e.Bare(place).(*ast.SelectorExpr)
	if !ok {
		return false
	}
	owner := gotype.Pointee(e.Info.TypeOf(field.X))
	return slices.ContainsFunc(r.Nodes, func(node ast.Node) bool {
		expr, _ := node.(ast.Expr)
		if expr == nil || !e.Info.Types[expr].IsValue() ||
			!Holds(gotype.Pointee(e.Info.TypeOf(expr)), owner, Compares) {
			return false
		}
		if slices.ContainsFunc(except, func(other ast.Expr) bool { return e.Root(other) == e.Root(expr) }) {
			return false
		}
		use := e.UseOf(expr)
		_, sent := use.In.(*ast.SendStmt)
		return sent || use.Is(Passed, Encoded)
	})
}

// becomesAny reports whether use converts its value to an interface without methods.
func (e *Editor) becomesAny(use Use) bool {
	var to types.Type
	switch in := use.In.(type) {
	case *ast.CallExpr:
		to = e.parameterType(in, slices.Index(in.Args, use.Expr))
	case *ast.AssignStmt, *ast.ValueSpec:
		targets, values := sides(in)
		if i := slices.Index(values, use.Expr); i >= 0 && i < len(targets) {
			to = e.Info.TypeOf(targets[i])
		}
	case *ast.KeyValueExpr:
		to = gotype.ElemOf(e.Info.TypeOf(e.Parent(in).(ast.Expr)))
		if to == nil {
			to = e.Info.TypeOf(in.Key)
		}
	case *ast.CompositeLit:
		to = gotype.ElemOf(e.Info.TypeOf(in))
	case *ast.SendStmt:
		to = gotype.ElemOf(e.Info.TypeOf(in.Chan))
	case *ast.ReturnStmt:
		if signature := e.signature(e.Function(in)); signature != nil && signature.Results().Len() == len(in.Results) {
			to = signature.Results().At(slices.Index(in.Results, use.Expr)).Type()
		}
	}
	return isAny(to) || isAny(e.Info.TypeOf(use.Expr))
}

func isAny(t types.Type) bool {
	return gotype.Is[*types.Interface](t) && t.Underlying().(*types.Interface).NumMethods() == 0
}

// parameterType returns the type that call gives its argument i. The package's own type parameters count as any.
func (e *Editor) parameterType(call *ast.CallExpr, i int) types.Type {
	signature := e.signature(e.Callee(call))
	if t := e.Info.TypeOf(call.Fun); signature == nil && gotype.Is[*types.Signature](t) {
		signature = t.Underlying().(*types.Signature)
	}
	if signature == nil || i < 0 || signature.Params().Len() == 0 {
		return nil
	}
	last := signature.Params().Len() - 1
	if signature.Variadic() && i >= last {
		return gotype.ElemOf(signature.Params().At(last).Type())
	}
	return signature.Params().At(min(i, last)).Type()
}

// Exposed reports whether the package hands values of type t to others, or takes them, who may encode them.
func (e *Editor) Exposed(t types.Type) bool {
	for _, function := range e.typeIndex().public {
		receiver := function.Signature().Recv()
		if Holds(function.Type(), t, Shows) || receiver != nil && Holds(receiver.Type(), t, Shows) {
			return true
		}
	}
	return false
}

// Nameable reports whether other packages can declare values of type t.
func (e *Editor) Nameable(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && e.public(named.Obj())
}
