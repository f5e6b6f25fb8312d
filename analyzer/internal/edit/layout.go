package edit

import (
	"go/ast"
	"go/token"
	"slices"
)

func (f *Fix) line(pos token.Pos) int { return f.pass.Fset.PositionFor(pos, false).Line }

func (f *Fix) lineStart(line int) token.Pos {
	file := f.pass.Fset.File(f.file.Pos())
	return file.LineStart(min(max(line, 1), file.LineCount()))
}

// lineEnd returns pos, or the end of a comment that follows it on its line.
func (f *Fix) lineEnd(pos token.Pos) token.Pos {
	for _, group := range f.file.Comments {
		if comment := group.List[0]; comment.Pos() >= pos && f.line(comment.Pos()) == f.line(pos) {
			return comment.End()
		}
	}
	return pos
}

// alone reports whether no other statement or brace shares a line with stmt.
func (f *Fix) alone(stmt, block ast.Node) bool {
	first, last := f.line(stmt.Pos()), f.line(stmt.End())
	_, braced := block.(*ast.BlockStmt)
	alone := f.line(block.Pos()) < first && (!braced || last < f.line(block.End()))
	ast.Inspect(block, func(other ast.Node) bool {
		if other != nil && other != block && other != stmt &&
			(f.line(other.End()) == first || f.line(other.Pos()) == last) {
			alone = false
		}
		return other == block
	})
	return alone
}

// Before adds statements above the one that holds node, and above its comment.
func (f *Fix) Before(node ast.Node, text string) {
	stmt, _ := f.Statement(node)
	f.Insert(f.commentAbove(stmt), text+"\n")
}

// commentAbove returns where the comment on a statement starts, or else the statement.
func (f *Fix) commentAbove(stmt ast.Node) token.Pos {
	pos := stmt.Pos()
	column := f.pass.Fset.PositionFor(pos, false).Column
	for _, group := range f.file.Comments {
		if f.line(group.End()) == f.line(stmt.Pos())-1 && f.pass.Fset.PositionFor(group.Pos(), false).Column == column {
			pos = group.Pos()
		}
	}
	return pos
}

// After adds statements below the one that holds node.
func (f *Fix) After(node ast.Node, text string) {
	stmt, block := f.Statement(node)
	f.Require(f.alone(stmt, block))
	f.Insert(f.lineStart(f.line(stmt.End())+1), text+"\n")
}

// Open adds statements at the top of a block.
func (f *Fix) Open(block *ast.BlockStmt, text string) {
	if f.Require(len(block.List) > 0) {
		f.Before(block.List[0], text)
	}
}

// Whole returns the statement that consists of node, or spoils the fix.
func (f *Fix) Whole(node ast.Node) ast.Node {
	stmt, _ := f.Statement(node)
	f.Require(stmt.Pos() == node.Pos() && stmt.End() == node.End())
	return stmt
}

// Remove deletes the statement that consists of node.
func (f *Fix) Remove(node ast.Node) {
	stmt, block := f.Statement(f.Whole(node))
	f.cut(stmt.Pos(), stmt.End(), f.alone(stmt, block))
	f.dropped = append(f.dropped, stmt)
}

// cut deletes a range, with its lines if they are its own and end in no comment.
func (f *Fix) cut(pos, end token.Pos, ownLines bool) {
	if ownLines && f.lineEnd(end) == end {
		pos, end = f.lineStart(f.line(pos)), f.lineStart(f.line(end)+1)
	}
	f.Splice(pos, end, "")
}

// Guard puts the statement that consists of node under a condition.
func (f *Fix) Guard(node ast.Node, cond string) {
	stmt := f.Whole(node)
	f.Before(stmt, "if "+cond+" {")
	f.After(stmt, "}")
}

// AddElement adds "key: value" to a literal with keys, before the element at next.
func (f *Fix) AddElement(literal *ast.CompositeLit, next token.Pos, text string) {
	if !f.Require(len(literal.Elts) > 0) {
		return
	}
	f.Require(isPair(literal.Elts[0]))
	i := max(0, slices.IndexFunc(literal.Elts, func(element ast.Expr) bool { return next < element.End() }))
	previous := literal.Lbrace
	if i > 0 {
		previous = literal.Elts[i-1].End()
	}
	if f.line(previous) < f.line(literal.Elts[i].Pos()) {
		f.Insert(f.lineStart(f.line(previous)+1), text+",\n")
		return
	}
	f.Insert(literal.Elts[i].Pos(), text+", ")
}

// RemoveElement deletes "key: value" from its literal.
func (f *Fix) RemoveElement(element *ast.KeyValueExpr) {
	literal, ok := f.Parent(element).(*ast.CompositeLit)
	if !f.Require(ok) {
		return
	}
	i := slices.Index(literal.Elts, ast.Expr(element))
	previous, next := literal.Lbrace+1, literal.Rbrace
	if i > 0 {
		previous = literal.Elts[i-1].End()
	}
	if i+1 < len(literal.Elts) {
		next = literal.Elts[i+1].Pos()
	}
	switch endsLine := f.line(element.End()) < f.line(next); {
	case endsLine:
		f.cut(element.Pos(), element.End()+1, f.line(previous) < f.line(element.Pos()))
	case next == literal.Rbrace:
		f.Splice(previous, next, "")
	default:
		f.Splice(element.Pos(), next, "")
	}
	f.dropped = append(f.dropped, element)
}

// Unwrap replaces an if statement with its body.
func (f *Fix) Unwrap(test *ast.IfStmt) {
	_, block := f.Statement(f.Whole(test))
	f.Require(f.line(test.Body.Lbrace) < f.line(test.Body.Rbrace))
	// The body's names must not meet those around it.
	declared := f.Info.Scopes[test.Body]
	ast.Inspect(block, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && declared.Lookup(name.Name) != nil {
			f.Require(false)
		}
		return node != test
	})
	for _, name := range declared.Names() {
		f.Require(f.lookup(name, test.Pos()) == nil)
	}
	f.cut(test.Pos(), test.Body.Lbrace+1, true)
	f.cut(test.Body.Rbrace, test.End(), true)
}

// Commented reports whether a comment stands above node or after it on its line.
func (f *Fix) Commented(node ast.Node) bool {
	return f.lineEnd(node.End()) != node.End() ||
		slices.ContainsFunc(f.file.Comments, func(group *ast.CommentGroup) bool {
			return f.line(group.End()) == f.line(node.Pos())-1
		})
}
