package mend

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// sendInput moves a block's input from its start event to a delta, which is sent as the function sends text.
//
//	send(map[string]any{"type": "content_block_start", "index": index, "content_block": …})
//	if input, err := json.Marshal(call.Args); err == nil && len(call.Args) > 0 {
//		send(map[string]any{"type": "content_block_delta", "index": index, "delta": …})
//	}
func (m *mender) sendInput() []*edit.Fix {
	if m.Breach != dialect.InputAtStart {
		return nil
	}
	var block, delta *ast.CompositeLit
	for _, literal := range nodes[*ast.CompositeLit](m) {
		if !gotype.Is[*types.Map](m.Info.TypeOf(literal)) || m.Function(literal) != m.Function(m.Node) {
			continue
		}
		kind := m.member(literal, typePart)
		if block == nil && m.carries(literal, namePart) && m.member(literal, part{dialect.InputField}) != nil {
			block = literal
		} else if delta == nil && kind != nil && m.text(kind.Value) == dialect.TextDeltaType {
			delta = literal
		}
	}
	if block == nil || delta == nil || len(delta.Elts) != 2 || m.member(delta, part{"text"}) == nil {
		return nil
	}
	fix, input := m.newFix("Send the input in a delta"), m.member(block, part{dialect.InputField}).Value
	fix.Regroups = true
	_, start := m.sending(fix, block)
	test, text := m.encoded(fix, input)
	old := m.member(delta, part{"text"})
	rewrites := map[ast.Node]string{
		m.member(delta, typePart).Value: `"input_json_delta"`, old.Key: `"partial_json"`, old.Value: text,
	}
	from, to := m.indexAround(delta), m.indexAround(block)
	if from != nil && fix.Require(to != nil && m.Pure(to)) {
		rewrites[from] = fix.Text(to)
	}
	first, last := m.sending(fix, delta)
	fix.Require(!slices.ContainsFunc(m.Variables(last), func(v *types.Var) bool {
		isRewritten := m.Names(old.Value, v) || from != nil && m.Names(from, v)
		return m.Local(v) && !isRewritten && !edit.Declares(first, v) && !fix.Sees(v, start.Pos())
	}))
	// The comments of the model are about text.
	lines := slices.DeleteFunc(strings.Split(fix.Source(first, last, rewrites), "\n"), func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), "//")
	})
	fix.Require(!strings.Contains(strings.Join(lines, ""), "//"))
	fix.Require(block.Type != nil)
	fix.Replace(input, fix.Text(block.Type)+"{}")
	fix.After(start, "if "+test+" {\n"+strings.Join(lines, "\n")+"\n}")
	return []*edit.Fix{fix}
}

// sending returns the statement that makes an event, and the one that sends it: itself or the next.
func (m *mender) sending(fix *edit.Fix, event ast.Expr) (first, last ast.Node) {
	first, block := fix.Statement(event)
	define, ok := first.(*ast.AssignStmt)
	if !ok || !isDeclaration(define) {
		return first, first
	}
	statements := edit.Statements(block)
	next := slices.Index(statements, ast.Stmt(define)) + 1
	if !fix.Require(next < len(statements) && len(define.Lhs) == 1) {
		return first, first
	}
	fix.Account(m.Mentions(define.Lhs[0]).Uses(), func(use edit.Use) bool {
		return use.In == define || edit.Contains(statements[next], use.Expr)
	})
	return first, statements[next]
}

// indexAround returns the index of the event that a literal is a member of, or nil.
func (m *mender) indexAround(literal *ast.CompositeLit) ast.Expr {
	if event, ok := m.Parent(m.Parent(literal)).(*ast.CompositeLit); ok && m.member(event, indexPart) != nil {
		return m.member(event, indexPart).Value
	}
	return nil
}

// encoded returns the header of an if that runs when an input is not empty, and its JSON text under that.
func (m *mender) encoded(fix *edit.Fix, input ast.Expr) (test, text string) {
	t := m.Info.TypeOf(input)
	fix.Require(m.Pure(input) && (gotype.IsContainer(t) || types.IsInterface(t)))
	if test = fix.Text(input) + " != nil"; gotype.IsContainer(t) {
		test = fix.Builtin("len", input.Pos()) + "(" + fix.Text(input) + ") > 0"
	}
	if gotype.IsBytes(t) {
		return test, "string(" + fix.Text(input) + ")"
	}
	name := m.fresh(input, "input", "inputJSON")
	encoding := fix.Import("encoding/json", input.Pos()) + ".Marshal(" + fix.Text(input) + ")"
	return name + ", err := " + encoding + "; err == nil && " + test, "string(" + name + ")"
}
