package fragment

import (
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkEmitted reports a fragment that goes out as a call whose arguments claim to be JSON:
//
//	out <- ToolCall{Name: tc.Function.Name, Arguments: json.RawMessage(tc.Function.Arguments)}
func checkEmitted(c *rule.Check, call *model.Call) {
	for _, b := range call.Builds {
		if !b.Gets(model.Name) || len(b.Given[model.Args]) != 1 || c.IsKept(b.Value, call) {
			continue
		}
		args := b.Given[model.Args][0]
		claimsJSON := libcall.ClassOf(args.Place.Type) == libcall.RawJSON &&
			!args.Knows(func(fact *model.Fact) bool { return fact.Cond.Does == libcall.Validates })
		isFinished := b.IsCall() && !b.IsPartial() && !b.TravelsWith(model.Index)
		if claimsJSON && isFinished && c.Exactly(args.Value).IsPiece(args.Point) {
			c.Report(b.Node(), nil, "every fragment goes out as a finished call, with %s, one piece of the arguments, "+
				"for its JSON; join the pieces first", model.Quote(args.Value))
		}
	}
}
