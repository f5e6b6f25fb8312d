package edit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// KeyType returns the type of a map's keys, or nil.
func KeyType(t types.Type) types.Type {
	if t != nil {
		if table, ok := t.Underlying().(*types.Map); ok {
			return table.Key()
		}
	}
	return nil
}

// Body returns the body of a for statement, or nil.
func Body(loop ast.Node) *ast.BlockStmt {
	switch loop := loop.(type) {
	case *ast.ForStmt:
		return loop.Body
	case *ast.RangeStmt:
		return loop.Body
	}
	return nil
}

// RangeSorted makes loop range over the keys of a map with integer keys, in order.
func (f *Fix) RangeSorted(loop ast.Node, table ast.Expr, position, key string) {
	keyType, pos := KeyType(f.Info.TypeOf(table)), loop.Pos()
	if !f.Require(Body(loop) != nil && flow.IsBasic(keyType, types.IsInteger) && f.Pure(table)) {
		return
	}
	var keys string
	if f.Go("go1.23") && f.hasIterators(pos) {
		keys = fmt.Sprintf("%s.Sorted(%s.Keys(%s))", f.Import("slices", pos), f.Import("maps", pos), f.Text(table))
	} else {
		keys = f.Fresh(loop, "indexes", "sortedIndexes")
		order := fmt.Sprintf("Ints(%s)", keys)
		if keyType != types.Typ[types.Int] {
			order = fmt.Sprintf("Slice(%[1]s, func(%[2]s, %[3]s int) bool { return %[1]s[%[2]s] < %[1]s[%[3]s] })",
				keys, f.Fresh(loop, "a", "left"), f.Fresh(loop, "b", "right"))
		}
		f.Before(loop, fmt.Sprintf("%[1]s := %[5]s([]%[2]s, 0, %[6]s(%[3]s))\nfor %[4]s := range %[3]s {\n%[1]s = %[7]s(%[1]s, %[4]s)\n}\n%[8]s.%[9]s",
			keys, f.Type(keyType, pos), f.Text(table), key, f.Builtin("make", pos), f.Builtin("len", pos), f.Builtin("append", pos),
			f.Import("sort", pos), order))
	}
	f.Splice(pos, Body(loop).Lbrace, fmt.Sprintf("for %s, %s := range %s ", position, key, keys))
}

// hasIterators reports whether the names of the standard maps and slices are free at pos.
func (f *Fix) hasIterators(pos token.Pos) bool {
	return f.CanImport("maps", pos) && f.CanImport("slices", pos)
}

// SortRange makes a range over a map visit its entries in the order of their keys.
func (f *Fix) SortRange(loop *ast.RangeStmt, position string) {
	key, _ := loop.Key.(*ast.Ident)
	value, _ := loop.Value.(*ast.Ident)
	if !f.Require(key != nil && loop.Tok == token.DEFINE && len(loop.Body.List) > 0) {
		return
	}
	name := key.Name
	if name == "_" {
		name = f.Fresh(loop.Body.List[0], "index", "callIndex")
	}
	f.kept = append(f.kept, f.Info.Defs[key])
	f.RangeSorted(loop, loop.X, position, name)
	if value != nil && value.Name != "_" {
		// The body's own scope may declare the name again, and the map's name may be hidden there.
		f.Require(f.Info.Scopes[loop.Body].Lookup(value.Name) == nil && name != f.Text(loop.X))
		f.Open(loop.Body, fmt.Sprintf("%s := %s[%s]", value.Name, f.Text(loop.X), name))
	}
}
