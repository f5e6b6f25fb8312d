package wrongindex

import (
	"go/ast"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkOmitted reports an option that drops index 0 from a fragment which is encoded:
//
//	Index int `json:"index,omitempty"`
//
// The finding is at the field or, if another package declares that, where a chunk is encoded.
func checkOmitted(c *rule.Check) {
	for _, b := range c.Builds {
		if b.IsFragment() && b.Gets(model.Index) && b.InChunk() {
			reportOmitted(c, b.Type, b.Given[model.Index][0].Node, c.Handed(b.Value, model.Handover.Encodes))
		}
	}
	for _, chunk := range c.Encoded() {
		reportOmitted(c, model.FragmentIn(chunk), nil, false)
	}
}

func reportOmitted(c *rule.Check, fragment types.Type, set ast.Node, encoded bool) {
	if !model.OmitsIndex(fragment) {
		return
	}
	const message = "%s on %s leaves index 0 off the wire, so clients cannot place the first call's fragments; " +
		"drop it, in a type that no request shares"
	field := model.VarFor(fragment, model.Index)
	name, option := model.IndexTag(fragment)
	if decl, ok := c.Edit.Parent(c.Edit.Declaration(field)).(*ast.Field); ok && decl.Tag != nil {
		c.Report(decl, dropOption(c, decl, fragment, name+","+option), message, option, field.Name())
	} else if encoded && c.Model.InModule(field.Pkg().Path()) {
		c.Report(set, nil, message, option, gotype.TypeName(fragment)+"."+field.Name())
	}
}
