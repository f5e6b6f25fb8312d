package wrongindex

import (
	"go/ast"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkOmitted reports an option that drops index 0 from a fragment which is encoded, or is put in a chunk:
//
//	Index int `json:"index,omitempty"`
//
// The finding is at the field or, if another package of the module declares that, where it is first set.
func checkOmitted(c *rule.Check, m *model.Model) {
	seen := map[types.Type]bool{}
	for _, t := range m.Traces {
		for _, b := range t.Builds {
			if !seen[b.Type] && b.IsFragment() && b.Gets(model.Index) && b.InChunk() {
				seen[b.Type] = true
				reportOmitted(c, m, b.Type, b.Given[model.Index][0].Node)
			}
		}
		for _, chunk := range t.Encoded() {
			reportOmitted(c, m, model.FragmentIn(chunk), nil)
		}
	}
}

func reportOmitted(c *rule.Check, m *model.Model, fragment types.Type, set ast.Node) {
	if !model.OmitsIndex(fragment) {
		return
	}
	const message = "%s on %s leaves index 0 off the wire, so clients cannot place the first call's fragments; " +
		"drop it, in a type that no request shares"
	field := model.VarFor(fragment, model.Index)
	name, option := model.IndexTag(fragment)
	if decl, ok := c.Edit.Parent(c.Edit.Declaration(field)).(*ast.Field); ok && decl.Tag != nil {
		c.Report(decl, dropOption(c, m, decl, fragment, name+","+option), message, option, field.Name())
	} else if set != nil && m.InModule(field.Pkg().Path()) {
		c.Report(set, nil, message, option, gotype.TypeName(fragment)+"."+field.Name())
	}
}
