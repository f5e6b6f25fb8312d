package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// keepTextless mends a flush that skips or refuses a call with no text.
//
//	arguments := cmp.Or(call.args.String(), "{}")
//	if call.name == "" {
//		continue
func (m *mender) keepTextless() (fixes []*edit.Fix) {
	if !m.Streams {
		return nil
	}
	for _, test := range nodes[*ast.IfStmt](m) {
		if !m.seen(test) || m.isForFragment(test) {
			continue
		}
		for _, term := range terms(test.Cond) {
			if buffer := m.testedForText(term); buffer != nil && test.Init == nil && m.isArguments(buffer) {
				fixes = append(fixes, m.dropTextTest(test, term, buffer))
			}
		}
		for _, call := range inside[*ast.CallExpr](test.Cond) {
			if m.Name(call) == libcall.JSONValid && m.isArguments(call.Args[0]) {
				fix := m.newFix(emptyTitle)
				if text := m.Bare(call.Args[0]); test.Init != nil && m.firstValue(text) != nil {
					m.defaultReads(fix, test, nil, m.bufferOf(m.firstValue(text)))
				} else if m.isString(text) {
					m.defaultReads(fix, test, nil, m.bufferOf(text))
				} else {
					m.defaultBytes(fix, test, text)
				}
				fixes = append(fixes, fix)
			}
		}
	}
	return fixes
}

// isForFragment reports whether a test stands before the joining of a piece, and not before a finished call.
func (m *mender) isForFragment(test *ast.IfStmt) bool {
	loop, ok := m.loopOf(test).(*ast.RangeStmt)
	return ok && m.gives(loop.X, callsPart) && m.reads(loop.X, part{"delta"}) != nil
}

// terms returns the operands of a condition that is a chain of one of && and ||.
func terms(cond ast.Expr) []ast.Expr {
	chain, ok := cond.(*ast.BinaryExpr)
	if !ok || chain.Op != token.LAND && chain.Op != token.LOR {
		return []ast.Expr{cond}
	}
	if left, ok := chain.X.(*ast.BinaryExpr); ok && left.Op == chain.Op {
		return append(terms(left), chain.Y)
	}
	return []ast.Expr{chain.X, chain.Y}
}

// dropTerm takes one of several operands out of a condition.
func (m *mender) dropTerm(fix *edit.Fix, term ast.Expr) {
	chain := m.Parent(term).(*ast.BinaryExpr)
	if chain.Y == term {
		fix.Splice(chain.X.End(), term.End(), "")
	} else {
		fix.Splice(term.Pos(), chain.Y.Pos(), "")
	}
	fix.Drop(term)
}

// testedForText returns the string or builder that a term tests for being empty or not, or nil.
func (m *mender) testedForText(term ast.Expr) ast.Expr {
	test, ok := term.(*ast.BinaryExpr)
	if !ok || !slices.Contains([]token.Token{token.EQL, token.NEQ, token.GTR}, test.Op) {
		return nil
	}
	if m.IsConstant(test.Y, `""`) {
		return m.bufferOf(test.X)
	}
	length, ok := test.X.(*ast.CallExpr)
	if !ok || !m.IsConstant(test.Y, "0") {
		return nil
	}
	if m.Name(length) == libcall.Len && m.isString(length.Args[0]) {
		return m.bufferOf(length.Args[0])
	}
	return m.builderOf(length, "Len")
}

// bufferOf returns the builder that a text is read from, or else the text.
func (m *mender) bufferOf(text ast.Expr) ast.Expr {
	if builder := m.builderOf(m.Bare(text), "String"); builder != nil {
		return builder
	}
	return m.Bare(text)
}

// builderOf returns the builder whose method expr calls, or nil.
func (m *mender) builderOf(expr ast.Node, method string) ast.Expr {
	if call, ok := expr.(*ast.CallExpr); ok {
		selector, ok := call.Fun.(*ast.SelectorExpr)
		if ok && selector.Sel.Name == method && gotype.IsBuilder(m.Info.TypeOf(selector.X)) {
			return selector.X
		}
	}
	return nil
}

// dropTextTest lets a call without text through a test. The name then tells a call from an empty slot.
func (m *mender) dropTextTest(test *ast.IfStmt, term, buffer ast.Expr) *edit.Fix {
	fix := m.newFix("Keep a call that has no arguments")
	skips := term.(*ast.BinaryExpr).Op == token.EQL
	chain, isChained := m.Parent(term).(*ast.BinaryExpr)
	fix.Require(test.Else == nil && (!isChained || skips == (chain.Op == token.LOR)))
	name, hasName := m.sourceOf(buffer, namePart, types.IsString)
	switch {
	case isChained && (m.reads(test.Cond, namePart) != nil || m.reads(test.Cond, idPart) != nil):
		m.dropTerm(fix, term)
	case !fix.Require(hasName):
	case skips:
		fix.Replace(term, name.text(fix)+` == ""`)
	default:
		fix.Replace(term, name.text(fix)+` != ""`)
	}
	m.defaultReads(fix, test, term, buffer)
	return fix
}

// defaultReads gives {} for the empty text wherever a test, or the code that it guards, reads a buffer.
func (m *mender) defaultReads(fix *edit.Fix, test *ast.IfStmt, dropped, buffer ast.Expr) {
	_, block := fix.Statement(test)
	guardsRest := len(m.jumps(test.Body))+len(inside[*ast.ReturnStmt](test.Body)) > 0 &&
		!m.mentions(test.Body, buffer)
	var reads []ast.Expr
	for _, mention := range inside[ast.Expr](block) {
		isGuarded := edit.Contains(test, mention) || guardsRest && mention.Pos() > test.End()
		if !isGuarded || !m.Same(mention, buffer) || dropped != nil && edit.Contains(dropped, mention) {
			continue
		}
		if call := m.Parent(m.Parent(mention)); m.builderOf(call, "String") != nil {
			mention = call.(ast.Expr)
		}
		if use := m.UseOf(mention); !m.Empties(use) {
			fix.Require(m.isString(mention) && use.Kind != edit.Written)
			reads = append(reads, mention)
		}
	}
	if !fix.Require(len(reads) > 0 && m.Pure(buffer)) {
		return
	}
	// An earlier term may be what makes the buffer safe to read, as in !ok || call.args == "".
	site := reads[0]
	if len(reads) == 1 || edit.Contains(test.Cond, site) && !edit.Contains(terms(test.Cond)[0], site) {
		for _, read := range reads {
			m.orEmptyObject(fix, read)
		}
		return
	}
	first := m.firstOf(fix, site, reads[len(reads)-1])
	name := m.fresh(test, "arguments", "text")
	fix.Before(first, name+" := "+fix.Text(site)+"\nif "+name+" == \"\" {\n"+name+" = \"{}\"\n}")
	for _, read := range reads {
		fix.Replace(read, name)
	}
}

// defaultBytes gives {} to the empty bytes that a test is about to validate, in the variable that was made for them.
func (m *mender) defaultBytes(fix *edit.Fix, test *ast.IfStmt, text ast.Expr) {
	if fix.Require(m.local(text) != nil && m.firstRead(fix, m.local(text)) == test) {
		name := fix.Text(text)
		m.above(fix, test, "if "+fix.Builtin("len", test.Pos())+"("+name+") == 0 {\n"+name+` = []byte("{}")`+"\n}")
	}
}
