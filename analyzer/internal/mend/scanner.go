package mend

import (
	"go/ast"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// raiseLineLimit lets a scanner take a call that comes whole on one line.
//
//	lines := bufio.NewScanner(body)
//	lines.Buffer(nil, 16<<20)
func (m *mender) raiseLineLimit() (fixes []*edit.Fix) {
	if !m.shownBy(dialect.LongLine) {
		return nil
	}
	for _, call := range nodes[*ast.CallExpr](m) {
		assign, ok := m.Parent(call).(*ast.AssignStmt)
		if !ok || len(assign.Lhs) != 1 || m.Name(call) != libcall.NewScanner || !m.seen(call) {
			continue
		}
		fix := m.newFix("Let the scanner take lines of up to 16 MiB")
		fix.Account(m.Mentions(assign.Lhs[0]).Uses(), func(use edit.Use) bool {
			method, _ := use.In.(*ast.SelectorExpr)
			return method == nil || method.Sel.Name != libcall.ScannerBuffer // a limit that the author chose stays
		})
		fix.After(fix.Whole(assign), fix.Text(assign.Lhs[0])+".Buffer(nil, 16<<20)")
		fixes = append(fixes, fix)
	}
	return fixes
}
