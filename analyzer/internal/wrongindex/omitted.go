package wrongindex

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkOmitted reports omitempty on the plain integer index of a fragment that is encoded.
func checkOmitted(c *rule.Check) {
	for _, b := range c.Builds {
		if b.InDelta() && len(b.Given[model.Index]) > 0 && b.Under("delta") && b.Under("choices") {
			reportOmitted(c, b.Type)
		}
	}
	for _, call := range c.Calls {
		if call.Encodes() && len(call.Args) > 0 {
			if chunk := call.Args[0].Bare(); !isDump(c, call) {
				reportOmitted(c, model.FragmentIn(chunk.Type))
			}
		}
	}
}

// isDump reports whether what call encodes is only logged.
func isDump(c *rule.Check, encode *flow.Call) bool {
	logged := false
	for _, call := range c.Calls {
		if slices.ContainsFunc(call.Args, func(arg *flow.Value) bool {
			return slices.ContainsFunc(arg.Inputs(), func(input *flow.Value) bool { return input.Node == encode.Node && flow.IsBytes(input.Type) })
		}) {
			if !call.Prints() || strings.HasPrefix(call.Name, "Fprint") {
				return false
			}
			logged = true
		}
	}
	return logged
}

func reportOmitted(c *rule.Check, fragment types.Type) {
	if !model.OmitsIndex(fragment) {
		return
	}
	i := model.FieldFor(fragment, model.Index)
	field := flow.StructOf(fragment).Field(i)
	_, tag := flow.WireName(flow.StructOf(fragment), i)
	if decl, ok := c.Edit.Parent(c.Edit.Declaration(field)).(*ast.Field); ok && decl.Tag != nil {
		c.Report(decl, dropOption(c, decl, fragment, tag),
			"%s on %s leaves index 0 off the wire, so clients cannot place the first call's fragments; drop it, in a type that no request shares",
			strings.TrimPrefix(tag, "index,"), field.Name())
	}
}
