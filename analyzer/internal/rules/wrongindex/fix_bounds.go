package wrongindex

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// rangeCheck returns the end of a statement of the loop's body that refuses a key out of range, or no position.
// No position is ever negative, so its author took the key for the index.
//
//	if i < 0 || i >= maxCalls {
//		return errRange
func (k keyring) rangeCheck(keys *edit.Trail) token.Pos {
	bounds := func(expr ast.Expr, ops ...token.Token) bool {
		test, ok := expr.(*ast.BinaryExpr)
		return ok && slices.Contains(ops, test.Op) && keys.Gives(test.X) && k.Info.Types[test.Y].Value != nil
	}
	for _, stmt := range edit.Statements(k.handler) {
		test, _ := stmt.(*ast.IfStmt)
		if test == nil || len(test.Body.List) == 0 {
			continue
		}
		either, _ := test.Cond.(*ast.BinaryExpr)
		if either == nil || either.Op != token.LOR || !bounds(either.X, token.LSS) ||
			!bounds(either.Y, token.GTR, token.GEQ) {
			continue
		}
		switch test.Body.List[len(test.Body.List)-1].(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return test.End()
		}
	}
	return token.NoPos
}

// isChecked reports whether use comes after the range check.
func (k keyring) isChecked(use edit.Use) bool {
	return k.checked.IsValid() && k.checked < use.Pos() && edit.Contains(k.handler, use.Expr)
}

// growsTo reports whether a loop extends list until it has the key, which may run ahead of its length.
//
//	for len(calls) <= i {
func (k keyring) growsTo(keys *edit.Trail, list ast.Expr) bool {
	return keys.Any(func(use edit.Use) bool {
		_, loops := k.Parent(use.In).(*ast.ForStmt)
		length, _ := use.Other.(*ast.CallExpr)
		return use.Kind == edit.Compared && loops && length != nil && k.Name(length) == libcall.Len &&
			k.Same(length.Args[0], list)
	})
}
