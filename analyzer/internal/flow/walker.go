package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// A Walker traces the functions of one package.
type Walker struct {
	info    *types.Info
	follow  Follow
	changes *changes
	effects map[*types.Func]libcall.Effect
}

// Follow returns the declaration of a callee that the walk is to enter, or nil.
type Follow func(Site) *ast.FuncDecl

// A Site is a call that the walk has come to.
type Site struct {
	Callee  *types.Func
	Caller  *ast.FuncDecl
	Pos     token.Pos
	Args    []*Value // the receiver first
	Repeats bool     // it is in a loop or a callback
}

// NewWalker returns a Walker that enters the calls that follow lets it.
func NewWalker(info *types.Info, follow Follow) *Walker {
	return &Walker{info, follow, &changes{
		info:     info,
		scanned:  map[*ast.FuncDecl]bool{},
		written:  map[*types.Var][]token.Pos{},
		indirect: map[*types.Var]bool{},
	}, map[*types.Func]libcall.Effect{}}
}

// Walk traces a function whose arguments are unknown.
func (w *Walker) Walk(decl *ast.FuncDecl) *Trace {
	walk := &walker{
		Trace: &Trace{
			paths:   map[pathKey]*Value{},
			choices: map[[maxOptions]*Value]*Value{},
			aliases: map[*Value][]Alias{},
			changes: w.changes,
		},
		info:      w.info,
		follow:    w.follow,
		effects:   w.effects,
		variables: map[*types.Var]binding{},
		entered:   map[*ast.FuncLit]int{},
	}
	w.changes.scan(decl)
	walk.run(Body, function{decl, decl.Recv, decl.Type, decl.Body}, nil, nil)
	return walk.Trace
}

type walker struct {
	*Trace
	info      *types.Info
	follow    Follow
	effects   map[*types.Func]libcall.Effect
	variables map[*types.Var]binding
	entered   map[*ast.FuncLit]int

	seq    int
	scope  *Scope
	facts  *Fact
	frames []*frame
	label  string // of the statement about to be walked
}

// A binding is a variable's place or, if it is never written again, its value.
type binding struct {
	value *Value
	fixed bool
}

type function struct {
	node     ast.Node
	receiver *ast.FieldList
	typ      *ast.FuncType
	body     *ast.BlockStmt
}

type frame struct {
	function
	scope    *Scope
	deferred []*ast.CallExpr
	closures []*Value
}

// A closure is a function literal, or a declared function with the receiver bound to it.
type closure struct {
	literal  *ast.FuncLit
	declared *types.Func
	receiver *Value
	pos      token.Pos
	called   bool
}

func (w *walker) frame() *frame { return w.frames[len(w.frames)-1] }

func (w *walker) now() Point {
	w.seq++
	return Point{w.scope, w.seq, w.facts}
}

func (w *walker) fresh(kind Kind, typ types.Type, node ast.Node) *Value {
	return &Value{Kind: kind, Type: typ, Node: node, Born: w.now()}
}

func (w *walker) enter(kind ScopeKind, node ast.Node) *Scope {
	w.scope = &Scope{Kind: kind, Parent: w.scope, Node: node, End: open, jumped: open, label: w.label}
	w.scope.Start, w.label = w.now(), ""
	if w.Scope == nil {
		w.Scope = w.scope
	}
	if w.scope.Repeats() {
		w.Loops = append(w.Loops, w.scope)
	}
	return w.scope
}

func (w *walker) leave() {
	w.scope.End = w.now().Seq
	w.scope, w.facts = w.scope.Parent, w.scope.Start.facts
}

// declare brings a variable into being with its first value, or with nil for the zero value.
func (w *walker) declare(v *types.Var, value *Value, node ast.Node, expr ast.Expr) {
	isStruct := gotype.Is[*types.Struct](v.Type())
	if value == nil && isStruct {
		value = w.fresh(Object, v.Type(), node)
	}
	if value != nil {
		if !slices.Contains(value.Names, v) {
			value.Names = append(value.Names, v)
		}
		unclaimed := value.Kind == Object && value.Var == nil && len(value.StoredBy) == 0
		if unclaimed && isStruct {
			value.Var = v
			w.variables[v] = binding{value, false}
			return
		}
		if !unclaimed && len(w.changes.written[v]) == 0 {
			w.variables[v] = binding{value, true}
			return
		}
	}
	place := w.fresh(Variable, v.Type(), node)
	place.Var = v
	w.variables[v] = binding{place, false}
	if value == nil {
		value = zero(place)
	}
	w.store(Set, place, value, node, expr)
}

// run walks a function's body and returns its results. The receiver is the first of args.
func (w *walker) run(kind ScopeKind, fn function, call *ast.CallExpr, args []*Value) []*Value {
	scope := w.enter(kind, fn.node)
	scope.Call, scope.Args = call, args
	current := &frame{function: fn, scope: scope}
	w.frames = append(w.frames, current)
	for i, name := range append(names(fn.receiver), names(fn.typ.Params)...) {
		v, ok := w.info.Defs[name].(*types.Var)
		switch {
		case ok && i < len(args):
			w.declare(v, args[i], name, nil)
		case ok:
			w.declare(v, w.fresh(Input, v.Type(), name), name, nil)
		}
	}
	for _, name := range names(fn.typ.Results) {
		if v, ok := w.info.Defs[name].(*types.Var); ok {
			w.declare(v, nil, name, nil)
		}
	}
	w.block(fn.body.List)
	w.facts = scope.Start.facts
	for _, call := range slices.Backward(current.deferred) {
		w.call(call)
	}
	// What nothing here called is for someone else to call.
	for i := 0; i < len(current.closures); i++ {
		if value := current.closures[i]; !value.closure.called {
			w.callBack(Callback, value, nil)
		}
	}
	w.frames = w.frames[:len(w.frames)-1]
	w.leave()

	results := make([]*Value, len(scope.results))
	for i, options := range scope.results {
		// An empty struct stands for no result, as nil does.
		if filled := slices.DeleteFunc(slices.Clone(options), (*Value).isEmptyStruct); len(filled) > 0 {
			options = filled
		}
		results[i] = w.choice(options...)
	}
	return results
}

// names returns one identifier per parameter, nil where it has none.
func names(list *ast.FieldList) []*ast.Ident {
	if list == nil {
		return nil
	}
	var idents []*ast.Ident
	for _, field := range list.List {
		if len(field.Names) == 0 {
			idents = append(idents, nil)
		}
		idents = append(idents, field.Names...)
	}
	return idents
}
