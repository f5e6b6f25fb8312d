package replay

import (
	"go/token"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkForwarded reports the placeholder, the whole arguments or the joined pieces going out as one more fragment:
//
//	case "response.function_call_arguments.delta":
//		send(ToolCallDelta{Arguments: ev.Delta})
//	case "response.function_call_arguments.done":
//		send(ToolCallDelta{Arguments: ev.Arguments})
func checkForwarded(c *rule.Check) {
	var pieces, repeats []forwarded
	for _, b := range c.Builds {
		for _, given := range b.Given[model.Args] {
			for _, part := range c.Carried(given.Value, given.Point) {
				isWhole := part.IsFinal(given.Point) && !c.Guarded(given.Point, part.Call)
				switch {
				case !b.IsFragment():
				case part.IsPiece(given.Point):
					pieces = append(pieces, forwarded{b, given, part})
				case !isRemainder(c, given.Value) && (isWhole || isPlaceholder(c, part, given.Point)):
					repeats = append(repeats, forwarded{b, given, part})
				}
			}
		}
	}
	for _, b := range c.Builds {
		checkResent(c, b, pieces)
	}
	for _, repeat := range repeats {
		if !slices.ContainsFunc(pieces, repeat.isLike) {
			continue
		}
		what := "the whole of the arguments"
		if repeat.part.Call.Format == model.Blocks {
			what = "the {} that opens a block"
		}
		c.Report(callSite(repeat.given.Point, repeat.part.Value, repeat.given.Node), nil,
			"%s is %s, and goes out as one more fragment, so clients join text that is not JSON; leave it out",
			model.Quote(repeat.part.Value), what)
	}
}

// isRemainder reports whether v may be only what has not been sent yet:
//
//	whole[len(sent):]
//	strings.TrimPrefix(whole, sent)
func isRemainder(c *rule.Check, v *model.Value) bool {
	return v.MayUse(func(input *model.Value) bool {
		isSent := func(operand *model.Value) bool { return c.Holds(operand) == model.Args }
		return input.Op == token.COLON || input.Name != "" && slices.ContainsFunc(input.Args, isSent)
	})
}

// A forwarded is a part that goes out as the arguments of a fragment.
type forwarded struct {
	*model.Build
	given model.Given
	part  model.Part
}

// isLike reports whether a client cannot tell the two apart.
func (f forwarded) isLike(other forwarded) bool {
	sameField := f.Type == other.Type && f.given.Place.Name == other.given.Place.Name
	return sameField && f.part.Call.Format == other.part.Call.Format && slices.Equal(f.Kinds(), other.Kinds())
}

// checkResent reports a buffer that goes out at the end of a block, after each of its pieces did.
func checkResent(c *rule.Check, b *model.Build, pieces []forwarded) {
	for _, given := range b.Given[model.Args] {
		joined := slices.IndexFunc(given.Value.Options(), func(v *model.Value) bool { return c.Holds(v) == model.Args })
		sent := func(piece forwarded) bool {
			call := piece.part.Call
			return piece.Type == b.Type && piece.UnderDelta() && !c.Guarded(given.Point, call) &&
				!c.Guarded(piece.given.Point, call)
		}
		if joined >= 0 && b.UnderDelta() && model.AtBlockEnd(given.Point) && slices.ContainsFunc(pieces, sent) {
			c.Report(callSite(given.Point, given.Value, given.Node), nil,
				"%s holds fragments that were sent already, and goes out as one more, %s; leave it out",
				model.Quote(given.Value.Options()[joined]), doubled)
		}
	}
}
