package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

const tableTitle = "Number the calls from 0, in a table that lasts the stream"

// numberArguments is [mender.numberCalls] for code that hands the index to a helper which makes the fragment.
func (m *mender) numberArguments() (fixes []*edit.Fix) {
	var indexes []ast.Node
	for _, call := range nodes[*ast.CallExpr](m) {
		if index := m.indexArgument(call); index != nil && !m.isConstant(index) {
			indexes = append(indexes, index)
		}
	}
	if !m.Streams || m.Format.WholeCalls {
		return nil
	}
	for _, h := range m.homes(indexes...) {
		fix := m.newFix(tableTitle)
		numbers := m.keep(fix, h, "callIndexes", "map[int]int")
		for _, site := range indexes {
			index := site.(ast.Expr)
			fix.Require(m.Pure(index) && types.Identical(m.Info.TypeOf(index), types.Typ[types.Int]))
			statements, number := numbers.number(index, fix.Text(index))
			m.hoist(fix, index, statements)
			fix.Replace(index, number)
		}
		fixes = append(fixes, fix)
	}
	return fixes
}

// indexArgument returns the argument that the callee gives a fragment for its index, or nil.
func (m *mender) indexArgument(call *ast.CallExpr) ast.Expr {
	helper := m.Callee(call)
	signature, ok := m.Info.TypeOf(call.Fun).(*types.Signature)
	if helper == nil || !ok {
		return nil
	}
	for _, literal := range inside[*ast.CompositeLit](helper) {
		pair := m.member(literal, indexPart)
		function, _ := m.field(m.Info.TypeOf(literal), wrapperPart)
		if pair == nil || function == nil && !m.hasCallPart(literal) {
			continue
		}
		if i := slices.Index(slices.Collect(signature.Params().Variables()), m.Target(pair.Value)); i >= 0 {
			return call.Args[i]
		}
	}
	return nil
}

// advance counts up a number that every call goes out with, and that nothing moves from one call to the next.
func (m *mender) advance() (fixes []*edit.Fix) {
	var tried []*types.Var
	for _, index := range m.settings(indexPart) {
		index = m.Bare(index)
		v := m.Target(index)
		if v == nil || slices.Contains(tried, v) || !gotype.IsBasic(m.Info.TypeOf(index), types.IsInteger) {
			continue
		}
		event, _ := m.Parent(m.UseOf(index).In).(*ast.CompositeLit)
		if event == nil || !m.Streams || !m.opensCall(event) {
			continue
		}
		tried = append(tried, v)
		if loop, ok := m.loopOf(index).(*ast.RangeStmt); ok && m.local(index) != nil && !edit.Declares(loop, v) {
			fixes = append(fixes, m.advanceInLoop(loop, v))
		} else if v.IsField() && m.Resumed && m.Root(index) != nil && m.Root(index).Kind() != types.LocalVar {
			fixes = append(fixes, m.advanceField(index))
		}
	}
	return fixes
}

func (m *mender) opensCall(event *ast.CompositeLit) bool {
	return m.carries(event, namePart) && !m.isChoice(m.Info.TypeOf(event)) || m.member(event, part{"item"}) != nil
}

const advanceTitle = "Give each call the next index"

// advanceInLoop is for a flush that sends all the events of one call in each round.
func (m *mender) advanceInLoop(loop *ast.RangeStmt, index *types.Var) *edit.Fix {
	fix := m.newFix(advanceTitle)
	fix.Require(len(m.jumps(loop.Body)) == 0 && !m.takesChunks(loop))
	fix.Account(m.MentionsOf(index).Uses(), func(use edit.Use) bool {
		if use.Expr != nil && edit.Contains(loop, use.Expr) {
			_, isAddress := use.Expr.(*ast.UnaryExpr)
			return use.Kind == edit.Copied && !isAddress
		}
		return use.Expr != nil && use.Pos() < loop.Pos()
	})
	fix.After(loop.Body.List[len(loop.Body.List)-1], index.Name()+"++")
	return fix
}

// advanceField is for calls that go out whole, with a field of the state that the stream has no other use for.
func (m *mender) advanceField(index ast.Expr) *edit.Fix {
	fix, region := m.newFix(advanceTitle), m.Reach(m.Entry)
	fix.Account(m.Mentions(index).Uses(), func(use edit.Use) bool { return use.Expr == index || !region.Has(use.Expr) })
	name := m.fresh(index, "index", "callIndex")
	m.hoist(fix, index, name+" := "+fix.Text(index)+"\n"+fix.Text(index)+"++")
	fix.Replace(index, name)
	return fix
}

// shareCounter numbers text and calls with one counter, where each kind of block had its own.
//
//	toolBlock = blockCount
//	blockCount++
func (m *mender) shareCounter() (fixes []*edit.Fix) {
	var choices []ast.Node
	for _, start := range nodes[*ast.CompositeLit](m) {
		kind := m.member(start, typePart)
		if kind == nil || m.text(kind.Value) != dialect.BlockStartType || m.Outermost(start) != m.Outermost(m.Node) {
			continue
		}
		choice := m.numbering(start)
		if choice == nil {
			return nil
		}
		choices = append(choices, choice)
	}
	if len(choices) < 2 {
		return nil
	}
	for _, h := range m.homes(choices...) {
		fix := m.newFix("Number all blocks with one counter")
		count := m.keep(fix, h, "blockCount", "int")
		for _, choice := range choices {
			index := numbered(choice)
			fix.Account(m.Mentions(index).Uses(), func(use edit.Use) bool {
				isOurs := slices.Contains(choices, use.In)
				isTest := use.Kind == edit.Compared && use.Other != nil && m.isConstant(use.Other)
				isSet := use.Kind == edit.Written && (isOurs || isDeclaration(use.In))
				return use.Kind == edit.Copied || isTest || isSet
			})
			fix.Replace(fix.Whole(choice), fix.Text(index)+" = "+count.at(choice)+"\n"+count.at(choice)+"++")
		}
		fixes = append(fixes, fix)
	}
	return fixes
}

// numbering returns the statement, in the block of a start event, that gives its index a constant or counts it up.
func (m *mender) numbering(start *ast.CompositeLit) ast.Node {
	pair := m.member(start, indexPart)
	_, block := m.newFix("").Statement(start)
	for _, stmt := range edit.Statements(block) {
		assign := plainAssignment(stmt)
		step, _ := stmt.(*ast.IncDecStmt)
		numbers := assign != nil && m.isConstant(assign.Rhs[0]) || step != nil && step.Tok == token.INC
		if pair != nil && numbers && stmt.End() <= start.Pos() && m.Same(numbered(stmt), pair.Value) {
			return stmt
		}
	}
	return nil
}

func numbered(stmt ast.Node) ast.Expr {
	if step, ok := stmt.(*ast.IncDecStmt); ok {
		return step.X
	}
	return stmt.(*ast.AssignStmt).Lhs[0]
}

func isDeclaration(node ast.Node) bool {
	_, isSpec := node.(*ast.ValueSpec)
	assign, _ := node.(*ast.AssignStmt)
	return isSpec || assign != nil && assign.Tok == token.DEFINE
}
