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

// An outgoing fragment is a literal that has a place for its call's index.
type outgoing struct {
	*ast.CompositeLit
	index *ast.KeyValueExpr // nil if it is not set
	field *types.Var        // nil for a map
}

// renumber gives the fragments that a converter sends an index that tells their calls apart, and runs from 0.
func (m *mender) renumber() (fixes []*edit.Fix) {
	fragments := m.fragments()
	if len(fragments) == 0 || !m.Streams || strings.Contains(m.What, " reason ") {
		return nil
	}
	var sites []ast.Node
	for _, fragment := range fragments {
		sites = append(sites, fragment.CompositeLit)
	}
	if m.Rule == dialect.WrongIndex && !m.Format.WholeCalls {
		fixes = append(fixes, m.copyIndexes(fragments))
	}
	for _, h := range m.homes(sites...) {
		if len(fragments) == 1 && m.carries(fragments[0].CompositeLit, namePart) && m.Format != &dialect.Chat {
			fixes = append(fixes, m.countCalls(fragments[0], h))
		}
		if !m.Format.WholeCalls {
			fixes = append(fixes, m.numberCalls(fragments, h), m.numberByID(fragments, h))
		}
	}
	return fixes
}

// fragments returns the literals of the kind nearest to the finding, or nothing if something else sets their index.
func (m *mender) fragments() (found []outgoing) {
	var kind types.Type
	for _, literal := range nodes[*ast.CompositeLit](m) {
		t := m.Info.TypeOf(literal)
		field, _ := m.field(t, indexPart)
		isGeneric := gotype.Is[*types.Map](t) && m.member(literal, part{"function"}) != nil
		isFragment := isGeneric || field != nil && m.hasCallPart(literal)
		if kind == nil && isFragment && m.seen(literal) {
			kind = t
		}
		if isFragment && kind != nil && types.Identical(gotype.Pointee(t), gotype.Pointee(kind)) {
			found = append(found, outgoing{literal, m.member(literal, indexPart), field})
		}
	}
	if len(found) == 0 || found[0].field == nil {
		return found
	}
	region := m.Reach(m.Entry)
	if m.MentionsOf(found[0].field).Any(func(use edit.Use) bool {
		isOurs := func(fragment outgoing) bool { return use.In == ast.Node(fragment.index) }
		return use.Kind == edit.Written && region.Has(use.Expr) && !slices.ContainsFunc(found, isOurs)
	}) {
		return nil
	}
	return found
}

func (m *mender) hasCallPart(literal *ast.CompositeLit) bool {
	has := func(p part) bool { return m.member(literal, p) != nil }
	hasPart := slices.ContainsFunc([]part{wrapperPart, namePart, piecePart}, has)
	return hasPart && !has(callsPart) && !m.isChoice(m.Info.TypeOf(literal))
}

func (m *mender) isChoice(t types.Type) bool {
	reason, _ := m.field(t, part{"finishreason"})
	delta, _ := m.field(t, part{"delta"})
	return delta != nil && (reason != nil || !gotype.IsBasic(delta.Type(), types.IsString))
}

// copyIndexes passes on the source's index where it counts calls, or where another fragment has it already.
func (m *mender) copyIndexes(fragments []outgoing) *edit.Fix {
	fix := m.newFix("Give each fragment the index of its source")
	copied := m.Format == &dialect.Chat
	for _, fragment := range fragments {
		if fragment.index != nil && !m.isConstant(fragment.index.Value) && m.distance(fragment.index) > 0 {
			copied = copied || m.gives(fragment.index.Value, indexPart)
			continue
		}
		from, ok := m.sourceOf(m.withoutIndex(fragment), indexPart, types.IsInteger)
		if !ok {
			return nil
		}
		if old := fragment.index; old != nil && m.gives(old.Value, indexPart) && m.mentions(old, from.owner) {
			copied = true
			continue
		}
		fix.OnlyFrom(m.Entry, fragment) // a helper may serve requests too
		m.setIndex(fix, fragment, "", from.text(fix), from.field.Type())
	}
	fix.Require(copied)
	return fix
}

// withoutIndex returns a part of the fragment in which to look for its source, as its present index may have another.
func (m *mender) withoutIndex(fragment outgoing) ast.Node {
	for _, p := range []part{wrapperPart, piecePart, namePart} {
		if pair := m.member(fragment.CompositeLit, p); pair != nil {
			return pair
		}
	}
	return fragment.CompositeLit
}

// countCalls numbers calls that each go out whole.
func (m *mender) countCalls(fragment outgoing, h home) *edit.Fix {
	fix := m.newFix("Number the calls with a counter that lasts the stream")
	count := m.keep(fix, h, "callCount", "int").at(fragment.CompositeLit)
	name := m.fresh(fragment.CompositeLit, "index", "callIndex")
	m.setIndex(fix, fragment, name+" := "+count+"\n"+count+"++\n", name, types.Typ[types.Int])
	return fix
}

// numberCalls numbers calls in the order in which their blocks or items begin. The source's index counts text too.
func (m *mender) numberCalls(fragments []outgoing, h home) *edit.Fix {
	fix := m.newFix(tableTitle)
	numbers := m.keep(fix, h, "callIndexes", "map[int]int")
	for _, fragment := range fragments {
		var key string
		if m.Rule == dialect.Protocol && fragment.index == nil && !m.seen(fragment) {
			continue // it has no block's index to put right
		}
		if m.Rule == dialect.Protocol && fragment.index != nil && !m.isConstant(fragment.index.Value) {
			block := m.Bare(fragment.index.Value)
			fix.Require(m.Pure(block))
			key = fix.Convert(fix.Text(block), m.Info.TypeOf(block), types.Typ[types.Int], block.Pos())
		} else if from, ok := m.sourceOf(m.withoutIndex(fragment), indexPart, types.IsInteger); fix.Require(ok) {
			key = fix.Convert(from.text(fix), from.field.Type(), types.Typ[types.Int], fragment.Pos())
		}
		statements, number := numbers.number(fragment.CompositeLit, key)
		m.setIndex(fix, fragment, statements+"\n", number, types.Typ[types.Int])
	}
	return fix
}

// numberByID is for a source without an index: a new id begins a call, and a fragment with none adds to the latest.
func (m *mender) numberByID(fragments []outgoing, h home) *edit.Fix {
	fix := m.newFix("Number the calls from 0, beginning one at each new id")
	ids := m.keep(fix, h, "callIDs", "map[string]bool")
	for _, fragment := range fragments {
		site, statements := fragment.CompositeLit, ""
		_, hasIndex := m.sourceOf(m.withoutIndex(fragment), indexPart, types.IsInteger)
		if pair := m.member(site, idPart); pair != nil && !m.IsEmpty(pair.Value) {
			id := m.Bare(pair.Value)
			fix.Require(types.Identical(m.Info.TypeOf(id), types.Typ[types.String]) && m.Pure(id))
			statements = ids.note(site, fix.Text(id)) + "\n"
		}
		fix.Require(!hasIndex)
		m.setIndex(fix, fragment, statements, ids.latest(site, "0"), types.Typ[types.Int])
	}
	return fix
}

// setIndex gives a fragment a value of type t for its index, after some statements.
func (m *mender) setIndex(fix *edit.Fix, fragment outgoing, statements, value string, t types.Type) {
	literal, key := fragment.CompositeLit, `"index"`
	if fragment.field != nil {
		key, value = fragment.field.Name(), fix.Convert(value, t, gotype.Pointee(fragment.field.Type()), literal.Pos())
	}
	if fragment.field != nil && gotype.Is[*types.Pointer](fragment.field.Type()) {
		// A counter's copy is a variable of its own already.
		if name := m.fresh(literal, "index", "callIndex"); value == name {
			value = "&" + name
		} else {
			name = m.fresh(literal, "number", "callNumber")
			statements, value = statements+name+" := "+value+"\n", "&"+name
		}
	}
	if statements != "" {
		m.above(fix, literal, statements[:len(statements)-1])
	}
	if fragment.index != nil {
		fix.Require(m.Pure(m.Bare(fragment.index.Value)))
		fix.Replace(fragment.index.Value, value)
	} else {
		fix.AddElement(literal, literal.Pos(), key+": "+value)
	}
}
