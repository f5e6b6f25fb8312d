package sparseflush

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

const title = "Range over the sorted keys"

// rangeInstead makes the counter take the map's keys, and gives slices a position of their own.
func rangeInstead(c *rule.Check, flush *model.Flush) *edit.Fix {
	fix, loop, body := c.Edit.NewFix(flush.Node, title), flush.Node, edit.Body(flush.Node)
	if !fix.Require(len(flush.Position.Names) > 0 && body != nil && len(body.List) > 0) {
		return fix
	}
	counter, table := flush.Position.Names[0], lookedUp(fix, loop, rule.Spellings(flush.Slot))
	header, ranges := loop.(*ast.RangeStmt)
	if !fix.Require(table != nil && edit.Declares(loop, counter) && (!ranges || header.Value == nil)) {
		return fix
	}
	accountTable(fix, body, table, counter)
	keyType := gotype.KeyOf(fix.Info.TypeOf(table))
	keys, positions := sortMentions(fix, counter, loop, keyType)
	if positions == 0 && types.Identical(counter.Type(), keyType) {
		fix.RangeSorted(loop, table, "_", counter.Name())
		return fix
	}
	position, key := counter.Name(), fix.Fresh(body.List[0], "index", "callIndex")
	if positions == 0 {
		position = "_"
	}
	fix.Require(len(keys) > 0 && (positions == 0 || counter.Type() == types.Typ[types.Int]))
	fix.RangeSorted(loop, table, position, key)
	for _, use := range keys {
		fix.Splice(use.Pos(), use.End(), key)
	}
	return fix
}

// lookedUp returns the map that one of lookups reads, as it can be written at the head of loop, or nil.
func lookedUp(fix *edit.Fix, loop ast.Node, lookups []ast.Expr) ast.Expr {
	for _, expr := range lookups {
		if lookup, ok := expr.(*ast.IndexExpr); ok && fix.Visible(lookup.X, loop.Pos()) {
			return lookup.X
		}
	}
	return nil
}

// accountTable spoils the fix if the loop changes the map, or the map has entries that counting skips on purpose.
func accountTable(fix *edit.Fix, body *ast.BlockStmt, table ast.Expr, counter *types.Var) {
	region := fix.Reach(body)
	fix.Account(fix.Aliases(table).Uses(), func(use edit.Use) bool {
		if use.Kind == edit.Subscripted && fix.UseOf(use.In.(ast.Expr)).Kind == edit.Written {
			return fix.Info.Types[use.Other].Value == nil && !region.Has(use.Expr) // calls[-1] = text
		}
		if entries, ok := use.Other.(*ast.CompositeLit); ok && use.Kind == edit.Written && len(entries.Elts) > 0 {
			return false
		}
		_, assigned := use.In.(*ast.AssignStmt)
		if use.Kind == edit.Deleted && use.Other != nil && fix.Target(use.Other) == counter {
			return true
		}
		changes := use.Is(edit.Deleted, edit.Passed, edit.Unknown) || use.Kind == edit.Written && assigned
		return !changes || !region.Has(use.Expr)
	})
}

// sortMentions returns the mentions of the counter that lead to a map, and the number of those that mean a position.
// One that leads to both, or to a map by way of arithmetic, spoils the fix.
func sortMentions(
	fix *edit.Fix, counter *types.Var, loop ast.Node, keyType types.Type,
) (keys []ast.Expr, positions int) {
	isKey := func(use edit.Use) bool {
		return use.Kind == edit.Key && gotype.KeyOf(fix.Info.TypeOf(use.Other)) != nil
	}
	for _, name := range fix.Uses(counter, edit.Body(loop)) {
		direct, trail := fix.UseOf(name), fix.Follow(name)
		if trail.Any(isKey) {
			keys = append(keys, direct.Expr)
			fix.Require(types.Identical(fix.Info.TypeOf(direct.Expr), keyType))
			fix.Account(trail.Uses(), func(use edit.Use) bool {
				return use.Is(edit.Copied, edit.Written) ||
					isKey(use) && fix.UseOf(use.In.(ast.Expr)).Kind != edit.Written
			})
			continue
		}
		positions++
		fix.Require(direct.Kind != edit.Written)
		fix.Account(trail.Uses(), func(use edit.Use) bool {
			if result, ok := use.In.(ast.Expr); ok && use.Kind == edit.Computed {
				trail.Add(result)
			}
			if use.Kind == edit.Key {
				accountList(fix, loop, use.Other)
			}
			// A field may hold a wire index: c.Index == i.
			field := fix.Target(use.Other)
			return !isKey(use) && (use.Kind != edit.Compared || field == nil || !field.IsField())
		})
	}
	return keys, positions
}

// countInstead subscripts the slice with the position among the sorted keys.
func countInstead(c *rule.Check, flush ast.Node, subscripts []ast.Expr) *edit.Fix {
	fix := c.Edit.NewFix(flush, title)
	loop, _ := flush.(*ast.RangeStmt)
	if !fix.Require(loop != nil && len(loop.Body.List) > 0 && fix.Target(loop.Key) != nil) {
		return fix
	}
	position, key := fix.Fresh(loop.Body.List[0], "i", "position"), fix.Target(loop.Key)
	fix.SortRange(loop, position)
	for _, subscript := range subscripts {
		fix.Require(edit.Contains(loop.Body, subscript))
		fix.Replace(subscript, position)
		accountList(fix, loop, fix.UseOf(subscript).Other)
	}
	for _, name := range fix.Uses(key, loop.Body) {
		if use := fix.UseOf(name); checksBounds(fix, use) && fix.Require(key.Type() == types.Typ[types.Int]) {
			fix.Replace(name, position)
			continue
		}
		fix.Account(fix.Follow(name).Uses(), func(use edit.Use) bool {
			return !use.Is(edit.Computed, edit.Bound) &&
				(use.Kind != edit.Key || gotype.KeyOf(fix.Info.TypeOf(use.Other)) != nil)
		})
	}
	return fix
}

// checksBounds reports whether a use of the key is k < len(list), k >= 0 or the opposite of one.
func checksBounds(fix *edit.Fix, use edit.Use) bool {
	test, _ := use.In.(*ast.BinaryExpr)
	if test == nil || use.Expr != test.X || !slices.Contains([]token.Token{token.LSS, token.GEQ}, test.Op) {
		return false
	}
	length, _ := test.Y.(*ast.CallExpr)
	return fix.IsConstant(test.Y, "0") || length != nil && fix.Name(length) == libcall.Len
}

// accountList spoils the fix if code outside loop finds a call in list by anything but a count.
func accountList(fix *edit.Fix, loop ast.Node, list ast.Expr) {
	fix.Account(fix.Aliases(list).Uses(), func(use edit.Use) bool {
		if use.Kind != edit.Subscripted || edit.Contains(loop, use.Expr) {
			return true
		}
		return !slices.ContainsFunc(fix.Variables(use.Other), func(v *types.Var) bool { return !counts(fix, v) })
	})
}

// counts reports whether v is the counter of a loop, or the key of a range over a list.
func counts(fix *edit.Fix, v *types.Var) bool {
	name := fix.Declaration(v)
	if loop, ok := fix.Parent(name).(*ast.RangeStmt); ok {
		return loop.Key == name && gotype.KeyOf(fix.Info.TypeOf(loop.X)) == nil
	}
	_, counted := fix.Parent(fix.Parent(name)).(*ast.ForStmt)
	return counted || gotype.Is[*types.Slice](v.Type())
}
