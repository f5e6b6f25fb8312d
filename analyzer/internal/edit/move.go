package edit

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// extent returns the range of some statements, with the comment above the first and the one after the last.
func (f *Fix) extent(first, last ast.Node) (pos, end token.Pos) {
	return f.commentAbove(first), f.lineEnd(last.End())
}

// Source returns the statements from first to last as they are written, comments too, for use
// in another place. Each node in rewrites gives way to its text. Lines end as all new text's do.
func (f *Fix) Source(first, last ast.Node, rewrites map[ast.Node]string) string {
	file := f.pass.Fset.File(f.file.Pos())
	src, err := f.pass.ReadFile(file.Name())
	if !f.Require(err == nil && len(src) == file.Size()) {
		return ""
	}
	var text strings.Builder
	pos, end := f.extent(first, last)
	for _, node := range slices.SortedFunc(maps.Keys(rewrites), byPosition) {
		text.Write(src[file.Offset(pos):file.Offset(node.Pos())])
		text.WriteString(rewrites[node])
		pos = node.End()
	}
	text.Write(src[file.Offset(pos):file.Offset(end)])
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

// Cut puts text in the place of the statements from first to last, whose [Fix.Source] goes elsewhere.
func (f *Fix) Cut(first, last ast.Node, text string) {
	pos, end := f.extent(first, last)
	f.edits = append(f.edits, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(text)})
}

// MoveAbove moves a statement, which is not the last of its block, above an earlier one.
func (f *Fix) MoveAbove(stmt, earlier ast.Node) {
	f.lift(stmt)
	f.Before(earlier, f.Source(stmt, stmt, nil))
}

// MoveBelow moves a statement below a later one of its block.
func (f *Fix) MoveBelow(stmt, later ast.Node) {
	f.lift(stmt)
	f.After(later, f.Source(stmt, stmt, nil))
}

// lift takes a statement and its comment out from above the next one.
func (f *Fix) lift(stmt ast.Node) {
	_, block := f.Statement(f.Whole(stmt))
	statements := Statements(block)
	i := slices.Index(statements, stmt.(ast.Stmt))
	if !f.Require(i+1 < len(statements) && f.alone(stmt, block)) {
		return
	}
	pos, _ := f.extent(stmt, stmt)
	f.edits = append(f.edits, analysis.TextEdit{Pos: pos, End: f.commentAbove(statements[i+1])})
}
