package wrongindex

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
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
	if edit.File(c.Model.Pass, field.Pos()) == nil {
		return
	}
	option := strings.TrimPrefix(tag, "index")
	fix := c.NewFix(&ast.BadExpr{From: field.Pos()}, "Drop "+option[1:])
	decl, ok := fix.Declaration(field)[1].(*ast.Field)
	if !ok || decl.Tag == nil {
		return
	}
	// A request must not gain a key.
	fix.Require(!c.Model.ServesRequests(fragment))
	fix.Replace(decl.Tag, strings.Replace(decl.Tag.Value, `json:"`+tag, `json:"index`, 1))
	fix.Require(strings.HasPrefix(decl.Tag.Value, "`"))
	c.Report(decl, fix, "%s on %s leaves index 0 off the wire, so clients cannot place the first call's fragments", option[1:], field.Name())
}
