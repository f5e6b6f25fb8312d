package flushorder

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

const title = "Range over the sorted keys"

func sortKeys(c *rule.Check, flush *model.Flush) *edit.Fix {
	fix := c.Edit.NewFix(flush.Node, title)
	if flush.Keys != nil {
		sortList(fix, flush.Node, c.Buffer(flush.Keys.Node))
		fix.Before(flush.Node, fmt.Sprintf("%s.Sort(%s)", fix.Import("slices", flush.Node.Pos()),
			rule.Spell(fix, flush.Walks(), flush.Node)))
	} else if loop, ok := flush.Node.(*ast.RangeStmt); fix.Require(ok) {
		fix.SortRange(loop, "_")
	}
	return fix
}

// sortList spoils the fix unless the list of keys can be sorted above loop: nothing may run parallel to it.
func sortList(fix *edit.Fix, loop ast.Node, list ast.Expr) {
	if !fix.Require(list != nil && fix.Go("go1.21") &&
		gotype.IsBasic(gotype.ElemOf(fix.Info.TypeOf(list)), types.IsInteger)) {
		return
	}
	collect := edit.Enclosing[*ast.RangeStmt](fix, list)
	if !fix.Require(collect != nil) {
		return
	}
	fix.Require(!slices.ContainsFunc(fix.Effects(fix.Reach(collect.Body)), func(place ast.Expr) bool {
		return place != list && (fix.Target(place) == nil || gotype.Is[*types.Slice](fix.Target(place).Type()))
	}))
	fix.Account(fix.Mentions(list).Uses(), func(use edit.Use) bool {
		return use.Is(edit.Written, edit.Measured) ||
			use.Expr != nil && (edit.Contains(collect, use.Expr) || edit.Contains(loop, use.Expr))
	})
}

// collectSorted replaces slices.Collect(maps.Values(table)) with a loop above its statement.
func collectSorted(c *rule.Check, collect, values ast.Node) *edit.Fix {
	fix := c.Edit.NewFix(collect, title)
	call, _ := collect.(*ast.CallExpr)
	iterator, _ := values.(*ast.CallExpr)
	if !fix.Require(call != nil && iterator != nil && edit.Contains(call, iterator)) {
		return fix
	}
	stmt, _ := fix.Statement(call)
	table, pos := iterator.Args[0], stmt.Pos()
	_, assigns := stmt.(*ast.AssignStmt)
	_, returns := stmt.(*ast.ReturnStmt)
	fix.Require((assigns || returns) && gotype.IsBasic(gotype.KeyOf(fix.Info.TypeOf(table)), types.IsInteger) &&
		fix.Pure(table))
	// What the statement does first may fill the table.
	for _, node := range edit.Between(stmt, pos, call.Pos()) {
		earlier, ok := node.(ast.Expr)
		fix.Require(ok && fix.Pure(earlier))
	}
	list, key := fix.Fresh(stmt, "ordered", "inOrder"), fix.Fresh(stmt, "index", "callIndex")
	fix.Before(stmt, fmt.Sprintf("var %s %s", list, fix.Type(fix.Info.TypeOf(call), pos)))
	fix.Before(stmt, fmt.Sprintf("for _, %s := range %s.Sorted(%s.Keys(%s)) {",
		key, fix.Import("slices", pos), fix.Import("maps", pos), fix.Text(table)))
	fix.Before(stmt, fmt.Sprintf("%s = %s(%[1]s, %[3]s[%s])\n}", list, fix.Builtin("append", pos), fix.Text(table),
		key))
	fix.Replace(call, list)
	return fix
}
