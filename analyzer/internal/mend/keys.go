package mend

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// slotKeys returns the mentions of a loop's position that pick a slot. The others must be about the chunk alone.
func (m *mender) slotKeys(fix *edit.Fix, loop *ast.RangeStmt) (keys []ast.Expr) {
	position := m.local(loop.Key)
	fix.Require(!m.Reassigned(position))
	for _, mention := range inside[*ast.Ident](loop.Body) {
		if m.Target(mention) != position {
			continue
		}
		trail := m.Follow(mention)
		picks := func(use edit.Use) bool { return m.picksSlot(loop, use) }
		if trail.Any(picks) {
			keys = append(keys, mention)
			fix.Account(trail.Uses(), func(use edit.Use) bool { return picks(use) || m.staysInside(use) })
		} else {
			fix.Account(trail.Uses(), func(use edit.Use) bool { return m.isAboutChunk(loop, use) })
		}
	}
	return keys
}

// picksSlot reports whether a number subscripts or grows something that outlasts the chunk,
// or goes with the text to a store.
func (m *mender) picksSlot(loop *ast.RangeStmt, use edit.Use) bool {
	switch use.Kind {
	case edit.Key:
		root := m.Root(use.Other)
		return root != nil && !m.Same(use.Other, loop.X) && !m.isOfChunk(loop, root)
	case edit.Compared:
		length, _ := use.Other.(*ast.CallExpr)
		isLength := length != nil && m.Name(length) == libcall.Len
		return isLength && m.picksSlot(loop, edit.Use{Kind: edit.Key, Other: length.Args[0]})
	case edit.Passed:
		// Only a run can tell what the store does with it. A callback is no store, and is owed the position.
		call := use.In.(*ast.CallExpr)
		return m.Name(call) != "" && m.reads(call, textPart) != nil && m.isSeen(use) && !m.ByPattern
	}
	return false
}

// isOfChunk reports whether a variable is declared anew for each chunk.
func (m *mender) isOfChunk(loop *ast.RangeStmt, v *types.Var) bool {
	handler := cmp.Or(m.streamLoop([]ast.Node{loop}), m.Outermost(loop))
	return v.Kind() == types.LocalVar && edit.Declares(handler, v)
}

// staysInside reports whether a use only hands a key on to the package's own variables and parameters.
func (m *mender) staysInside(use edit.Use) bool {
	return use.Kind == edit.Copied && (use.To == nil || !use.To.IsField())
}

func (m *mender) isAboutChunk(loop *ast.RangeStmt, use edit.Use) bool {
	switch use.Kind {
	case edit.Computed:
		// The result may be a key too, as in calls[i-1].
		result, ok := use.In.(ast.Expr)
		return ok && !m.Follow(result).Any(func(use edit.Use) bool { return !m.isAboutChunk(loop, use) })
	case edit.Key, edit.Bound:
		return use.Other != nil && m.Same(use.Other, loop.X)
	case edit.Compared:
		return use.Other == nil || m.isConstant(use.Other) || m.mentions(use.Other, loop.X)
	case edit.Passed:
		return m.Name(use.In.(*ast.CallExpr)) == libcall.Sprintf && m.isSeen(use) // the runs show what the text is for
	}
	return use.Kind == edit.Logged || m.staysInside(use)
}

// takesKeys reports whether a table is fit for the new keys. Numbers from 0 need a map or a list that grows.
// The wire's own index needs a map, all of whose uses the runs have seen.
func (m *mender) takesKeys(keys *edit.Trail, table ast.Expr, fromZero bool) bool {
	t := m.Info.TypeOf(table)
	uses := m.Aliases(table)
	if !fromZero {
		return gotype.Is[*types.Map](t) && !uses.Any(func(use edit.Use) bool {
			_, isFromOutside := use.In.(*ast.FuncDecl) // a caller out of sight gives the map, and may read its keys
			return !m.isSeen(use) && use.Kind != edit.Written || isFromOutside
		})
	}
	isGrown := uses.Any(func(use edit.Use) bool {
		call, _ := use.In.(*ast.CallExpr)
		return call != nil && m.Name(call) == libcall.Append && m.isSeen(use)
	})
	// A slot that is given up, or picked in some other way while chunks come, may be meant for the position.
	region := m.Reach(m.Entry)
	isMoved := uses.Any(func(use edit.Use) bool {
		isStray := use.Kind == edit.Subscripted && !keys.Gives(use.Other) && !m.isSeen(use) && region.Has(use.Expr)
		isReplaced := use.Kind == edit.Written && m.Starts(use) && m.loopOf(use.Expr) != nil && !isDefinition(use.In)
		return isStray || isReplaced || use.Is(edit.Deleted, edit.Sliced)
	})
	return !isMoved && (gotype.Is[*types.Map](t) || gotype.Is[*types.Slice](t) && isGrown)
}

func isDefinition(node ast.Node) bool {
	assign, ok := node.(*ast.AssignStmt)
	return !ok || assign.Tok == token.DEFINE
}

// leavesNoGap reports whether every call that is given a number, above first, gets a slot too.
// Only the usual tests may stand in the way: whether it has one, and whether the fragment opens a call.
func (m *mender) leavesNoGap(loop *ast.RangeStmt, first ast.Node, keys []ast.Expr) bool {
	isUnusual := func(expr ast.Expr) bool {
		switch expr := expr.(type) {
		case *ast.BinaryExpr:
			isLength := slices.ContainsFunc(inside[*ast.CallExpr](expr), func(call *ast.CallExpr) bool {
				return m.Name(call) == libcall.Len
			})
			return expr.Op != token.LAND && expr.Op != token.LOR && !m.IsEmpty(expr.Y) && !isLength
		case *ast.Ident:
			v := m.Target(expr)
			return v != nil && gotype.IsBasic(v.Type(), types.IsBoolean) && !edit.Declares(loop, v)
		case *ast.CallExpr:
			return m.Name(expr) != libcall.Len
		}
		return false
	}
	trail := m.Follow(keys...)
	for _, node := range m.Reach(loop.Body).Nodes {
		test, ok := node.(*ast.IfStmt)
		if !ok || edit.Contains(loop, test) && test.Pos() < first.Pos() {
			continue
		}
		decides := len(m.jumps(test)) > 0 || !edit.Contains(loop, test) && len(inside[*ast.ReturnStmt](test)) > 0 ||
			trail.Any(func(use edit.Use) bool { return use.Expr != nil && edit.Contains(test.Body, use.Expr) })
		if decides && slices.ContainsFunc(inside[ast.Expr](test.Cond), isUnusual) {
			return false
		}
	}
	return true
}
