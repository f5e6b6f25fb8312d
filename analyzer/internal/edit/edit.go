// Package edit builds suggested fixes that stay in one file, compile, and change nothing but the bug.
// It knows syntax and types, and nothing of tool calls.
//
// A fixer lists the uses of whatever it changes with [Editor.Follow], [Editor.Aliases],
// [Editor.Mentions] or [Editor.WholeUses], and tells [Fix.Account] which of them it understands.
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
	"golang.org/x/tools/go/ast/inspector"
)

// An Editor makes the fixes of one rule in one package, and keeps them from clashing.
type Editor struct {
	Info   *types.Info
	pass   *analysis.Pass
	syntax *inspector.Inspector
	index
	taken  map[ast.Node][]string // names that fixes declare, by block
	common map[ast.Node]*Fix
}

// NewEditor returns an Editor for the package of pass.
func NewEditor(pass *analysis.Pass, syntax *inspector.Inspector) *Editor {
	return &Editor{
		Info:   pass.TypesInfo,
		pass:   pass,
		syntax: syntax,
		index:  index{parents: map[ast.Node]ast.Node{}},
		taken:  map[ast.Node][]string{},
		common: map[ast.Node]*Fix{},
	}
}

// A Fix is a suggested fix in the making.
type Fix struct {
	*Editor
	// Regroups says that the fix changes which events carry a call, so that its proof must allow for that.
	Regroups bool

	title    string
	file     *ast.File
	edits    []analysis.TextEdit
	dropped  []ast.Node
	kept     []types.Object
	imports  []string
	spoiled  bool
	finished bool
}

// NewFix starts a fix for a finding at node. Its title is also the advice of a finding that it is withheld from.
func (e *Editor) NewFix(node ast.Node, title string) *Fix {
	return &Fix{Editor: e, title: title, file: File(e.pass, node.Pos())}
}

// Common returns one fix for all the findings that have their cause at node. Drivers apply equal edits once.
func (e *Editor) Common(node ast.Node, build func() *Fix) *Fix {
	if e.common[node] == nil {
		e.common[node] = build()
	}
	return e.common[node]
}

// Advice says in a few words what the fix does, or would do.
func (f *Fix) Advice() string { return strings.ToLower(f.title[:1]) + f.title[1:] }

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
	if !f.finished {
		f.finished = true
		f.retire()
		f.addImports()
	}
	slices.SortStableFunc(f.edits, func(a, b analysis.TextEdit) int { return int(a.Pos - b.Pos) })
	var edits []analysis.TextEdit
	for _, next := range f.edits {
		// Drivers do not agree on the order of edits that meet, so they become one.
		if last := len(edits) - 1; last >= 0 && next.Pos <= edits[last].End {
			f.Require(next.Pos == edits[last].End)
			edits[last].End, edits[last].NewText = next.End, slices.Concat(edits[last].NewText, next.NewText)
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
	commented := slices.ContainsFunc(f.file.Comments, func(c *ast.CommentGroup) bool {
		return c.Pos() < end && pos < c.End()
	})
	if f.Require(f.Has(pos) && !commented) {
		f.edits = append(f.edits, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(text)})
	}
}

// Insert adds text at pos.
func (f *Fix) Insert(pos token.Pos, text string) { f.Splice(pos, pos, text) }

// Replace puts text in the place of node. Variables that only node used are retired.
func (f *Fix) Replace(node ast.Node, text string) {
	f.Splice(node.Pos(), node.End(), text)
	f.Drop(node)
}

// Drop notes that an edit has taken node away, so that variables which only it used are retired.
func (f *Fix) Drop(node ast.Node) { f.dropped = append(f.dropped, node) }

// Text returns the source of node, for use in new text.
func (f *Fix) Text(node ast.Node) string {
	var text strings.Builder
	f.Require(format.Node(&text, f.pass.Fset, node) == nil)
	ast.Inspect(node, func(inner ast.Node) bool {
		if name, ok := inner.(*ast.Ident); ok {
			f.kept = append(f.kept, f.Info.ObjectOf(name))
		}
		return true
	})
	return text.String()
}

// Statement returns the statement of a block that holds node, and that block.
func (f *Fix) Statement(node ast.Node) (stmt, block ast.Node) {
	for stmt = node; stmt != nil && f.Has(node.Pos()); stmt = f.Parent(stmt) {
		if inner, ok := stmt.(ast.Stmt); ok && slices.Contains(Statements(f.Parent(stmt)), inner) {
			return stmt, f.Parent(stmt)
		}
	}
	f.Require(false)
	return node, node
}

// Statements returns the statements of a block or a clause. The clauses of a switch are none.
func Statements(block ast.Node) []ast.Stmt {
	switch block := block.(type) {
	case *ast.CaseClause:
		return block.Body
	case *ast.CommClause:
		return block.Body
	case *ast.BlockStmt:
		if len(block.List) > 0 {
			switch block.List[0].(type) {
			case *ast.CaseClause, *ast.CommClause:
				return nil
			}
		}
		return block.List
	}
	return nil
}

// Body returns the body of a loop, or nil.
func Body(loop ast.Node) *ast.BlockStmt {
	switch loop := loop.(type) {
	case *ast.ForStmt:
		return loop.Body
	case *ast.RangeStmt:
		return loop.Body
	}
	return nil
}
