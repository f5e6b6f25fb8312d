package mend

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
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
	var openings []ast.Node
	for _, literal := range nodes[*ast.CompositeLit](m) {
		if m.carries(literal, namePart) && m.member(literal, idPart) != nil && m.seen(literal) {
			openings = append(openings, literal)
		}
	}
	for _, reason := range m.settings(reasonPart) {
		reason = m.Bare(reason)
		isSources := wanted == "tool_use" && m.names(reason, part{"finishreason"})
		if !m.isString(reason) || isSources || m.isConstant(reason) && m.text(reason) != plain {
			continue
		}
		// An opening that is only kept for later, in a helper with no state, need not set the flag.
		i := slices.IndexFunc(openings, func(opening ast.Node) bool { return len(m.homes(opening, reason)) > 0 })
		if i < 0 {
			continue
		}
		for _, h := range m.homes(openings[i], reason) {
			fix := m.newFix(`Finish with ` + strconv.Quote(wanted) + ` if any chunk had a call`)
			flag := m.keep(fix, h, "sentCall", "bool")
			m.above(fix, openings[i], flag.at(openings[i])+" = true")
			name, statements := m.reasonVariable(fix, reason)
			test := flag.at(reason) + " && " + name + " == " + strconv.Quote(plain)
			m.hoist(fix, reason, statements+"if "+test+" {\n"+name+" = "+strconv.Quote(wanted)+"\n}")
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// reasonVariable is [mender.variable] for a reason, which may be a constant without a type of its own.
func (m *mender) reasonVariable(fix *edit.Fix, reason ast.Expr) (name, statements string) {
	name, statements = m.variable(fix, reason, "reason", "finishReason", "finish")
	if _, isLiteral := reason.(*ast.BasicLit); isLiteral {
		statements = name + " := " + fix.Convert(fix.Text(reason), types.Typ[types.String], m.Info.TypeOf(reason), reason.Pos()) + "\n"
	}
	return name, statements
}
