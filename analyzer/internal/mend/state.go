package mend

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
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
	// The loop of a function that is called again and again lasts only until its next event.
	if loop := m.streamLoop(sites); loop != nil && (!m.Streams || !m.Resumed || !edit.Contains(m.Entry, loop)) {
		homes = append(homes, home{loop: loop})
	}
	// The struct that the chunks change most is the stream's own, unlike a writer that only keeps its error.
	pointers, region := m.pointersAt(sites[0]), m.Reach(m.Entry)
	slices.SortStableFunc(pointers, func(a, b *types.Var) int {
		return len(m.changedFields(b.Type(), region)) - len(m.changedFields(a.Type(), region))
	})
	for _, v := range pointers {
		owner := gotype.Pointee(v.Type())
		lacksIt := func(site ast.Node) bool { return m.stateAt(site, owner) == nil }
		if !slices.ContainsFunc(sites, lacksIt) && m.isStreamState(owner, sites[0]) {
			homes = append(homes, home{owner: owner})
		}
	}
	return homes
}

// streamLoop returns the innermost loop or callback around the first site that takes chunk after chunk, or nil.
// For a whole reply it is the outermost one. The other sites are in it too, or follow it.
func (m *mender) streamLoop(sites []ast.Node) (found ast.Node) {
	for outer := range m.outward(sites[0]) {
		isOutOfReach := func(site ast.Node) bool {
			follows := site.Pos() > outer.End() && edit.Body(outer) != nil && edit.Contains(m.Parent(outer), site)
			return !edit.Contains(outer, site) && !follows
		}
		if slices.ContainsFunc(sites, isOutOfReach) {
			continue
		}
		callback, _ := outer.(*ast.FuncLit)
		if !m.Streams && (edit.Body(outer) != nil || callback != nil && m.servesOneStream(callback)) {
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
		list := m.Target(node.X)
		isInput := isVariable && list != nil && list.Kind() == types.ParamVar && m.Function(node) == m.Entry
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
		repeats := func(outer ast.Node) bool { return edit.Body(outer) != nil && !edit.Contains(outer, literal) }
		return v != nil && !m.MentionsOf(v).Any(func(use edit.Use) bool {
			return use.Expr == nil || slices.ContainsFunc(slices.Collect(m.outward(use.Expr)), repeats)
		})
	}
	return false
}

// pointersAt returns the variables at site that point to local structs: the receiver, parameters, and those made there.
func (m *mender) pointersAt(site ast.Node) []*types.Var {
	signature := m.Info.TypeOf(m.Outermost(site).(*ast.FuncDecl).Name).(*types.Signature)
	all := append([]*types.Var{signature.Recv()}, slices.Collect(signature.Params().Variables())...)
	for _, define := range inside[*ast.AssignStmt](m.Outermost(site)) {
		v := m.local(define.Lhs[0])
		isNamed := v != nil && v.Name() != "_" && v.Pos() == define.Pos()
		if isNamed && v.Parent().Contains(site.Pos()) && m.loopOf(define) == nil {
			all = append(all, v)
		}
	}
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

// changedFields returns the fields of a struct that the runs changed in a region.
func (m *mender) changedFields(owner types.Type, region edit.Region) (changed []*types.Var) {
	for _, place := range m.Changed(region) {
		if field := m.Target(place); slices.Contains(edit.Fields(owner), field) && m.seen(place) {
			changed = append(changed, field)
		}
	}
	slices.SortFunc(changed, func(a, b *types.Var) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return slices.Compact(changed)
}

// isStreamState reports whether a struct serves one stream: the chunks change it, and nothing readies it for another.
func (m *mender) isStreamState(owner types.Type, site ast.Node) bool {
	region := m.Reach(m.Entry)
	changed := m.changedFields(owner, region)
	// What a function that reads a whole stream is given, such as a client, outlasts that stream.
	isMade := slices.ContainsFunc(region.Nodes, func(node ast.Node) bool {
		literal, ok := node.(*ast.CompositeLit)
		return ok && types.Identical(m.Info.TypeOf(literal), owner)
	})
	isCarried := slices.ContainsFunc(changed, func(field *types.Var) bool { return m.isCarried(field, site) })
	isState := len(changed) > 0 && (m.Resumed || isMade || isCarried)
	return (isState || m.isPulled(owner) || hasResponse(owner)) && !m.isReset(changed, region)
}

// isPulled reports whether a struct is the stream itself, whose method takes no input and gives the next event.
func (m *mender) isPulled(owner types.Type) bool {
	method, ok := m.Entry.(*ast.FuncDecl)
	return ok && m.Pulled && types.Identical(gotype.Pointee(m.Info.TypeOf(method.Recv.List[0].Type)), owner)
}

// hasResponse reports whether a struct holds an HTTP response, and so is made for the one stream in that.
func hasResponse(owner types.Type) bool {
	return slices.ContainsFunc(edit.Fields(owner), func(field *types.Var) bool {
		return field.Type().String() == libcall.HTTPResponse
	})
}

// isCarried reports whether the code around site that runs for each chunk sets a field and also reads it.
// One chunk then leaves something there for the next.
func (m *mender) isCarried(field *types.Var, site ast.Node) bool {
	handler := m.streamLoop([]ast.Node{site})
	if handler == nil && !edit.Contains(m.Outermost(site), m.Entry) {
		handler = m.Outermost(site)
	}
	region := m.Reach(handler)
	isSet := slices.ContainsFunc(m.Changed(region), func(place ast.Expr) bool { return m.Target(place) == field })
	return isSet && m.MentionsOf(field).Any(func(use edit.Use) bool {
		return region.Has(use.Expr) && use.Is(edit.Copied, edit.Subscripted) && m.seen(use.Expr) && m.Streams
	})
}

// isReset reports whether fields are cleared for another stream, which would not clear a new one:
// any of them by code that the chunks do not run, or most of them at once.
func (m *mender) isReset(fields []*types.Var, region edit.Region) bool {
	cleared := map[ast.Node]int{}
	for _, field := range fields {
		for use := range m.MentionsOf(field).Uses() {
			_, inLiteral := use.In.(*ast.KeyValueExpr)
			isSet := use.Kind == edit.Written && use.Other != nil && m.isConstant(use.Other) &&
				!m.IsConstant(use.Other, "true")
			if use.Expr == nil || inLiteral || !isSet && !m.Empties(use) && use.Kind != edit.Deleted {
				continue
			}
			if !region.Has(use.Expr) {
				return true
			}
			function, ok := m.Function(use.Expr).(*ast.FuncDecl)
			if ok && m.Parent(use.In) == function.Body {
				cleared[function]++
			}
		}
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(cleared)), func(n int) bool {
		return n > 1 && 2*n > len(fields)
	})
}

// A keepsake is a variable or field that a fix has added to a home.
type keepsake struct {
	*mender
	home
	fix        *edit.Fix
	name, kind string
}

// keep adds a counter, flag, text, list or map to a home. kind is its type.
func (m *mender) keep(fix *edit.Fix, h home, name, kind string) keepsake {
	if h.loop == nil {
		fix.AddField(h.owner, name, kind)
		return keepsake{m, h, fix, name, kind}
	}
	name = m.fresh(h.loop, name)
	switch {
	case strings.HasPrefix(kind, "[]"):
		m.above(fix, h.loop, "var "+name+" "+kind)
	case kind == "int":
		m.above(fix, h.loop, name+" := 0")
	case kind == "string":
		m.above(fix, h.loop, name+` := ""`)
	case kind == "bool":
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

// note returns a statement that adds an id to a set, unless it is empty.
func (k keepsake) note(site ast.Node, id string) string {
	return "if " + id + " != \"\" {\n" + k.ready(site) + k.at(site) + "[" + id + "] = true\n}"
}

// latest returns the number of the call whose id was added last, or least if that is more.
func (k keepsake) latest(site ast.Node, least string) string {
	k.fix.Require(k.fix.Go("go1.21"))
	count := k.fix.Builtin("len", site.Pos()) + "(" + k.at(site) + ")"
	return k.fix.Builtin("max", site.Pos()) + "(" + count + "-1, " + least + ")"
}
