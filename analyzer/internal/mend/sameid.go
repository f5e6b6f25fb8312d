package mend

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// distinctIDs adds a count to an id that the stream has used already. The first call keeps the id that it had.
//
//	id := "call_" + name
//	if idUses[id]++; idUses[id] > 1 {
//		id += "_" + strconv.Itoa(idUses[id])
//	}
func (m *mender) distinctIDs() (fixes []*edit.Fix) {
	if !m.Format.WholeCalls || m.History {
		return nil
	}
	for _, literal := range nodes[*ast.CompositeLit](m) {
		pair := m.member(literal, idPart)
		if pair == nil || !m.carries(literal, namePart) || !m.seen(literal) || !m.isMadeHere(m.Bare(pair.Value)) {
			continue
		}
		if m.ByPattern && m.distance(literal) > 0 {
			continue
		}
		var names []ast.Expr
		id, name := m.Bare(pair.Value), m.nameIn(literal)
		if m.isBuiltFrom(id, isSignature) {
			continue // whoever unpacks it would take the new ending for part of the signature
		}
		if m.isBuiltFrom(id, func(expr ast.Expr) bool { return m.Same(expr, name) || m.gives(expr, namePart) }) {
			names = m.namesFromIDs()
		}
		if len(names) > 0 && !m.Same(id, name) {
			continue // the package takes such an id apart, in a way of its own
		}
		for _, h := range m.homes(literal) {
			fixes = append(fixes, m.countID(id, h, names))
		}
		if len(names) == 0 {
			fixes = append(fixes, m.randomizeID(id))
		}
	}
	return fixes
}

// randomizeID is for code with no place for state. It adds a random number to an id that is built from a prefix.
//
//	fmt.Sprintf("call_%d", i) + "_" + strconv.FormatUint(rand.Uint64(), 36)
func (m *mender) randomizeID(id ast.Expr) *edit.Fix {
	fix := m.newFix("Give each call an id of its own, with a random ending")
	made := id
	if m.local(id) != nil {
		made = nil
		fix.Account(m.Mentions(id).Uses(), func(use edit.Use) bool {
			if use.Kind != edit.Written || use.Other == nil || m.names(use.Other, idPart) {
				return true
			}
			isOnly := made == nil
			made = use.Other
			return isOnly
		})
	}
	if made == nil || m.names(made, namePart) || m.isConstant(made) {
		return nil
	}
	// A counter that is handed around is meant to number the calls, and the mend is to make it last.
	fix.Require(!slices.ContainsFunc(m.Variables(made), func(v *types.Var) bool {
		return gotype.Is[*types.Pointer](v.Type()) && gotype.IsBasic(gotype.Pointee(v.Type()), types.IsInteger)
	}))
	// Code that works the same id out again would no longer find the call.
	fix.Require(!slices.ContainsFunc(m.Twins(made), func(twin ast.Expr) bool { return !m.isCallID(twin) }))
	generator := "math/rand"
	if fix.Require(fix.Go("go1.20")); fix.Go("go1.22") {
		generator += "/v2"
	}
	number := fix.Import(generator, made.Pos()) + ".Uint64()"
	fix.Insert(made.End(), ` + "_" + `+fix.Import("strconv", made.Pos())+".FormatUint("+number+", 36)")
	return fix
}

// isCallID reports whether a value is only the id of another call that is being made, and of no result.
func (m *mender) isCallID(value ast.Expr) bool {
	literal, ok := m.Parent(m.UseOf(value).In).(*ast.CompositeLit)
	if !ok || !m.carries(literal, namePart) || !m.carries(literal, textPart) {
		return false
	}
	id := m.member(literal, idPart)
	return id != nil && edit.Contains(id.Value, value)
}

// nameIn returns the name that a call's literal gives it.
func (m *mender) nameIn(literal *ast.CompositeLit) ast.Expr {
	if wrapper := m.member(literal, wrapperPart); wrapper != nil {
		inner, ok := m.Bare(cmp.Or(m.firstValue(wrapper.Value), wrapper.Value)).(*ast.CompositeLit)
		if ok && m.member(inner, namePart) != nil {
			literal = inner
		}
	}
	return m.Bare(m.member(literal, namePart).Value)
}

// isBuiltFrom reports whether an id may hold a value that passes a test. A parameter may hold any.
func (m *mender) isBuiltFrom(id ast.Expr, test func(ast.Expr) bool) bool {
	holds := func(value ast.Expr) bool { return slices.ContainsFunc(inside[ast.Expr](value), test) }
	if m.local(id) == nil {
		return holds(id) || m.Target(id) != nil && m.Target(id).Kind() == types.ParamVar
	}
	return holds(id) || m.Mentions(id).Any(func(use edit.Use) bool {
		return use.Kind == edit.Written && use.Other != nil && holds(use.Other)
	})
}

func isSignature(expr ast.Expr) bool {
	name, ok := expr.(*ast.Ident)
	return ok && strings.Contains(gotype.Fold(name.Name), "sig")
}

// isMadeHere tells an id that the code makes from one that it only passes on.
func (m *mender) isMadeHere(id ast.Expr) bool {
	return types.Identical(m.Info.TypeOf(id), types.Typ[types.String]) && !m.names(id, idPart) && !m.isConstant(id)
}

// countID adds the count. names are the values in which the package takes such an id for the tool's name.
// They are cut at a mark that no name can hold.
func (m *mender) countID(id ast.Expr, h home, names []ast.Expr) *edit.Fix {
	fix, mark := m.newFix("Give each call an id of its own"), `"_"`
	for _, name := range names {
		mark = `"#"`
		tool := m.fresh(name, "toolName", "tool")
		fix.Require(m.names(name, resultIDPart) && name == m.Bare(name) && fix.Go("go1.18"))
		m.hoist(fix, name, tool+", _, _ := "+fix.Import("strings", name.Pos())+".Cut("+fix.Text(name)+", "+mark+")")
		fix.Replace(name, tool)
	}
	uses := m.keep(fix, h, "idUses", "map[string]int")
	var site ast.Node
	var name, statements string
	if v := m.local(id); v != nil && len(names) == 0 {
		name, site = v.Name(), m.firstRead(fix, v)
	} else {
		name, site = m.fresh(id, "id", "callID"), id
		statements = name + " := " + fix.Text(id) + "\n"
		m.replaceIDs(fix, id, name)
	}
	count := uses.at(site) + "[" + name + "]"
	suffix := mark + " + " + fix.Import("strconv", site.Pos()) + ".Itoa(" + count + ")"
	m.above(fix, site, statements+uses.ready(site)+"if "+count+"++; "+count+" > 1 {\n"+name+" += "+suffix+"\n}")
	return fix
}

// firstRead returns the statement, in the block of v, that follows its last assignment. No earlier one may pass it on.
func (m *mender) firstRead(fix *edit.Fix, v *types.Var) ast.Node {
	last, block := fix.Statement(m.Declaration(v))
	mentions := m.MentionsOf(v)
	for _, stmt := range edit.Statements(block) {
		if mentions.Any(func(use edit.Use) bool { return use.Kind == edit.Written && edit.Contains(stmt, use.Expr) }) {
			last = stmt
		}
	}
	fix.Account(mentions.Uses(), func(use edit.Use) bool {
		return use.Pos() > last.End() || use.Is(edit.Written, edit.Compared)
	})
	for _, stmt := range edit.Statements(block) {
		if stmt.Pos() > last.End() && m.Names(stmt, v) {
			return stmt
		}
	}
	fix.Require(false)
	return last
}

// replaceIDs names the new variable wherever the function gives the same expression for an id.
func (m *mender) replaceIDs(fix *edit.Fix, id ast.Expr, name string) {
	stmt, block := fix.Statement(id)
	fix.Require(fix.Visible(id, stmt.Pos()))
	for _, value := range m.settings(idPart) {
		if value = m.Bare(value); value == id || m.Same(value, id) {
			fix.Require(value.Pos() >= stmt.Pos() && edit.Contains(block, value))
			fix.Replace(value, name)
		}
	}
	// The name itself has other uses, but a copy of anything built from it is likely to be meant for this id.
	for _, twin := range m.Twins(id) {
		isReplaced := m.Same(twin, id) && edit.Contains(block, twin)
		fix.Require(m.gives(id, namePart) || isReplaced || m.isCallID(twin) || !m.Reach(m.Entry).Has(twin))
	}
}

// namesFromIDs returns the values in which the package gets a tool's name back from the id of a result.
//
//	FunctionResponse{Name: strings.TrimPrefix(message.ToolCallID, "call_")}
func (m *mender) namesFromIDs() (names []ast.Expr) {
	isID := func(expr ast.Expr) bool {
		found := m.reads(expr, resultIDPart)
		return found != nil && m.UseOf(found).Kind != edit.Key
	}
	for _, file := range m.pass.Files {
		if strings.HasSuffix(m.pass.Fset.File(file.Pos()).Name(), "_test.go") {
			continue
		}
		for _, literal := range inside[*ast.CompositeLit](file) {
			switch name := m.member(literal, namePart); {
			case name == nil:
			case m.local(name.Value) != nil:
				for use := range m.Mentions(name.Value).Uses() {
					if use.Kind == edit.Written && use.Other != nil && isID(use.Other) {
						names = append(names, use.Other)
					}
				}
			case isID(name.Value):
				names = append(names, name.Value)
			}
		}
	}
	return names
}
