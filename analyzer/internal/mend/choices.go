package mend

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// testChoices passes over a chunk that holds only usage.
//
//	if len(chunk.Choices) == 0 {
//		continue
//	}
//	choice := chunk.Choices[0]
func (m *mender) testChoices() []*edit.Fix {
	subscripts := inside[*ast.IndexExpr](m.Node)
	i := slices.IndexFunc(subscripts, func(subscript *ast.IndexExpr) bool {
		return m.IsConstant(subscript.Index, "0") && m.gives(subscript.X, part{"choices"})
	})
	if i < 0 || !m.shownBy(dialect.NoChoices) {
		return nil
	}
	choices := subscripts[i].X
	fix := m.newFix("Pass over a chunk without choices")
	fix.Require(m.Pure(choices))
	// Usage comes in just such a chunk, so the code that reads it must not be passed over.
	stmt, block := fix.Statement(choices)
	usage := slices.ContainsFunc(edit.Statements(block), func(later ast.Stmt) bool {
		return later.Pos() >= stmt.Pos() && m.reads(later, part{"usage"}) != nil
	})
	if usage {
		return m.guardChoices(choices)
	}
	exit := "continue"
	if m.loopOf(choices) == nil {
		exit = m.emptyReturn(fix, choices)
	}
	m.hoist(fix, choices, "if "+fix.Builtin("len", stmt.Pos())+"("+fix.Text(choices)+") == 0 {\n"+exit+"\n}")
	return []*edit.Fix{fix}
}

// guardChoices puts under a test the statements from the first that reads a choice to the last before usage is read.
func (m *mender) guardChoices(choices ast.Expr) []*edit.Fix {
	fix := m.newFix("Read the first choice only if there is one")
	first, block := fix.Statement(choices)
	last := first
	for _, stmt := range edit.Statements(block) {
		if stmt.Pos() >= first.Pos() && m.reads(stmt, part{"usage"}) != nil {
			fix.Require(stmt != first)
			break
		} else if stmt.Pos() >= first.Pos() {
			last = stmt
		}
	}
	m.hoist(fix, choices, "if "+fix.Builtin("len", first.Pos())+"("+fix.Text(choices)+") > 0 {")
	fix.After(last, "}")
	return []*edit.Fix{fix}
}

// emptyReturn returns a statement that leaves the function around node with nothing.
// Callers may not expect a nil pointer.
func (m *mender) emptyReturn(fix *edit.Fix, node ast.Node) string {
	var signature *types.Signature
	switch function := m.Function(node).(type) {
	case *ast.FuncDecl:
		signature = m.Info.TypeOf(function.Name).(*types.Signature)
	case *ast.FuncLit:
		signature = m.Info.TypeOf(function).(*types.Signature)
	}
	var values []string
	for result := range signature.Results().Variables() {
		isError := types.Identical(result.Type(), types.Universe.Lookup("error").Type())
		// A list of a parameter's type is the state, which the caller wants back.
		isState := slices.ContainsFunc(slices.Collect(signature.Params().Variables()), func(param *types.Var) bool {
			return types.Identical(param.Type(), result.Type())
		})
		fix.Require(isError || gotype.Is[*types.Slice](result.Type()) && !isState && result.Name() == "")
		values = append(values, "nil")
	}
	return strings.TrimSpace("return " + strings.Join(values, ", "))
}
