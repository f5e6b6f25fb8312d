package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A correction turns the reason for a plain answer into the one for calls.
type correction struct {
	*mender
	plain, wanted string
}

// sayCalls makes the finish reason tell of the calls that went out.
//
//	if sentCall && reason == "stop" {
//		reason = "tool_calls"
//	}
func (m *mender) sayCalls() (fixes []*edit.Fix) {
	ending := dialect.Chat.Ending
	if m.Breach == dialect.WrongStopReason {
		ending = dialect.Anthropic.Ending
	}
	c := correction{m, ending.Plain, ending.WithCalls}
	if !strings.Contains(m.What, strconv.Quote(c.plain)) {
		return nil
	}
	openings := m.openings(c.wanted)
	for _, reason := range c.reasons() {
		if !m.Streams {
			fixes = append(fixes, c.byList(reason))
		}
		// An opening that is only kept for later, in a helper with no state, need not set the flag.
		i := slices.IndexFunc(openings, func(opening ast.Node) bool { return len(m.homes(opening, reason)) > 0 })
		if i >= 0 {
			for _, h := range m.homes(openings[i], reason) {
				fixes = append(fixes, c.byFlag(reason, openings[i], h))
			}
		}
		for _, opening := range openings {
			fixes = append(fixes, c.byTrace(reason, opening))
		}
	}
	return fixes
}

func (c correction) newFix() *edit.Fix {
	if c.Streams {
		return c.mender.newFix("Finish with " + strconv.Quote(c.wanted) + " if any chunk had a call")
	}
	return c.mender.newFix("Finish with " + strconv.Quote(c.wanted) + " if the reply has a call")
}

// byFlag adds a flag that the opening of a call sets.
func (c correction) byFlag(reason ast.Expr, opening ast.Node, h home) *edit.Fix {
	fix := c.newFix()
	flag := c.keep(fix, h, "sentCall", "bool")
	c.above(fix, opening, flag.at(opening)+" = true")
	c.apply(fix, reason, flag.at)
	return fix
}

// byTrace goes by a field of the stream's state that only the opening of a call writes.
// It serves where that struct can take no flag.
//
//	if state.ToolID != "" && reason == "end_turn" {
func (c correction) byTrace(reason ast.Expr, opening ast.Node) *edit.Fix {
	fix, region := c.newFix(), c.Reach(c.Entry)
	_, branch := fix.Statement(opening)
	for _, stmt := range edit.Statements(branch) {
		trace, test := c.traceOf(fix, stmt, opening)
		if trace == nil || c.Root(trace) == nil || c.Root(trace).Kind() == types.LocalVar {
			continue
		}
		if c.Mentions(trace).Any(func(use edit.Use) bool {
			return use.Is(edit.Written, edit.Deleted) && region.Has(use.Expr) && !edit.Contains(branch, use.Expr)
		}) {
			continue
		}
		c.apply(fix, reason, func(site ast.Node) string {
			fix.Require(fix.Visible(trace, site.Pos()))
			return test
		})
		return fix
	}
	return nil
}

// traceOf returns the field in which a statement keeps a call, its id or their count, and a test that it has done so.
func (c correction) traceOf(fix *edit.Fix, stmt ast.Stmt, opening ast.Node) (field ast.Expr, test string) {
	if step, ok := stmt.(*ast.IncDecStmt); ok && step.Tok == token.INC && c.mentions(opening, step.X) {
		field, test = step.X, " > 0"
	} else if assign := plainAssignment(stmt); assign != nil && c.gives(assign.Rhs[0], idPart) {
		field, test = assign.Lhs[0], ` != ""`
	}
	if assign := plainAssignment(stmt); assign != nil && edit.Contains(assign, opening) {
		if slot, ok := assign.Lhs[0].(*ast.IndexExpr); ok && gotype.Is[*types.Map](c.Info.TypeOf(slot.X)) && c.Resumed {
			return slot.X, fix.NotEmpty(slot.X)
		}
	}
	if _, isField := field.(*ast.SelectorExpr); !isField || !c.Resumed {
		return nil, ""
	}
	return field, fix.Text(field) + test
}

// byList goes by the calls in the message of the same choice.
//
//	if len(choice.Message.ToolCalls) > 0 && choice.FinishReason == "stop" {
func (c correction) byList(reason ast.Expr) *edit.Fix {
	fix := c.newFix()
	choice := edit.Enclosing[*ast.CompositeLit](fix, reason)
	if choice == nil {
		return nil
	}
	message, _ := c.field(c.Info.TypeOf(choice), messagePart)
	field, _ := c.field(c.Info.TypeOf(choice), reasonPart)
	if message == nil || field == nil {
		return nil
	}
	if define, ok := c.UseOf(choice).In.(*ast.AssignStmt); ok && len(define.Lhs) == 1 && c.local(define.Lhs[0]) != nil {
		v := c.local(define.Lhs[0])
		site := c.handover(fix, v)
		hasCalls := c.hasCalls(fix, v.Name()+"."+message.Name(), message.Type(), site)
		c.above(fix, site, c.statement(fix, hasCalls, v.Name()+"."+field.Name(), field.Type(), site))
		return fix
	}
	pair := c.member(choice, messagePart)
	if pair == nil {
		return nil
	}
	list := c.Bare(pair.Value)
	literal, isLiteral := list.(*ast.CompositeLit)
	if isLiteral && fix.Require(c.member(literal, callsPart) != nil) {
		list = c.member(literal, callsPart).Value
	}
	c.apply(fix, reason, func(site ast.Node) string {
		stmt, _ := fix.Statement(site)
		fix.Require(c.Pure(list) && fix.Visible(list, stmt.Pos()))
		if isLiteral {
			return fix.NotEmpty(list)
		}
		return c.hasCalls(fix, fix.Text(list), c.Info.TypeOf(list), site)
	})
	return fix
}

// hasCalls returns a test that a message of type t has calls.
func (m *mender) hasCalls(fix *edit.Fix, message string, t types.Type, site ast.Node) string {
	calls, _ := m.field(t, callsPart)
	if !fix.Require(calls != nil) {
		return ""
	}
	test := fix.Builtin("len", site.Pos()) + "(" + message + "." + calls.Name() + ") > 0"
	if gotype.Is[*types.Pointer](t) {
		return message + " != nil && " + test
	}
	return test
}

// handover returns the last statement that names v, in the block that declares it.
func (m *mender) handover(fix *edit.Fix, v *types.Var) ast.Node {
	declaration, block := fix.Statement(m.Declaration(v))
	last := declaration
	for _, stmt := range edit.Statements(block) {
		if m.Names(stmt, v) {
			last = stmt
		}
	}
	fix.Require(last != declaration)
	return last
}

// apply corrects a reason, once it is settled, under the test that hasCall gives for that place.
func (c correction) apply(fix *edit.Fix, reason ast.Expr, hasCall func(site ast.Node) string) {
	var site ast.Node = reason
	var name, statements string
	t := c.Info.TypeOf(reason)
	if v := c.local(reason); v != nil {
		name, site = v.Name(), c.firstRead(fix, v)
	} else {
		name, statements = c.reasonVariable(fix, reason)
	}
	c.above(fix, site, statements+c.statement(fix, hasCall(site), name, t, site))
}

// statement returns the correction of a place of type t. What a pointer points to may be shared, and is left alone.
func (c correction) statement(fix *edit.Fix, hasCall, place string, t types.Type, site ast.Node) string {
	plain, wanted := c.spell(fix, c.plain, gotype.Pointee(t), site), c.spell(fix, c.wanted, gotype.Pointee(t), site)
	if !gotype.Is[*types.Pointer](t) {
		return "if " + hasCall + " && " + place + " == " + plain + " {\n" + place + " = " + wanted + "\n}"
	}
	if wanted == strconv.Quote(c.wanted) {
		wanted = fix.Convert(wanted, types.Typ[types.String], gotype.Pointee(t), site.Pos())
	}
	name := c.fresh(site, "forCalls")
	test := hasCall + " && " + place + " != nil && *" + place + " == " + plain
	return "if " + test + " {\n" + name + " := " + wanted + "\n" + place + " = &" + name + "\n}"
}

// spell returns a text as a value of type t: the constant that the type's package has for it, or else a literal.
func (m *mender) spell(fix *edit.Fix, text string, t types.Type, site ast.Node) string {
	if declared := gotype.Declaration(t); declared != nil && declared.Pkg() != nil {
		scope := declared.Pkg().Scope()
		for _, name := range scope.Names() {
			named, ok := scope.Lookup(name).(*types.Const)
			if !ok || !types.Identical(named.Type(), t) || named.Val().ExactString() != strconv.Quote(text) {
				continue
			}
			if spelled := fix.Constant(named, site.Pos()); spelled != "" {
				return spelled
			}
		}
	}
	return strconv.Quote(text)
}

// openings returns the places where a call's first event is put together:
// a literal, or JSON text or a helper's call that names its type.
func (m *mender) openings(kind string) (found []ast.Node) {
	for _, expr := range nodes[ast.Expr](m) {
		literal, _ := expr.(*ast.CompositeLit)
		text, _ := expr.(*ast.BasicLit)
		isOpening := literal != nil && m.carries(literal, namePart) && m.setsAny(literal, idPart)
		if literal != nil && !isOpening && m.member(literal, typePart) != nil {
			isOpening = m.text(m.member(literal, typePart).Value) == kind
		}
		if call, ok := expr.(*ast.CallExpr); ok && m.Callee(call) != nil {
			isOpening = slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return m.text(arg) == kind }) &&
				slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return m.gives(arg, namePart) })
		}
		if (isOpening || text != nil && strings.Contains(m.text(text), `"type":"`+kind+`"`)) && m.seen(expr) {
			found = append(found, expr)
		}
	}
	// Whatever helpers make of it, a call goes out for each fragment that a converter takes.
	for _, loop := range nodes[*ast.RangeStmt](m) {
		if len(found) == 0 && m.gives(loop.X, callsPart) && m.seen(loop.Body) && len(m.jumps(loop.Body)) == 0 {
			found = append(found, loop.Body.List[0])
		}
	}
	return found
}

// reasons returns the values that may go out as the plain reason: what is set as one, and variables named for it.
func (c correction) reasons() (found []ast.Expr) {
	add := func(reason ast.Expr) {
		isKnown := func(known ast.Expr) bool { return c.local(known) != nil && c.local(known) == c.local(reason) }
		if gotype.IsString(gotype.Pointee(c.Info.TypeOf(reason))) && !slices.ContainsFunc(found, isKnown) {
			found = append(found, reason)
		}
	}
	for _, value := range c.settings(reasonPart) {
		// Anthropic's stop reason is never a chat stream's finish reason as it came.
		isSources := c.plain == dialect.Anthropic.Ending.Plain && c.gives(value, part{"finishreason"})
		if !isSources && (!c.isConstant(value) || c.text(value) == c.plain) {
			add(c.Bare(value))
		}
	}
	for _, define := range nodes[*ast.AssignStmt](c.mender) {
		name, ok := define.Lhs[0].(*ast.Ident)
		if ok && strings.HasSuffix(gotype.Fold(name.Name), "reason") && define.Tok == token.DEFINE && c.seen(define) {
			add(name)
		}
	}
	return found
}

// reasonVariable is [mender.variable] for a reason, which may be a constant without a type of its own.
func (m *mender) reasonVariable(fix *edit.Fix, reason ast.Expr) (name, statements string) {
	stmt, _ := fix.Statement(reason)
	fix.Require(fix.Visible(reason, stmt.Pos()))
	name, statements = m.variable(fix, reason, "reason", "finishReason", "finish")
	if _, isLiteral := reason.(*ast.BasicLit); isLiteral {
		typed := fix.Convert(fix.Text(reason), types.Typ[types.String], m.Info.TypeOf(reason), reason.Pos())
		statements = name + " := " + typed + "\n"
	}
	return name, statements
}
