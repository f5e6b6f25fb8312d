package replay

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// checkPlaceholder reports the {} of Anthropic's start event at the head of a buffer:
//
//	case "content_block_start":
//		call.Arguments = string(ev.ContentBlock.Input)
//	case "content_block_delta":
//		call.Arguments += ev.Delta.PartialJSON
func checkPlaceholder(c *rule.Check) {
	for _, seed := range c.Moves {
		if !seed.Kept || !isPlaceholder(c, seed.Part(), seed.Point) {
			continue
		}
		for _, join := range c.Joins {
			follows := join.Call.Format == model.Blocks && seed.At.Cell == join.At.Cell &&
				!c.Guarded(join.Point, join.Call)
			drops := func(reset model.Reset) bool {
				blanksSeed := seed.Reaches(reset.Point) && reset.How == model.Blanked && !reset.Holds(seed.Place)
				return blanksSeed || reset.Reaches(join.Point) && reset.Place == join.Place
			}
			if follows && !slices.ContainsFunc(c.Resets(join.At, join.Call, join.Call.Chunk), drops) {
				at := seed.SeenFrom(model.Dispatch(seed.Point), seed.Node)
				c.Report(at, dropPlaceholder(c, at, join),
					"%s starts as %s, the {} that opens a block, and the fragments follow it, %s",
					model.Quote(join.Place), model.Quote(seed.Source), doubled)
			}
		}
	}
}

// isPlaceholder reports whether part is the input of a start event, which the code has not seen to be more than {}.
func isPlaceholder(c *rule.Check, part model.Part, p model.Point) bool {
	if part.Role != model.Args || part.Call.Format != model.Blocks || !part.IsOpening(p) {
		return false
	}
	isPart := func(v *model.Value) bool { return v == part.Value }
	isError := func(v *model.Value) bool { return gotype.IsError(v.Type) }
	seenHere := p.Knows(func(fact *model.Fact) bool {
		// Text that is not empty may still be "{}"; a map that is not empty is more.
		saysLittle := fact.Exists != nil || fact.Filled != nil && gotype.IsText(fact.Filled.Type) ||
			fact.Mentions(isError)
		return fact.Mentions(isPart) && !saysLittle
	})
	return !seenHere && !c.TestsOf(part.Value, func(test model.Comparison) bool {
		measured := test.Measured()
		return test.Other.Text() == dialect.PlaceholderInput ||
			measured != nil && (!test.Other.IsZero() || !gotype.IsText(measured.Type))
	})
}
