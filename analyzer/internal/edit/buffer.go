package edit

import (
	"go/ast"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// A Buffer is the source for a place where text is joined.
type Buffer struct {
	Content string // an expression of type string, or "" for a list of pieces
	Empty   string // a statement
}

// Buffer returns the source for a string, a builder or a slice.
func (f *Fix) Buffer(expr ast.Expr) Buffer {
	text, t := f.Text(expr), f.Info.TypeOf(expr)
	f.Require(f.Pure(expr))
	switch {
	case gotype.IsBuilder(t):
		return Buffer{text + ".String()", text + ".Reset()"}
	case gotype.IsBytes(t):
		return Buffer{"string(" + text + ")", text + " = nil"}
	case gotype.Is[*types.Slice](t):
		return Buffer{"", text + " = nil"}
	}
	f.Require(gotype.IsBasic(t, types.IsString))
	return Buffer{text, text + ` = ""`}
}

// NotEmpty returns a test that the text of expr is not empty.
func (f *Fix) NotEmpty(expr ast.Expr) string {
	f.Require(f.Pure(expr))
	if gotype.IsBasic(f.Info.TypeOf(expr), types.IsString) {
		return f.Text(expr) + ` != ""`
	}
	return f.Builtin("len", expr.Pos()) + "(" + f.Text(expr) + ") > 0"
}

// Fills reports whether a use of a buffer changes it.
func (e *Editor) Fills(use Use) bool {
	return use.Kind == Written || libcall.BufferWriters.Has(method(use)) || e.Empties(use)
}

// Empties reports whether a use of a buffer leaves it empty.
func (e *Editor) Empties(use Use) bool {
	return e.Starts(use) && !Adds(use.In) || libcall.BufferEmptiers.Has(method(use))
}

func method(use Use) string {
	if selector, ok := use.In.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return ""
}
