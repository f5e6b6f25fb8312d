package edit

import (
	"go/ast"
	"go/types"
	"iter"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// A Trail is a value with all its copies in the package: in variables, fields, lists, and the
// parameters and results of helpers and closures. It ignores the order of statements, and takes
// a field for one place in all structs, so it has every use of the value and perhaps some more.
type Trail struct {
	*Editor
	back    bool // it also goes to where copies come from
	shallow bool // it follows the lists that hold the value, but no copy of the value itself
	uses    []Use
	writes  []Use
	held    []*types.Var
	known   map[Use]bool
	places  map[place]bool
	visited map[visit]bool
	gives   map[ast.Node]bool // expressions that give the value, and targets that are given it
}

// A place is a variable or field, or the elements that lie some depth inside it.
type place struct {
	v     *types.Var
	depth int
}

type visit struct {
	expr  ast.Expr
	depth int
}

// maxDepth ends the trail of a list that is put into itself.
const maxDepth = 4

// Follow returns the trail that leads on from the values of exprs.
func (e *Editor) Follow(exprs ...ast.Expr) *Trail {
	t := &Trail{Editor: e, known: map[Use]bool{}, places: map[place]bool{}}
	t.visited, t.gives = map[visit]bool{}, map[ast.Node]bool{}
	for _, expr := range exprs {
		t.Add(expr)
	}
	return t
}

// Aliases returns the trail of the maps or pointers that exprs name, under all their other names too.
func (e *Editor) Aliases(exprs ...ast.Expr) *Trail {
	t := e.Follow()
	t.back = true
	for _, expr := range exprs {
		t.AddPlace(expr)
	}
	return t
}

// Mentions returns the uses of the variable, field or element that expr names, and not those of its copies.
// A pointer to a builder is followed, as its copies are the same builder.
func (e *Editor) Mentions(expr ast.Expr) *Trail {
	t := e.Follow()
	t.back, t.shallow = true, !gotype.Is[*types.Pointer](e.Info.TypeOf(expr)) || !gotype.IsBuilder(e.Info.TypeOf(expr))
	t.AddPlace(expr)
	return t
}

// MentionsOf is Mentions for a variable or field.
func (e *Editor) MentionsOf(v *types.Var) *Trail {
	t := e.Follow()
	t.shallow = true
	t.enter(v, 0)
	return t
}

// Add follows the value of expr as well.
func (t *Trail) Add(expr ast.Expr) { t.visit(expr, 0) }

// AddPlace follows whatever the place that expr names may hold.
func (t *Trail) AddPlace(expr ast.Expr) {
	if !t.enterPlace(expr, 0) {
		t.add(Use{Expr: expr})
	}
}

// AddKeys follows the keys that a Ranged use takes from a map.
func (t *Trail) AddKeys(use Use) {
	switch in := use.In.(type) {
	case *ast.CallExpr:
		t.visit(in, 1)
	case *ast.RangeStmt:
		t.assign(use, in.Key, 0)
	}
}

// Gives reports whether expr is on the trail.
func (t *Trail) Gives(expr ast.Expr) bool { return t.gives[expr] || t.gives[t.Bare(expr)] }

// Holders returns the variables and fields that hold the value itself.
func (t *Trail) Holders() []*types.Var { return t.held }

// Len returns the number of uses so far.
func (t *Trail) Len() int { return len(t.uses) + len(t.writes) }

// Uses yields the uses on the trail, and then the writes that bring values from elsewhere.
// The trail may be added to meanwhile.
func (t *Trail) Uses() iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for i := 0; i < len(t.uses); i++ {
			if !yield(t.uses[i]) {
				return
			}
		}
		for _, write := range t.writes {
			if !t.fromWithin(write) && !yield(write) {
				return
			}
		}
	}
}

func (t *Trail) fromWithin(write Use) bool {
	_, steps := write.In.(*ast.IncDecStmt)
	if steps || Adds(write.In) {
		return false
	}
	return t.gives[fed{write.Expr}] || write.Other != nil && t.Gives(write.Other)
}

// fed marks a target that is given the value, unlike one that merely gives it.
type fed struct{ ast.Expr }

// Any reports whether test holds for some use.
func (t *Trail) Any(test func(Use) bool) bool {
	for use := range t.Uses() {
		if test(use) {
			return true
		}
	}
	return false
}

func (t *Trail) add(use Use) {
	if !t.known[use] {
		t.known[use], t.uses = true, append(t.uses, use)
	}
}

// enterPlace adds the place that expr names, if it names one.
func (t *Trail) enterPlace(expr ast.Expr, depth int) bool {
	var v *types.Var
	switch expr := t.Bare(expr).(type) {
	case *ast.Ident:
		v, _ = t.Object(expr).(*types.Var)
	case *ast.SelectorExpr:
		v, _ = t.Object(expr.Sel).(*types.Var)
	case *ast.IndexExpr:
		return t.enterPlace(expr.X, depth+1)
	case *ast.CallExpr:
		if signature := t.signature(t.Callee(expr)); signature != nil && signature.Results().Len() == 1 {
			t.enterResult(t.Callee(expr), 0, depth)
			return true
		}
	}
	if v != nil {
		t.enter(v, depth)
	}
	return v != nil
}

// fresh reports whether the trail meets a place for the first time.
func (t *Trail) fresh(v *types.Var, depth int) bool {
	if depth > maxDepth {
		t.add(Use{})
		return false
	}
	seen := t.places[place{v, depth}]
	t.places[place{v, depth}] = true
	return !seen
}

// enter visits every mention of v.
func (t *Trail) enter(v *types.Var, depth int) {
	if v = v.Origin(); !t.fresh(v, depth) {
		return
	}
	if depth == 0 {
		t.held = append(t.held, v)
	}
	if t.shared(v) {
		t.add(Use{To: v, Depth: depth})
	}
	for _, name := range t.mentionsOf(v) {
		switch parent := t.Parent(name).(type) {
		case *ast.Field:
			t.enterSignature(v, name, depth)
		case *ast.SelectorExpr:
			if parent.Sel == name {
				t.visit(parent, depth)
			} else {
				t.visit(name, depth)
			}
		default:
			t.visit(name, depth)
		}
	}
}

// enterSignature notes what the callers of a function give its parameter v, or do with its result v.
func (t *Trail) enterSignature(v *types.Var, name *ast.Ident, depth int) {
	function := t.Function(name)
	signature := t.signature(function)
	if v.IsField() || signature == nil {
		return
	}
	if i := slices.Index(slices.Collect(signature.Results().Variables()), v); i >= 0 {
		t.enterResult(function, i, depth)
		return
	}
	calls, open := t.callers(function)
	if open {
		t.write(Use{Kind: Written, Expr: name, In: function, Depth: depth})
	}
	for _, call := range calls {
		t.write(Use{Kind: Written, Expr: name, In: call, Other: argumentFor(v, signature, call), Depth: depth})
	}
}

// argumentFor returns what call gives the parameter or receiver v, or nil.
func argumentFor(v *types.Var, signature *types.Signature, call *ast.CallExpr) ast.Expr {
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && v == signature.Recv() {
		return method.X
	}
	if i := slices.Index(slices.Collect(signature.Params().Variables()), v); i >= 0 && i < len(call.Args) {
		return call.Args[i]
	}
	return nil
}

// enterResult visits the calls of function, for its result i.
func (t *Trail) enterResult(function ast.Node, i, depth int) {
	results := t.signature(function).Results()
	if !t.fresh(results.At(i), -1-depth) { // a named result is a variable too, at its true depth
		return
	}
	calls, open := t.callers(function)
	if open {
		t.add(Use{In: function, To: results.At(i), Depth: depth})
	}
	for _, call := range calls {
		if targets, _ := sides(t.Parent(call)); results.Len() == 1 {
			t.visit(call, depth)
		} else if len(targets) == results.Len() {
			t.assign(Use{Expr: call, In: t.Parent(call)}, targets[i], depth)
		} else {
			t.add(Use{Expr: call, In: t.Parent(call), Depth: depth})
		}
	}
	t.enter(results.At(i), depth)
	for node := range ast.Preorder(function) {
		if exit, ok := node.(*ast.ReturnStmt); ok && len(exit.Results) > 0 && t.Function(exit) == function {
			value := exit.Results[min(i, len(exit.Results)-1)]
			t.write(Use{Kind: Written, Expr: value, In: exit, Other: value, Depth: depth})
		}
	}
}

func (t *Trail) write(use Use) {
	t.writes = append(t.writes, use)
	if !t.back || t.shallow && use.Depth == 0 {
		return
	}
	if loop, ok := use.In.(*ast.RangeStmt); ok && use.Expr == loop.Value {
		t.gives[fed{use.Expr}] = t.enterPlace(loop.X, use.Depth+1)
	} else if use.Other != nil {
		t.enterPlace(use.Other, use.Depth)
	}
}
