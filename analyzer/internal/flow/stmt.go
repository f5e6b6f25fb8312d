package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// block walks statements and reports whether they end in a jump.
func (w *walker) block(list []ast.Stmt) (jumps bool) {
	for _, stmt := range list {
		// After a jump, only a label can be reached.
		if _, labelled := stmt.(*ast.LabeledStmt); labelled || !jumps {
			jumps = w.stmt(stmt)
		}
	}
	return jumps
}

func (w *walker) stmt(stmt ast.Stmt) (jumps bool) {
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		return w.block(stmt.List)
	case *ast.LabeledStmt:
		w.label = stmt.Label.Name
		return w.stmt(stmt.Stmt)
	case *ast.ExprStmt:
		w.eval(stmt.X)
		if call, ok := stmt.X.(*ast.CallExpr); ok && w.builtin(call) == builtinPanic {
			return w.jump(w.Scope, true)
		}
	case *ast.AssignStmt:
		w.assignment(stmt)
	case *ast.DeclStmt:
		w.declaration(stmt)
	case *ast.IncDecStmt:
		w.store(Step, w.place(stmt.X), w.fresh(Input, nil, stmt), stmt, nil)
	case *ast.SendStmt:
		w.record(&Call{Node: stmt, Name: send, Recv: w.eval(stmt.Chan), Args: []*Value{w.eval(stmt.Value)}})
	case *ast.GoStmt:
		w.enter(Spawn, stmt)
		w.call(stmt.Call)
		w.leave()
	case *ast.DeferStmt:
		w.frame().deferred = append(w.frame().deferred, stmt.Call)
	case *ast.ReturnStmt:
		return w.returnStmt(stmt)
	case *ast.BranchStmt:
		return w.branchStmt(stmt)
	case *ast.IfStmt:
		return w.ifStmt(stmt)
	case *ast.SwitchStmt:
		return w.switchStmt(stmt)
	case *ast.TypeSwitchStmt:
		w.typeSwitch(stmt)
	case *ast.SelectStmt:
		w.selectStmt(stmt)
	case *ast.ForStmt:
		w.forStmt(stmt)
	case *ast.RangeStmt:
		w.rangeStmt(stmt)
	}
	return false
}

func (w *walker) assignment(stmt *ast.AssignStmt) {
	if stmt.Tok != token.ASSIGN && stmt.Tok != token.DEFINE {
		w.noteUntyped(stmt.Lhs[0])
		place, value := w.place(stmt.Lhs[0]), w.eval(stmt.Rhs[0])
		w.extend(place, value, w.info.TypeOf(stmt.Lhs[0]), stmt, stmt.Rhs[0])
		return
	}
	for i, value := range w.evalAll(stmt.Rhs, len(stmt.Lhs)) {
		w.bind(stmt.Lhs[i], value, stmt, stmt.Rhs[min(i, len(stmt.Rhs)-1)])
	}
}

// bind declares or assigns target.
func (w *walker) bind(target ast.Expr, value *Value, node ast.Node, expr ast.Expr) {
	if name, ok := target.(*ast.Ident); ok {
		if name.Name == "_" {
			return
		}
		if v, ok := w.info.Defs[name].(*types.Var); ok {
			w.declare(v, value, node, expr)
			return
		}
	}
	if target != nil && value != nil {
		w.noteUntyped(target)
		w.assign(w.place(target), value, node, expr)
	}
}

func (w *walker) noteUntyped(target ast.Expr) {
	if field, ok := target.(*ast.SelectorExpr); ok && w.isUntyped(field) {
		w.Untyped = append(w.Untyped, gotype.Fold(field.Sel.Name))
	}
}

func (w *walker) declaration(stmt *ast.DeclStmt) {
	decl, ok := stmt.Decl.(*ast.GenDecl)
	if !ok || decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		if len(spec.Values) == 0 {
			for _, name := range spec.Names {
				w.bind(name, nil, stmt, nil)
			}
			continue
		}
		for i, value := range w.evalAll(spec.Values, len(spec.Names)) {
			w.bind(spec.Names[i], value, stmt, spec.Values[min(i, len(spec.Values)-1)])
		}
	}
}

func (w *walker) returnStmt(stmt *ast.ReturnStmt) bool {
	current := w.frame()
	declared := names(current.typ.Results)
	var values []*Value
	if len(stmt.Results) > 0 {
		values = w.evalAll(stmt.Results, len(declared))
	} else {
		for _, name := range declared {
			if v, ok := w.info.Defs[name].(*types.Var); ok {
				values = append(values, w.content(v))
			}
		}
	}
	if current.scope.results == nil {
		current.scope.results = make([][]*Value, len(declared))
	}
	for i, value := range values {
		current.scope.results[i] = append(current.scope.results[i], value)
	}
	if current.scope.Call == nil && len(values) > 0 {
		w.record(&Call{Node: stmt, Name: ret, Does: libcall.Reads, Args: values})
	}
	return w.jump(current.scope, true)
}

// branchStmt takes a goto for a break from the innermost loop, which is what it mostly does.
func (w *walker) branchStmt(stmt *ast.BranchStmt) bool {
	for s := w.scope; s != w.frame().scope && stmt.Tok != token.FALLTHROUGH; s = s.Parent {
		_, isIf := s.Node.(*ast.IfStmt)
		takes := s.Kind == Loop || stmt.Tok == token.BREAK && s.Kind == Fork && !isIf
		if takes && (stmt.Label == nil || stmt.Tok == token.GOTO || stmt.Label.Name == s.label) {
			return w.jump(s, stmt.Tok != token.CONTINUE)
		}
	}
	return false
}

// jump records that the current scope ends by leaving target.
func (w *walker) jump(target *Scope, breaks bool) bool {
	if w.scope != target || target.Kind == Loop {
		w.scope.Exit, w.scope.Breaks = target, breaks
	}
	if !breaks {
		target.Again = append(target.Again, w.now())
	}
	target.jumped = min(target.jumped, w.now().Seq)
	return true
}

func (w *walker) record(call *Call) {
	call.Point = w.now()
	w.Calls = append(w.Calls, call)
}
