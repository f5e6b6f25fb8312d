package replay

import (
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkFeeds reports a chunk that is given to an SDK's accumulator twice:
//
//	acc.AddChunk(chunk)
//	if acc.AddChunk(chunk) {
func checkFeeds(c *rule.Check) {
	for i, feed := range c.Feeds {
		for _, first := range c.Feeds[:i] {
			same := first.Accumulator == feed.Accumulator && first.Chunk == feed.Chunk
			follows := first.Dominates(feed.Point) ||
				first.Reaches(feed.Point) && len(feed.FactsBeyond(first.Point)) == 0
			if same && follows && len(c.ResetsBetween(model.At(feed.Accumulator), first.Point, feed.Seq)) == 0 {
				one, other := step{first.Point, first.Node}, step{feed.Point, feed.Node}
				node, fix := dropRepeat(c, one, other, c.Buffer(feed.Node), feed.Chunk)
				c.Report(node, fix, "%s is given to %s a second time, %s",
					model.QuoteName(feed.Chunk), model.Quote(feed.Accumulator), doubled)
			}
		}
	}
}
