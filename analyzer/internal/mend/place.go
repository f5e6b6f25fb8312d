package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
)

// This file has what new statements need of the code around them: a name, a place, and its loops.

// fresh returns the first of some names that means nothing in the declaration around node.
// Every candidate gets the same one, so that equal fixes of two findings merge.
func (m *mender) fresh(node ast.Node, names ...string) string {
	used := inside[*ast.Ident](m.Outermost(node))
	for n := 0; ; n++ {
		name := names[0] + strconv.Itoa(n-len(names)+2)
		if n < len(names) {
			name = names[n]
		}
		taken := slices.ContainsFunc(used, func(other *ast.Ident) bool {
			v, _ := m.Info.ObjectOf(other).(*types.Var)
			return other.Name == name && (v == nil || !v.IsField())
		})
		if !taken && m.pass.Pkg.Scope().Lookup(name) == nil {
			return name
		}
	}
}

// above adds statements above the one that holds node. They must run just when node does.
func (m *mender) above(fix *edit.Fix, node ast.Node, text string) {
	stmt, _ := fix.Statement(node)
	for inner := node; inner != stmt && inner != nil; inner = m.Parent(inner) {
		switch outer := m.Parent(inner).(type) {
		case *ast.BinaryExpr:
			fix.Require(inner == outer.X || outer.Op != token.LAND && outer.Op != token.LOR)
		case *ast.IfStmt:
			fix.Require(inner != outer.Else)
		case *ast.ForStmt, *ast.CaseClause:
			fix.Require(false)
		}
	}
	fix.Before(stmt, text)
}

// hoist is [mender.above] for statements that read expr, which is part of node's statement.
func (m *mender) hoist(fix *edit.Fix, expr ast.Expr, text string) {
	stmt, _ := fix.Statement(expr)
	fix.Require(fix.Visible(expr, stmt.Pos()))
	m.above(fix, expr, text)
}

// jumps returns the statements in root that break or continue a loop around it.
func (m *mender) jumps(root ast.Node) []*ast.BranchStmt {
	return slices.DeleteFunc(inside[*ast.BranchStmt](root), func(jump *ast.BranchStmt) bool {
		target := m.targetOf(jump)
		return jump.Label != nil || target != nil && edit.Contains(root, target)
	})
}

// targetOf returns the statement that a break or continue without a label refers to, or nil.
func (m *mender) targetOf(jump *ast.BranchStmt) ast.Node {
	for outer := range m.outward(jump) {
		switch outer.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return outer
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			if jump.Tok != token.CONTINUE {
				return outer
			}
		}
	}
	return nil
}

// loopOf returns the innermost loop around node in its function, or nil.
func (m *mender) loopOf(node ast.Node) ast.Node {
	for outer := range m.outward(node) {
		if edit.Body(outer) != nil && edit.Contains(m.Function(node), outer) {
			return outer
		}
	}
	return nil
}
