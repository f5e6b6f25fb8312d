// Package edit builds suggested fixes that stay in one file and compile.
//
// A step that cannot be done safely spoils the whole fix, so a rule writes its
// steps in a row and need not check each. The drivers gofmt the result.
package edit

import (
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
)

// An Editor makes the fixes of one rule in one package, and keeps them from clashing.
type Editor struct {
	model *model.Model
	taken map[ast.Node][]string // names that fixes declare, by block
}

// NewEditor returns an Editor for the package that m describes.
func NewEditor(m *model.Model) *Editor { return &Editor{m, map[ast.Node][]string{}} }

// A Fix is a suggested fix in the making.
type Fix struct {
	*Editor
	Info    *types.Info
	title   string
	file    *ast.File
	edits   []analysis.TextEdit
	dropped []ast.Node
	kept    []types.Object
	imports []string
	spoiled bool
}

// NewFix starts a fix for a finding at node.
func (e *Editor) NewFix(node ast.Node, title string) *Fix {
	return &Fix{Editor: e, Info: e.model.Pass.TypesInfo, title: title, file: File(e.model.Pass, node.Pos())}
}

// File returns the file that holds pos.
func File(pass *analysis.Pass, pos token.Pos) *ast.File {
	for _, file := range pass.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// Finish returns the fix, or nothing if it is nil or spoiled.
func (f *Fix) Finish() []analysis.SuggestedFix {
	if f == nil || f.spoiled || len(f.edits) == 0 {
		return nil
	}
	f.retire()
	f.addImports()
	slices.SortStableFunc(f.edits, func(a, b analysis.TextEdit) int { return int(a.Pos - b.Pos) })
	var edits []analysis.TextEdit
	for _, next := range f.edits {
		// Drivers do not agree on the order of edits that meet, so they become one.
		if last := len(edits) - 1; last >= 0 && next.Pos <= edits[last].End {
			f.Require(next.Pos == edits[last].End)
			edits[last].End, edits[last].NewText = next.End, append(edits[last].NewText, next.NewText...)
			continue
		}
		edits = append(edits, next)
	}
	if f.spoiled {
		return nil
	}
	return []analysis.SuggestedFix{{Message: f.title, TextEdits: edits}}
}

// Require spoils the fix unless ok, and reports whether the fix is still good.
func (f *Fix) Require(ok bool) bool {
	f.spoiled = f.spoiled || !ok
	return !f.spoiled
}

// Has reports whether pos lies in the fix's file.
func (f *Fix) Has(pos token.Pos) bool { return f.file.FileStart <= pos && pos <= f.file.FileEnd }

// Go reports whether the file may use what came with a Go version such as "go1.23".
func (f *Fix) Go(least string) bool {
	have := f.Info.FileVersions[f.file]
	return have == "" || version.Compare(have, least) >= 0
}

// Splice replaces the text from pos to end, which must hold no comment.
func (f *Fix) Splice(pos, end token.Pos, text string) {
	commented := slices.ContainsFunc(f.file.Comments, func(c *ast.CommentGroup) bool { return c.Pos() < end && pos < c.End() })
	if f.Require(f.Has(pos) && !commented) {
		f.edits = append(f.edits, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(text)})
	}
}

// Insert adds text at pos.
func (f *Fix) Insert(pos token.Pos, text string) { f.Splice(pos, pos, text) }

// Replace puts text in the place of node. Variables that only node used are retired.
func (f *Fix) Replace(node ast.Node, text string) {
	f.Splice(node.Pos(), node.End(), text)
	f.dropped = append(f.dropped, node)
}

// Text returns the source of node, for use in new text.
func (f *Fix) Text(node ast.Node) string {
	var text strings.Builder
	f.Require(format.Node(&text, f.model.Pass.Fset, node) == nil)
	ast.Inspect(node, func(inner ast.Node) bool {
		if name, ok := inner.(*ast.Ident); ok {
			f.kept = append(f.kept, f.Info.ObjectOf(name))
		}
		return true
	})
	return text.String()
}

// Path returns node and the nodes around it, innermost first.
func (f *Fix) Path(node ast.Node) []ast.Node {
	if !f.Require(f.Has(node.Pos())) {
		return []ast.Node{node, f.file}
	}
	path, _ := astutil.PathEnclosingInterval(f.file, node.Pos(), node.End())
	return path[max(0, slices.Index(path, node)):]
}

// Statement returns the statement of a block that holds node, and that block.
func (f *Fix) Statement(node ast.Node) (stmt, block ast.Node) {
	path := f.Path(node)
	for i, outer := range path[1:] {
		switch outer.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			_, isCase := path[i].(*ast.CaseClause)
			if _, ok := path[i].(ast.Stmt); ok && !isCase {
				if clause, ok := outer.(*ast.CommClause); !ok || clause.Comm != path[i] {
					if _, isComm := path[i].(*ast.CommClause); !isComm {
						return path[i], outer
					}
				}
			}
		}
	}
	f.Require(false)
	return node, node
}
