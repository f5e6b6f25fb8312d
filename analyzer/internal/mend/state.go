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
)

// A home is where a fix can keep something for as long as one stream lasts:
// above the loop that takes the chunks, or else in the struct that holds the stream's state.
type home struct {
	loop  ast.Node
	owner types.Type
}

// homes returns those that all the sites can reach.
func (m *mender) homes(sites ...ast.Node) (homes []home) {
	if len(sites) == 0 {
		return nil
	}
	if loop := m.streamLoop(sites); loop != nil {
		homes = append(homes, home{loop: loop})
	}
	for _, v := range m.pointersAt(sites[0]) {
		owner := gotype.Pointee(v.Type())
		if m.isStreamState(owner) && !slices.ContainsFunc(sites, func(site ast.Node) bool { return m.stateAt(site, owner) == nil }) {
			homes = append(homes, home{owner: owner})
		}
	}
	return homes
}

// streamLoop returns the innermost loop or callback around the first site that takes chunk after chunk, or nil.
// For a whole reply it is the outermost loop. The other sites are in it too, or follow it.
func (m *mender) streamLoop(sites []ast.Node) (found ast.Node) {
	for outer := range m.outward(sites[0]) {
		isOutOfReach := func(site ast.Node) bool {
			follows := site.Pos() > outer.End() && edit.Body(outer) != nil && edit.Contains(m.Parent(outer), site)
			return !edit.Contains(outer, site) && !follows
		}
		if slices.ContainsFunc(sites, isOutOfReach) {
			continue
		}
		if !m.Streams && edit.Body(outer) != nil {
			found = outer
		} else if m.Streams && m.takesChunks(outer) {
			return outer
		}
	}
	return found
}

func (m *mender) takesChunks(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.ForStmt:
		return node.Post == nil
	case *ast.RangeStmt:
		t := m.Info.TypeOf(node.X)
		_, isVariable := node.X.(*ast.Ident)
		isInput := isVariable && m.Target(node.X) != nil && m.Target(node.X).Kind() == types.ParamVar && m.Function(node) == m.Entry
		return gotype.Is[*types.Chan](t) || gotype.Is[*types.Signature](t) || isInput && !m.Resumed
	case *ast.FuncLit:
		return m.servesOneStream(node)
	}
	return false
}

// servesOneStream reports whether a function literal is handed to a call that is not repeated.
//
//	handle := func(chunk api.ChatResponse) error { … }
//	client.Chat(ctx, request, handle)
func (m *mender) servesOneStream(literal *ast.FuncLit) bool {
	switch parent := m.Parent(literal).(type) {
	case *ast.CallExpr:
		return parent.Fun != literal
	case *ast.AssignStmt:
		v := m.local(parent.Lhs[0])
		return v != nil && !m.MentionsOf(v).Any(func(use edit.Use) bool {
			return use.Expr == nil || slices.ContainsFunc(slices.Collect(m.outward(use.Expr)), func(outer ast.Node) bool {
				return edit.Body(outer) != nil && !edit.Contains(outer, literal)
			})
		})
	}
	return false
}

// pointersAt returns the receiver and the parameters, of the declaration around site, that point to local structs.
func (m *mender) pointersAt(site ast.Node) []*types.Var {
	signature := m.Info.TypeOf(m.Outermost(site).(*ast.FuncDecl).Name).(*types.Signature)
	all := append([]*types.Var{signature.Recv()}, slices.Collect(signature.Params().Variables())...)
	return slices.DeleteFunc(all, func(v *types.Var) bool {
		if v == nil || !gotype.Is[*types.Pointer](v.Type()) || v.Name() == "" || v.Name() == "_" {
			return true
		}
		named, ok := gotype.Pointee(v.Type()).(*types.Named)
		return !ok || !m.Local(named.Obj()) || !gotype.Is[*types.Struct](named)
	})
}

func (m *mender) stateAt(site ast.Node, owner types.Type) *types.Var {
	for _, v := range m.pointersAt(site) {
		if types.Identical(gotype.Pointee(v.Type()), owner) {
			return v
		}
	}
	return nil
}

// isStreamState reports whether a struct serves one stream: the chunks change it, and nothing readies it for another.
func (m *mender) isStreamState(owner types.Type) bool {
	region := m.Reach(m.Entry)
	var changed []*types.Var
	for _, place := range m.Changed(region) {
		if field := m.Target(place); slices.Contains(edit.Fields(owner), field) && m.seen(place) {
			changed = append(changed, field)
		}
	}
	isReset := func(field *types.Var) bool {
		return m.MentionsOf(field).Any(func(use edit.Use) bool {
			_, inLiteral := use.In.(*ast.KeyValueExpr)
			clears := m.Empties(use) || use.Kind == edit.Deleted || use.Kind == edit.Written && use.Other != nil && m.isConstant(use.Other)
			return clears && !inLiteral && use.Expr != nil && !region.Has(use.Expr)
		})
	}
	// What a function that reads a whole stream is given, such as a client, outlasts that stream.
	isMade := slices.ContainsFunc(region.Nodes, func(node ast.Node) bool {
		literal, ok := node.(*ast.CompositeLit)
		return ok && types.Identical(m.Info.TypeOf(literal), owner)
	})
	return len(changed) > 0 && (m.Resumed || isMade) && !slices.ContainsFunc(changed, isReset)
}

// A keepsake is a variable or field that a fix has added to a home.
type keepsake struct {
	*mender
	home
	fix        *edit.Fix
	name, kind string
}

// keep adds a counter, flag or map to a home. kind is its type.
func (m *mender) keep(fix *edit.Fix, h home, name, kind string) keepsake {
	if h.loop == nil {
		fix.AddField(h.owner, name, kind)
		return keepsake{m, h, fix, name, kind}
	}
	name = m.fresh(h.loop, name)
	switch kind {
	case "int":
		m.above(fix, h.loop, name+" := 0")
	case "bool":
		m.above(fix, h.loop, name+" := false")
	default:
		m.above(fix, h.loop, name+" := "+kind+"{}")
	}
	return keepsake{m, h, fix, name, kind}
}

// at returns the keepsake as it is written at site.
func (k keepsake) at(site ast.Node) string {
	if k.loop != nil {
		return k.name
	}
	state := k.stateAt(site, k.owner)
	k.fix.Require(k.fix.Sees(state, site.Pos()) && !k.Reassigned(state))
	return state.Name() + "." + k.name
}

// ready returns the statements that must come before a write at site.
func (k keepsake) ready(site ast.Node) string {
	if k.loop != nil || !strings.HasPrefix(k.kind, "map[") {
		return ""
	}
	return "if " + k.at(site) + " == nil {\n" + k.at(site) + " = " + k.kind + "{}\n}\n"
}

// number returns the statements that give key the next number if it has none, and the expression for its number.
func (k keepsake) number(site ast.Node, key string) (statements, number string) {
	number = k.at(site) + "[" + key + "]"
	length := k.fix.Builtin("len", site.Pos()) + "(" + k.at(site) + ")"
	return k.ready(site) + "if _, ok := " + number + "; !ok {\n" + number + " = " + length + "\n}", number
}

// fresh returns the first of some names that means nothing in the declaration around node.
// Every candidate gets the same one, so that equal fixes of two findings merge.
func (m *mender) fresh(node ast.Node, names ...string) string {
	used := inside[*ast.Ident](m.Outermost(node))
	for n := 0; ; n++ {
		name := names[0] + strconv.Itoa(n-len(names)+2)
		if n < len(names) {
			name = names[n]
		}
		taken := slices.ContainsFunc(used, func(other *ast.Ident) bool {
			v, _ := m.Info.ObjectOf(other).(*types.Var)
			return other.Name == name && (v == nil || !v.IsField())
		})
		if !taken && m.pass.Pkg.Scope().Lookup(name) == nil {
			return name
		}
	}
}

// above adds statements above the one that holds node. They must run just when node does.
func (m *mender) above(fix *edit.Fix, node ast.Node, text string) {
	stmt, _ := fix.Statement(node)
	for inner := node; inner != stmt && inner != nil; inner = m.Parent(inner) {
		switch outer := m.Parent(inner).(type) {
		case *ast.BinaryExpr:
			fix.Require(inner == outer.X || outer.Op != token.LAND && outer.Op != token.LOR)
		case *ast.IfStmt:
			fix.Require(inner != outer.Else)
		case *ast.ForStmt, *ast.CaseClause:
			fix.Require(false)
		}
	}
	fix.Before(stmt, text)
}

// hoist is [mender.above] for statements that read expr, which is part of node's statement.
func (m *mender) hoist(fix *edit.Fix, expr ast.Expr, text string) {
	stmt, _ := fix.Statement(expr)
	fix.Require(fix.Visible(expr, stmt.Pos()))
	m.above(fix, expr, text)
}

// jumps returns the statements in root that break or continue a loop around it.
func (m *mender) jumps(root ast.Node) []*ast.BranchStmt {
	return slices.DeleteFunc(inside[*ast.BranchStmt](root), func(jump *ast.BranchStmt) bool {
		target := m.targetOf(jump)
		return jump.Label != nil || target != nil && edit.Contains(root, target)
	})
}

// targetOf returns the statement that a break or continue without a label refers to, or nil.
func (m *mender) targetOf(jump *ast.BranchStmt) ast.Node {
	for outer := range m.outward(jump) {
		switch outer.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return outer
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			if jump.Tok != token.CONTINUE {
				return outer
			}
		}
	}
	return nil
}

// loopOf returns the innermost loop around node in its function, or nil.
func (m *mender) loopOf(node ast.Node) ast.Node {
	for outer := range m.outward(node) {
		if edit.Body(outer) != nil && edit.Contains(m.Function(node), outer) {
			return outer
		}
	}
	return nil
}
