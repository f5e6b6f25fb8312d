package mend

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// holdPieces gives whole calls to code that was written for them. A call is held until its text is JSON
// or, as it may have none, until the finish reason comes.
//
//	for _, piece := range delta.ToolCalls { … }
//	var wholeCalls []ToolCall
//	for len(openCalls) > 0 && (choice.FinishReason != "" || json.Valid([]byte(openCalls[0].Function.Arguments))) {
//		wholeCalls, openCalls = append(wholeCalls, openCalls[0]), openCalls[1:]
//	}
//	for _, tc := range wholeCalls {
func (m *mender) holdPieces() (fixes []*edit.Fix) {
	if !m.Streams || m.Format != &dialect.Chat {
		return nil
	}
	lists := nodes[*ast.SelectorExpr](m)
	i := slices.IndexFunc(lists, func(list *ast.SelectorExpr) bool {
		isFragments := m.names(list, callsPart) && m.textPath(gotype.ElemOf(m.Info.TypeOf(list))) != ""
		return isFragments && m.seen(list) && m.finishReasonOf(list) != nil
	})
	if i < 0 || m.passesPiecesOn() {
		return nil
	}
	for _, h := range m.homes(lists[i]) {
		fixes = append(fixes, m.hold(lists[i], h))
	}
	return fixes
}

// passesPiecesOn reports whether some code gives out argument text as a piece. It is meant to do so as that arrives.
func (m *mender) passesPiecesOn() bool {
	return slices.ContainsFunc(m.settings(deltaPart), func(value ast.Expr) bool {
		return m.isString(value) && m.reads(value, textPart) != nil
	})
}

// finishReasonOf returns the finish reason of the choice that a list of fragments is part of, or nil.
func (m *mender) finishReasonOf(list *ast.SelectorExpr) *source {
	for owner := list.X; ; {
		if reason, _ := m.field(m.Info.TypeOf(owner), reasonPart); reason != nil {
			return &source{owner, reason}
		}
		outer, ok := m.Bare(cmp.Or(m.firstValue(owner), owner)).(*ast.SelectorExpr)
		if !ok {
			return nil
		}
		owner = outer.X
	}
}

func (m *mender) hold(list *ast.SelectorExpr, h home) *edit.Fix {
	fix, t := m.newFix("Hold each call until its pieces are joined"), m.Info.TypeOf(list)
	fix.Regroups = true
	reads := slices.DeleteFunc(inside[*ast.SelectorExpr](m.Outermost(list)), func(other *ast.SelectorExpr) bool {
		return !m.Same(other, list)
	})
	start := m.firstOf(fix, reads[0], reads[len(reads)-1])
	reason, text := m.finishReasonOf(list), m.textPath(gotype.ElemOf(t))
	fix.Require(m.Pure(list) && fix.Visible(list, start.Pos()) && fix.Visible(reason.owner, start.Pos()))
	fix.Require(!m.followsNilTest(start, reads[0]))
	// The type of a struct without a name would have to be spelled out twice more.
	if !fix.Require(gotype.Declaration(gotype.ElemOf(t)) != nil) {
		return nil
	}
	kind, whole := fix.Type(t, start.Pos()), m.fresh(list, "wholeCalls")
	open := m.keep(fix, h, "openCalls", kind).at(start)
	isOver := reason.text(fix) + ` != ""`
	if !gotype.IsString(reason.field.Type()) {
		fix.Require(gotype.IsString(gotype.Pointee(reason.field.Type())))
		isOver = reason.text(fix) + " != nil && *" + isOver
	}
	isValid := fix.Import("encoding/json", start.Pos()) + ".Valid([]byte(" + open + "[0]" + text + "))"
	const release = "var %[1]s %[2]s\nfor len(%[3]s) > 0 && (%[4]s || %[5]s) {\n" +
		"%[1]s, %[3]s = append(%[1]s, %[3]s[0]), %[3]s[1:]\n}"
	m.above(fix, start, m.joinInto(fix, list, open)+"\n"+fmt.Sprintf(release, whole, kind, open, isOver, isValid))
	for _, read := range reads {
		fix.Require(m.UseOf(read).Kind != edit.Written)
		fix.Replace(read, whole)
	}
	return fix
}

// joinInto returns a loop that adds a chunk's fragments to a list of open calls.
func (m *mender) joinInto(fix *edit.Fix, list ast.Expr, open string) string {
	const form = `for _, $piece := range $list {
		i := len($open) - 1$search
		if i >= 0 && ($piece$id == "" || $piece$id == $open[i]$id) && !$json.Valid([]byte($open[i]$text)) {
			if $piece$name != "" {
				$open[i]$name = $piece$name
			}
			$open[i]$text += $piece$text
		} else if $piece$id != "" || $piece$name != "" {
			$open = append($open, $piece)
		}
	}`
	t := gotype.ElemOf(m.Info.TypeOf(list))
	words := map[string]string{
		"piece": m.fresh(list, "piece", "fragment"), "list": fix.Text(list), "open": open,
		"id": m.pathTo(t, idPart), "name": m.pathTo(t, namePart), "text": m.textPath(t),
		"json": fix.Import("encoding/json", list.Pos()),
	}
	fix.Require(words["id"] != "" && words["name"] != "" && gotype.Is[*types.Struct](t))
	expand := func(form string) string { return os.Expand(form, func(word string) string { return words[word] }) }
	if index, _ := m.field(t, indexPart); index != nil && gotype.IsBasic(index.Type(), types.IsInteger) {
		words["index"] = index.Name()
		words["search"] = expand("\nfor i >= 0 && $open[i].$index != $piece.$index {\ni--\n}")
	}
	return expand(strings.ReplaceAll(form, "\t", ""))
}

// firstOf returns the statement that has first, in the innermost block that has last too.
func (m *mender) firstOf(fix *edit.Fix, first, last ast.Node) ast.Node {
	start, block := fix.Statement(first)
	for fix.Require(true) && !edit.Contains(block, last) {
		start, block = fix.Statement(block)
	}
	return start
}

// followsNilTest reports whether stmt compares with nil, before it gets to expr, something that expr is part of.
func (m *mender) followsNilTest(stmt ast.Node, expr *ast.SelectorExpr) bool {
	return slices.ContainsFunc(inside[*ast.BinaryExpr](stmt), func(test *ast.BinaryExpr) bool {
		isNilTest := (test.Op == token.NEQ || test.Op == token.EQL) && m.Info.Types[test.Y].IsNil()
		return isNilTest && test.End() <= expr.Pos() && m.mentions(expr.X, test.X)
	})
}
