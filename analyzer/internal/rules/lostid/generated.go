package lostid

import (
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkGenerated reports a call that is copied with an id of the code's own making:
//
//	ToolCall{ID: uuid.NewString(), Name: tc.Function.Name, Arguments: tc.Function.Arguments}
func checkGenerated(c *rule.Check) {
	for _, b := range c.Builds {
		source, given := b.Origin.Call, b.Given[model.ID]
		switch {
		case source == nil || len(given) != 1 || !b.NeedsID():
		case b.Origin.ID == nil:
			checkNumbered(c, b, given[0])
		case c.Reads(source, model.ID) || keptWhole(source) || neverSet(c, b.Origin):
		case !c.IsMadeUp(given[0].Value, source):
		case source.Format.SendsWhole() && !b.IsFragment() && c.Model.OptionalIDs == model.Dropped:
			// The id is optional, and the provider never sees it again.
			c.ReportStrict(given[0].Node, "a generated id takes the place of %s, which is never read, "+
				"so the provider's own cannot go back to it; generate one only when there is none",
				model.Quote(b.Origin.ID))
		default:
			reportGenerated(c, given[0], b.Origin.ID)
		}
	}
}

func reportGenerated(c *rule.Check, given model.Given, id *model.Value) {
	what := "a generated id"
	if c.Exactly(given.Value).Role == model.Index {
		what = "the item's id"
	}
	if !c.Reported(given.Node) {
		c.Report(given.Node, preferSource(c, given, id), "%s takes the place of %s, which is never read, "+
			"so the provider gets back an id that it did not give the call", what, model.Quote(id))
	}
}

// checkNumbered matches ID: fmt.Sprintf("call_%d", i), where i restarts with each chunk.
func checkNumbered(c *rule.Check, b *model.Build, given model.Given) {
	source := b.Origin.Call
	inStream := source.Is(model.Streamed) && (source.Chunk.Repeats() || b.IsFragment())
	if key := c.KeyOf(given.Value, source); inStream && source.Format != model.Chat && key.Basis.Restarts() {
		c.Report(given.Node, nil, "the id is made from %s, which restarts with each chunk, "+
			"so calls from different chunks share one; count through the whole stream", model.Quote(key.Value))
	}
}

// keptWhole reports whether a copy of call, and so of its id, goes to stream state.
func keptWhole(call *model.Call) bool {
	return call.Moved(func(move *model.Move) bool { return move.Keeps(model.Copy) && move.Source == call.Value })
}
