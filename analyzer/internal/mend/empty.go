package mend

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

const emptyTitle = "Take no arguments for {}"

// defaultArguments gives {} to a call without arguments: where its text is parsed, or where its arguments go out.
func (m *mender) defaultArguments() (fixes []*edit.Fix) {
	var sites []ast.Expr
	var nulls []*edit.Fix
	for _, call := range nodes[*ast.CallExpr](m) {
		if m.parsesArguments(call) {
			sites = append(sites, m.Bare(call.Args[0]))
		}
	}
	for _, call := range nodes[*ast.CallExpr](m) {
		if m.History && strings.HasSuffix(m.Name(call), libcall.MarshalSuffix) && m.isArguments(call.Args[0]) &&
			m.seen(call) {
			nulls = append(nulls, m.replaceNull(call))
		}
	}
	parses := len(sites)
	sites = append(sites, m.settings(textPart)...)
	for i, site := range sites {
		if i < parses {
			fixes = append(fixes, m.defaultText(site))
		} else if !m.isDroppedIfEmpty(site) {
			fixes = append(fixes, m.defaultValue(site))
		}
	}
	return append(fixes, nulls...)
}

// replaceNull gives {} where nil arguments have been encoded.
func (m *mender) replaceNull(encoding *ast.CallExpr) *edit.Fix {
	assign, ok := m.Parent(encoding).(*ast.AssignStmt)
	if !ok || m.local(assign.Lhs[0]) == nil {
		return nil
	}
	fix, text := m.newFix(emptyTitle), m.local(assign.Lhs[0])
	test := "string(" + text.Name() + `) == "null"`
	m.above(fix, m.firstRead(fix, text), "if "+test+" {\n"+text.Name()+` = []byte("{}")`+"\n}")
	return fix
}

// isArguments reports whether an expression is named for a call's arguments.
func (m *mender) isArguments(expr ast.Expr) bool {
	return m.gives(expr, textPart) || slices.ContainsFunc(inside[*ast.Ident](expr), func(name *ast.Ident) bool {
		folded := gotype.Fold(name.Name)
		return strings.Contains(folded, "arg") || strings.Contains(folded, "input")
	})
}

// parsesArguments reports whether call decodes text that may be empty.
func (m *mender) parsesArguments(call *ast.CallExpr) bool {
	if len(call.Args) != 2 || !strings.Contains(types.ExprString(call.Fun), libcall.UnmarshalSuffix) || !m.seen(call) {
		return false
	}
	text := m.Bare(call.Args[0])
	// Under a test of the same text, an empty one never gets here.
	for outer := range m.outward(call) {
		if test, ok := outer.(*ast.IfStmt); ok && edit.Contains(test.Body, call) && m.mentions(test.Cond, text) {
			return false
		}
	}
	return m.isString(text) && m.isArguments(text)
}

func (m *mender) mentions(root ast.Node, expr ast.Expr) bool {
	return slices.ContainsFunc(inside[ast.Expr](root), func(other ast.Expr) bool { return m.Same(other, expr) })
}

// isDroppedIfEmpty reports whether a value goes to a map that JSON leaves out when it is empty. No value mends that.
func (m *mender) isDroppedIfEmpty(value ast.Expr) bool {
	var owner ast.Expr
	switch parent := m.Parent(value).(type) {
	case *ast.KeyValueExpr:
		owner = m.Parent(parent).(ast.Expr)
	case *ast.AssignStmt:
		if target, ok := parent.Lhs[0].(*ast.SelectorExpr); ok {
			owner = target.X
		}
	}
	field, tag := m.field(m.Info.TypeOf(owner), textPart)
	return field != nil && gotype.Is[*types.Map](field.Type()) && strings.Contains(tag, ",omitempty")
}

// json.RawMessage(cmp.Or(tc.Function.Arguments, "{}"))
func (m *mender) defaultText(text ast.Expr) *edit.Fix {
	fix := m.newFix(emptyTitle)
	m.orEmptyObject(fix, text)
	return fix
}

func (m *mender) orEmptyObject(fix *edit.Fix, text ast.Expr) {
	if fix.Go("go1.22") && fix.CanImport("cmp", text.Pos()) {
		fix.Insert(text.Pos(), fix.Import("cmp", text.Pos())+".Or(")
		fix.Insert(text.End(), `, "{}")`)
		return
	}
	m.fallBackIn(fix, text, `%s == ""`, `"{}"`)
}

func (m *mender) defaultValue(value ast.Expr) *edit.Fix {
	bare := m.Bare(value)
	t := m.Info.TypeOf(bare)
	encoding, _ := m.firstValue(bare).(*ast.CallExpr)
	switch {
	case t == nil || m.isConstant(bare) || m.Info.Types[bare].IsNil():
	case encoding != nil && strings.HasSuffix(m.Name(encoding), libcall.MarshalSuffix) && gotype.IsBytes(t):
		return m.fallBack(bare, `string(%s) == "null"`, `[]byte("{}")`)
	case gotype.IsBytes(t):
		return m.fallBack(bare, "len(%s) == 0", `[]byte("{}")`)
	case m.isString(bare) && (bare != value || m.Witness != nil && !m.Streams):
		return m.defaultText(bare)
	case m.isString(bare):
	case gotype.Is[*types.Map](t):
		return m.fallBack(bare, "%s == nil", "")
	case types.IsInterface(t) && t.Underlying().(*types.Interface).Empty():
		return m.fallBack(bare, "%s == nil", "map[string]interface{}{}")
	}
	return nil
}

// fallBack puts another value in the place of one that passes a test, in which %s stands for it.
// If value is "", that is an empty map.
func (m *mender) fallBack(expr ast.Expr, test, value string) *edit.Fix {
	fix := m.newFix(emptyTitle)
	m.fallBackIn(fix, expr, test, value)
	return fix
}

func (m *mender) fallBackIn(fix *edit.Fix, expr ast.Expr, test, value string) {
	if value == "" {
		value = fix.Type(m.Info.TypeOf(expr), expr.Pos()) + "{}"
	}
	if fix.Go("go1.18") {
		value = strings.ReplaceAll(value, "interface{}", "any")
	}
	name, statements := m.variable(fix, expr, "arguments", "input", "object")
	m.hoist(fix, expr, statements+"if "+strings.Replace(test, "%s", name, 1)+" {\n"+name+" = "+value+"\n}")
}

// variable returns a variable for expr that new statements may change, and those that declare it.
// It is expr itself if nothing reads that later.
func (m *mender) variable(fix *edit.Fix, expr ast.Expr, names ...string) (name, statements string) {
	if v := m.local(expr); v != nil {
		declared := m.Declaration(v)
		isRepeated := m.loopOf(expr) != m.loopOf(declared) || m.Function(expr) != m.Function(declared)
		if !isRepeated && !m.MentionsOf(v).Any(func(use edit.Use) bool { return use.Pos() > expr.End() }) {
			return v.Name(), ""
		}
	}
	name = m.fresh(expr, names...)
	statements = name + " := " + fix.Text(expr) + "\n"
	fix.Replace(expr, name)
	return name, statements
}
