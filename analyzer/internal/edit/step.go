package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// visit takes one step along the trail from expr, which has the value some depth inside it.
func (t *Trail) visit(expr ast.Expr, depth int) {
	if t.visited[visit{expr, depth}] {
		return
	}
	use := t.UseOf(expr)
	t.visited[visit{expr, depth}], use.Depth = true, depth
	if use.Kind == Written {
		t.write(use)
		return
	}
	t.gives[expr] = !t.shallow || depth > 0
	call, _ := use.In.(*ast.CallExpr)
	switch {
	case call != nil && libcall.SameElements.Has(t.Name(call)) && depth > 0:
		t.visit(call, depth)
	case use.Kind == Copied && (depth > 0 || !t.shallow):
		t.copy(use)
	case use.Kind == Selected && (depth > 0 || !t.shallow) && t.enterReceiver(use):
	case depth > 0:
		t.open(use)
	default:
		t.add(use)
	}
}

// enterReceiver follows the value into one of the package's methods.
func (t *Trail) enterReceiver(use Use) bool {
	method := t.definition(t.Object(use.In.(*ast.SelectorExpr).Sel))
	signature := t.signature(method)
	if signature == nil || signature.Recv() == nil {
		return false
	}
	t.enter(signature.Recv(), use.Depth)
	return true
}

// open follows the value out of the list or map that use is about. What is done to that alone is no use of the value.
func (t *Trail) open(use Use) {
	switch in := use.In.(type) {
	case *ast.IndexExpr:
		if use.Kind == Subscripted {
			t.visit(in, use.Depth-1)
			return
		}
	case *ast.SliceExpr:
		t.visit(in, use.Depth)
		return
	case *ast.RangeStmt:
		element := in.Value
		if gotype.Is[*types.Signature](t.Info.TypeOf(in.X)) {
			element = in.Key // of an iterator
		}
		t.assign(use, element, use.Depth-1)
		return
	}
	if !use.Is(Measured, Deleted, Sorted, Ranged) && !t.TestsNil(use) {
		t.add(use)
	}
}

// copy follows the value to where use puts it.
func (t *Trail) copy(use Use) {
	switch in := use.In.(type) {
	case *ast.AssignStmt, *ast.ValueSpec:
		targets, values := sides(in)
		if i := slices.Index(values, use.Expr); i >= 0 && i < len(targets) {
			t.assign(use, targets[i], use.Depth)
			return
		}
	case *ast.KeyValueExpr:
		t.copyToLiteral(use, t.Parent(in).(*ast.CompositeLit), in)
		return
	case *ast.CompositeLit:
		t.copyToLiteral(use, in, use.Expr)
		return
	case *ast.ReturnStmt:
		if signature := t.signature(t.Function(in)); signature != nil && signature.Results().Len() == len(in.Results) {
			t.enterResult(t.Function(in), slices.Index(in.Results, use.Expr), use.Depth)
			return
		}
	case *ast.CallExpr:
		if t.copyToCallee(use, in) {
			return
		}
	}
	use.Kind = Unknown
	t.add(use)
}

func (t *Trail) assign(use Use, target ast.Expr, depth int) {
	if name, ok := target.(*ast.Ident); target == nil || ok && name.Name == "_" {
		return
	}
	t.gives[fed{target}] = true
	if use.Kind, use.To = Copied, t.Target(target); !t.enterPlace(target, depth) {
		use.Kind = Unknown
	}
	t.add(use)
}

// Target returns the variable or field that expr is, or is an element of. It may be nil.
func (e *Editor) Target(expr ast.Expr) (v *types.Var) {
	switch expr := e.Bare(expr).(type) {
	case *ast.Ident:
		v, _ = e.Object(expr).(*types.Var)
	case *ast.SelectorExpr:
		v, _ = e.Object(expr.Sel).(*types.Var)
	case *ast.IndexExpr:
		v = e.Target(expr.X)
	}
	return v
}

func (t *Trail) copyToLiteral(use Use, literal *ast.CompositeLit, element ast.Expr) {
	fields := Fields(t.Info.TypeOf(literal))
	if fields == nil {
		t.visit(literal, use.Depth+1)
		return
	}
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		t.assign(use, pair.Key, use.Depth)
	} else if i := slices.Index(literal.Elts, element); i >= 0 && i < len(fields) {
		use.To = fields[i]
		t.add(use)
		t.enter(fields[i], use.Depth)
	}
}

func (t *Trail) copyToCallee(use Use, call *ast.CallExpr) bool {
	i := slices.Index(call.Args, use.Expr)
	if t.Name(call) == libcall.Append {
		t.appended(call, use, i)
		return true
	}
	signature := t.signature(t.Callee(call))
	if signature == nil || i >= signature.Params().Len() && !signature.Variadic() {
		return false
	}
	depth, last := use.Depth, signature.Params().Len()-1
	if signature.Variadic() && i >= last && !call.Ellipsis.IsValid() {
		i, depth = last, depth+1
	}
	t.enter(signature.Params().At(i), depth)
	return true
}

// appended follows argument i of append to its result.
func (t *Trail) appended(call *ast.CallExpr, use Use, i int) {
	depth := use.Depth
	if i > 0 && !call.Ellipsis.IsValid() {
		depth++
	}
	for _, element := range call.Args[1:] {
		if depth > 0 {
			t.writes = append(t.writes, Use{Kind: Written, Expr: call, In: call, Other: element, Depth: depth - 1})
		}
	}
	t.add(use)
	t.visit(call, depth)
}

// Adds reports whether node is an assignment with an operator, such as +=.
func Adds(node ast.Node) bool {
	assign, ok := node.(*ast.AssignStmt)
	return ok && assign.Tok != token.ASSIGN && assign.Tok != token.DEFINE
}
