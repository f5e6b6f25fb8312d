package model

import (
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// A Feed gives a chunk to an SDK's accumulator.
type Feed struct {
	*flow.Call
	Resets bool // the accumulator starts afresh with each stream
}

// Feeds returns the trace's uses of SDK accumulators.
func (t *Trace) Feeds() []Feed { return t.feeds }

func (t *Trace) findFeeds() {
	for _, c := range t.Calls {
		for _, known := range accumulators {
			if c.Name == known.method && c.Recv != nil && len(c.Args) == 1 &&
				(c.Func == nil || flow.TypeName(c.Func.Signature().Recv().Type()) == known.typ) {
				t.feeds = append(t.feeds, Feed{c, known.resets})
			}
		}
	}
}
