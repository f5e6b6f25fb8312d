package edit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// RangeSorted makes loop range over the keys of a map with integer keys, in order.
func (f *Fix) RangeSorted(loop ast.Node, table ast.Expr, position, key string) {
	if f.Require(f.Pure(table)) {
		f.rangeSorted(loop, f.Text(table), gotype.KeyOf(f.Info.TypeOf(table)), position, key)
	}
}

func (f *Fix) rangeSorted(loop ast.Node, table string, keyType types.Type, position, key string) {
	if !f.Require(Body(loop) != nil && gotype.IsBasic(keyType, types.IsInteger)) {
		return
	}
	var keys string
	if pos := loop.Pos(); f.Go("go1.23") && f.hasIterators(pos) {
		keys = fmt.Sprintf("%s.Sorted(%s.Keys(%s))", f.Import("slices", pos), f.Import("maps", pos), table)
	} else {
		keys = f.collectKeys(loop, table, keyType, key)
	}
	f.Splice(loop.Pos(), Body(loop).Lbrace, fmt.Sprintf("for %s, %s := range %s ", position, key, keys))
}

// collectKeys makes a sorted list of the keys above loop, for a Go without iterators, and returns its name.
func (f *Fix) collectKeys(loop ast.Node, table string, keyType types.Type, key string) string {
	keys, pos := f.Fresh(loop, "indexes", "sortedIndexes"), loop.Pos()
	order := fmt.Sprintf("Ints(%s)", keys)
	if keyType != types.Typ[types.Int] {
		order = fmt.Sprintf("Slice(%[1]s, func(%[2]s, %[3]s int) bool { return %[1]s[%[2]s] < %[1]s[%[3]s] })",
			keys, f.Fresh(loop, "a", "left"), f.Fresh(loop, "b", "right"))
	}
	f.Before(loop, fmt.Sprintf("%s := %s([]%s, 0, %s(%s))",
		keys, f.Builtin("make", pos), f.Type(keyType, pos), f.Builtin("len", pos), table))
	f.Before(loop, fmt.Sprintf("for %[1]s := range %[2]s {\n%[3]s = %[4]s(%[3]s, %[1]s)\n}",
		key, table, keys, f.Builtin("append", pos)))
	f.Before(loop, f.Import("sort", pos)+"."+order)
	return keys
}

// hasIterators reports whether the names of the standard maps and slices are free at pos.
func (f *Fix) hasIterators(pos token.Pos) bool {
	return f.CanImport("maps", pos) && f.CanImport("slices", pos)
}

// SortRange makes a range over a map visit its entries in the order of their keys. Like the
// range, the new loop skips an entry that is deleted meanwhile, and stays with a map that is replaced.
func (f *Fix) SortRange(loop *ast.RangeStmt, position string) {
	key, _ := loop.Key.(*ast.Ident)
	if !f.Require(key != nil && loop.Tok == token.DEFINE && len(loop.Body.List) > 0) {
		return
	}
	name, table := key.Name, f.Text(loop.X)
	if name == "_" {
		name = f.Fresh(loop.Body.List[0], "index", "callIndex")
	}
	f.kept = append(f.kept, f.Info.Defs[key])
	shrinks, replaced := f.Disturbs(loop.Body, loop.X, key)
	hidden := slices.ContainsFunc(f.Variables(loop.X), func(v *types.Var) bool { return !f.Sees(v, loop.Body.Pos()) })
	if replaced || hidden || !f.Pure(loop.X) {
		held := f.Fresh(loop, "pending", "table")
		f.Before(loop, held+" := "+table)
		table = held
	}
	f.rangeSorted(loop, table, gotype.KeyOf(f.Info.TypeOf(loop.X)), position, name)

	value := "_"
	if loop.Value != nil {
		value = f.Text(loop.Value)
	}
	// The body's own scope may declare the name again.
	f.Require(f.Info.Scopes[loop.Body].Lookup(value) == nil)
	if shrinks {
		ok := f.Fresh(loop.Body.List[0], "ok", "present")
		f.Open(loop.Body, fmt.Sprintf("%s, %s := %s[%s]\nif !%[2]s {\ncontinue\n}", value, ok, table, name))
	} else if value != "_" {
		f.Open(loop.Body, fmt.Sprintf("%s := %s[%s]", value, table, name))
	}
}

// Disturbs reports whether body, which loops over a map, may delete an entry but that of key, or
// put another map in its place. It spoils the fix if body does anything to the map that is not understood.
func (f *Fix) Disturbs(body *ast.BlockStmt, table, key ast.Expr) (shrinks, replaced bool) {
	region, function := f.Reach(body), f.Function(body)
	callsBack := f.CallsBack(region)
	// A callback may call the package's other functions.
	meanwhile := func(node ast.Node) bool { return region.Has(node) || callsBack && f.Function(node) != function }
	current := func(expr ast.Expr) bool { return key != nil && expr != nil && f.Target(expr) == f.Target(key) }
	f.Account(f.Aliases(table).Uses(), func(use Use) bool {
		if use.Expr == nil || !meanwhile(use.Expr) {
			return true
		}
		assign, _ := use.In.(*ast.AssignStmt)
		shrinks = shrinks || use.Kind == Deleted && !current(use.Other)
		replaced = replaced || use.Kind == Written && assign != nil && assign.Tok == token.ASSIGN
		if use.Kind == Subscripted && f.UseOf(use.In.(ast.Expr)).Kind == Written {
			return current(use.Other) || !region.Has(use.Expr) // a range may or may not visit a new entry
		}
		return !use.Is(Unknown, Passed, Decoded) || !region.Has(use.Expr)
	})
	for _, place := range f.Changed(region) {
		// What holds the map, or picks it, may change too: *s = state{}, or choice++.
		if _, deletes := f.Parent(place).(*ast.CallExpr); !deletes {
			name, _ := place.(*ast.Ident)
			picks := name != nil && slices.Contains(f.Variables(table), f.Target(name))
			replaced = replaced || picks || Holds(f.Info.TypeOf(place), f.Info.TypeOf(table), Reaches)
		}
	}
	return shrinks, replaced
}
