package mend

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// A part is the names under which code holds one part of a call, the most telling first.
// They are in lower case, with no underscores.
type part []string

var (
	idPart    = part{"callid", "toolcallid", "tooluseid", "toolid", "id"}
	namePart  = part{"name", "toolname", "functionname", "toolcallname"}
	indexPart = part{"toolcallindex", "toolindex", "outputindex", "contentblockindex", "index"}
	textPart  = part{
		"arguments", "args", "input", "partialjson", "argumentsdelta", "argsdelta", "inputdelta", "toolinput",
		"argumentsjson", "argsjson", "inputjson", "parameters",
	}
	// resultIDPart leaves out the plain word, which a message has for itself.
	resultIDPart = idPart[:len(idPart)-1]
	// piecePart adds the Responses API's word, which other formats use for a whole object.
	piecePart   = append(part{"delta"}, textPart...)
	deltaPart   = part{"delta", "partialjson", "argumentsdelta", "argsdelta", "inputdelta"}
	wrapperPart = part{"function", "item"}
	typePart    = part{"type"}
	messagePart = part{"message"}
	callsPart   = part{"toolcalls"}
	reasonPart  = part{"finishreason", "stopreason"}
)

func (p part) has(name string) bool { return slices.Contains(p, gotype.Fold(name)) }

// field returns the field of a struct that holds the part, going by its name or its JSON key, and that field's tag.
func (m *mender) field(t types.Type, p part) (*types.Var, string) {
	if t == nil || !gotype.Is[*types.Struct](gotype.Pointee(t)) {
		return nil, ""
	}
	fields := gotype.Pointee(t).Underlying().(*types.Struct)
	for _, name := range p {
		for i := range fields.NumFields() {
			field := fields.Field(i)
			key, tag := gotype.WireName(fields, i)
			if (gotype.Fold(field.Name()) == name || key == name) && (field.Exported() || m.Local(field)) {
				return field, tag
			}
		}
	}
	return nil, ""
}

// text returns the value of a constant string, or "".
func (m *mender) text(expr ast.Expr) string {
	if value := m.Info.Types[m.Bare(expr)].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

func (m *mender) isConstant(expr ast.Expr) bool { return m.Info.Types[m.Bare(expr)].Value != nil }

func (m *mender) isString(expr ast.Expr) bool {
	return gotype.IsBasic(m.Info.TypeOf(expr), types.IsString)
}

// names reports whether expr is a field or a map's member that holds the part.
func (m *mender) names(expr ast.Expr, p part) bool {
	switch expr := m.Bare(expr).(type) {
	case *ast.SelectorExpr:
		field, _ := m.field(m.Info.TypeOf(expr.X), p)
		return p.has(expr.Sel.Name) || field != nil && field.Name() == expr.Sel.Name
	case *ast.IndexExpr:
		return p.has(m.text(expr.Index))
	case *ast.TypeAssertExpr:
		return m.names(expr.X, p)
	}
	return false
}

// gives is [mender.names] for a value, which may have passed through local variables.
func (m *mender) gives(expr ast.Expr, p part) bool {
	first := m.firstValue(expr)
	return m.names(expr, p) || first != nil && m.gives(first, p)
}

// local returns the local variable that expr is, or nil.
func (m *mender) local(expr ast.Expr) *types.Var {
	name, _ := m.Bare(expr).(*ast.Ident)
	if name == nil || m.Target(name) == nil || m.Target(name).Kind() != types.LocalVar {
		return nil
	}
	return m.Target(name)
}

// firstValue returns what a local variable is declared with, or nil.
func (m *mender) firstValue(expr ast.Expr) ast.Expr {
	v := m.local(expr)
	if v == nil {
		return nil
	}
	name := m.Declaration(v)
	if define, ok := m.Parent(name).(*ast.AssignStmt); ok && len(define.Rhs) == 1 && define.Lhs[0] == name {
		return define.Rhs[0]
	}
	return nil
}

// reads returns the first expression in root that names the part, or nil.
func (m *mender) reads(root ast.Node, p part) ast.Expr {
	for _, expr := range inside[ast.Expr](root) {
		if m.gives(expr, p) {
			return expr
		}
	}
	return nil
}

// member returns the element of a literal that sets the part, or nil.
func (m *mender) member(literal *ast.CompositeLit, p part) *ast.KeyValueExpr {
	field, _ := m.field(m.Info.TypeOf(literal), p)
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			name, _ := pair.Key.(*ast.Ident)
			if field != nil && name != nil && name.Name == field.Name() || p.has(m.text(pair.Key)) {
				return pair
			}
		}
	}
	return nil
}

// setsAny reports whether a literal sets a part under any of its names, of which its type may have several.
func (m *mender) setsAny(literal *ast.CompositeLit, p part) bool {
	return slices.ContainsFunc(p, func(name string) bool { return m.member(literal, part{name}) != nil })
}

// carries reports whether a literal sets the part, itself or in its "function".
func (m *mender) carries(literal *ast.CompositeLit, p part) bool {
	if wrapper := m.member(literal, wrapperPart); wrapper != nil {
		value := cmp.Or(m.firstValue(wrapper.Value), wrapper.Value)
		if inner, ok := m.Bare(value).(*ast.CompositeLit); ok && m.member(inner, p) != nil {
			return true
		}
	}
	return m.member(literal, p) != nil
}

// settings returns the values that the code which ran gives to a part: in a literal, by assignment, or as an argument.
func (m *mender) settings(p part) (values []ast.Expr) {
	for _, node := range nodes[ast.Node](m) {
		switch node := node.(type) {
		case *ast.CompositeLit:
			if pair := m.member(node, p); pair != nil {
				values = append(values, pair.Value)
			}
		case *ast.AssignStmt:
			if plainAssignment(node) != nil && m.names(node.Lhs[0], p) {
				values = append(values, node.Rhs[0])
			}
		case *ast.CallExpr:
			signature, _ := m.Info.TypeOf(node.Fun).(*types.Signature)
			for i := 0; signature != nil && i < min(len(node.Args), signature.Params().Len()); i++ {
				if p.has(signature.Params().At(i).Name()) {
					values = append(values, node.Args[i])
				}
			}
		}
	}
	return slices.DeleteFunc(values, func(value ast.Expr) bool { return !m.seen(value) })
}

// plainAssignment returns node if it has the form x = y, or nil.
func plainAssignment(node ast.Node) *ast.AssignStmt {
	if assign, ok := node.(*ast.AssignStmt); ok && assign.Tok == token.ASSIGN && len(assign.Lhs) == 1 {
		return assign
	}
	return nil
}

// A source is a field that the code could read, and may not do yet.
type source struct {
	owner ast.Expr
	field *types.Var
}

func (s source) text(fix *edit.Fix) string { return fix.Text(s.owner) + "." + s.field.Name() }

// sourceOf looks for the part among the structs that the code at node reads from, and then
// among those that the conditions around it test. Both are known not to be nil there.
func (m *mender) sourceOf(node ast.Node, p part, kind types.BasicInfo) (source, bool) {
	var owners []ast.Expr
	add := func(root ast.Node, variablesOnly bool) {
		for _, selector := range inside[*ast.SelectorExpr](root) {
			if _, isVariable := selector.X.(*ast.Ident); isVariable || !variablesOnly {
				owners = append(owners, selector.X)
			}
		}
	}
	add(node, false)
	for outer := range m.outward(node) {
		switch outer := outer.(type) {
		case *ast.IfStmt:
			add(outer.Cond, true)
		case *ast.SwitchStmt:
			if outer.Tag != nil {
				add(outer.Tag, true)
			}
		case *ast.RangeStmt:
			if outer.Value != nil && !gotype.Is[*types.Pointer](m.Info.TypeOf(outer.Value)) {
				owners = append(owners, outer.Value)
			}
		}
	}
	for _, owner := range owners {
		field, _ := m.field(m.Info.TypeOf(owner), p)
		reason, _ := m.field(m.Info.TypeOf(owner), part{"finishreason"}) // a choice has an index and an id of its own
		if field != nil && reason == nil && gotype.IsBasic(field.Type(), kind) && m.Pure(owner) {
			return source{owner, field}, true
		}
	}
	return source{}, false
}
