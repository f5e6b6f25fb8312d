package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// sayCalls makes the finish reason tell of calls that went out with an earlier chunk.
//
//	if sentCall && reason == "stop" {
//		reason = "tool_calls"
//	}
func (m *mender) sayCalls() (fixes []*edit.Fix) {
	plain, wanted := "stop", "tool_calls"
	if strings.Contains(m.What, `"end_turn"`) {
		plain, wanted = "end_turn", "tool_use"
	}
	if !strings.Contains(m.What, strconv.Quote(plain)) {
		return nil
	}
	openings := m.openings(wanted)
	for _, reason := range m.reasons(plain) {
		// An opening that is only kept for later, in a helper with no state, need not set the flag.
		i := slices.IndexFunc(openings, func(opening ast.Node) bool { return len(m.homes(opening, reason)) > 0 })
		if i < 0 {
			continue
		}
		for _, h := range m.homes(openings[i], reason) {
			fix := m.newFix("Finish with " + strconv.Quote(wanted) + " if any chunk had a call")
			flag := m.keep(fix, h, "sentCall", "bool")
			m.above(fix, openings[i], flag.at(openings[i])+" = true")
			var site ast.Node = reason
			var name, statements string
			if v := m.local(reason); v != nil {
				name, site = v.Name(), m.firstRead(fix, v)
			} else {
				name, statements = m.reasonVariable(fix, reason)
			}
			test := flag.at(site) + " && " + name + " == " + strconv.Quote(plain)
			m.above(fix, site, statements+"if "+test+" {\n"+name+" = "+strconv.Quote(wanted)+"\n}")
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// openings returns the places where a call's first event is put together: a literal, or JSON text that names its type.
func (m *mender) openings(kind string) (found []ast.Node) {
	for _, expr := range nodes[ast.Expr](m) {
		literal, _ := expr.(*ast.CompositeLit)
		text, _ := expr.(*ast.BasicLit)
		isOpening := literal != nil && m.carries(literal, namePart) && m.member(literal, idPart) != nil
		if (isOpening || text != nil && strings.Contains(m.text(text), `"type":"`+kind+`"`)) && m.seen(expr) {
			found = append(found, expr)
		}
	}
	return found
}

// reasons returns the values that may go out as the plain reason: variables named for it, and what is set as one.
func (m *mender) reasons(plain string) (found []ast.Expr) {
	for _, define := range nodes[*ast.AssignStmt](m) {
		name, ok := define.Lhs[0].(*ast.Ident)
		isReason := ok && strings.HasSuffix(gotype.Fold(name.Name), "reason")
		if isReason && m.distance(define) == 0 && define.Tok == token.DEFINE {
			found = append(found, name)
		}
	}
	for _, value := range m.settings(reasonPart) {
		isKnown := func(known ast.Expr) bool { return m.local(known) != nil && m.local(known) == m.local(value) }
		// Anthropic's stop reason is never a chat stream's finish reason as it came.
		isSources := plain == "end_turn" && m.gives(value, part{"finishreason"})
		if !slices.ContainsFunc(found, isKnown) && !isSources && (!m.isConstant(value) || m.text(value) == plain) {
			found = append(found, m.Bare(value))
		}
	}
	return slices.DeleteFunc(found, func(reason ast.Expr) bool { return !m.isString(reason) })
}

// reasonVariable is [mender.variable] for a reason, which may be a constant without a type of its own.
func (m *mender) reasonVariable(fix *edit.Fix, reason ast.Expr) (name, statements string) {
	stmt, _ := fix.Statement(reason)
	fix.Require(fix.Visible(reason, stmt.Pos()))
	name, statements = m.variable(fix, reason, "reason", "finishReason", "finish")
	if _, isLiteral := reason.(*ast.BasicLit); isLiteral {
		typed := fix.Convert(fix.Text(reason), types.Typ[types.String], m.Info.TypeOf(reason), reason.Pos())
		statements = name + " := " + typed + "\n"
	}
	return name, statements
}
