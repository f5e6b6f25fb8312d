package assembler

import (
	"maps"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler/internal/finish"
)

// A choice records how one of a response's alternatives ended.
type choice struct {
	reason string
	class  finish.Class
	fed    bool // a delta came after the latest reason
	early  bool // a reason came before some delta
}

func (a *Assembler) choice(index int) *choice {
	c := a.choices[index]
	if c != nil {
		return c
	}
	if a.choices == nil {
		a.choices = map[int]*choice{}
	}
	c = new(choice)
	if len(a.choices) == MaxCalls {
		a.fail(ErrLimit, wholeStream, 0, "more than %d choices", MaxCalls)
		return c
	}
	a.choices[index] = c
	return c
}

// SetFinishReason records why a choice ended, in the provider's own word, such
// as "tool_calls", "max_tokens" or "STOP". Call it after adding a chunk's
// deltas. An empty reason only says that the choice exists.
//
// It does not end the response: some servers send a reason with every chunk.
func (a *Assembler) SetFinishReason(choice int, reason string) {
	if !a.open() {
		return
	}
	c := a.choice(choice)
	class := finish.Classify(reason)
	if class == finish.None {
		return
	}
	c.early = c.early || c.fed && c.reason != ""
	c.fed = false
	if class >= c.class {
		c.reason, c.class = reason, class
	}
}

// SetDone records the end marker, such as [DONE], for callers who can see it.
// It ends the response, and makes up for a missing finish reason.
func (a *Assembler) SetDone() { a.done = true }

// SetState records the state of the call at a position in [Assembler.Partial].
// A withdrawn call stays withdrawn, and a position with no call is ignored.
func (a *Assembler) SetState(position int, state State) {
	if 0 <= position && position < len(a.order) && a.order[position].state != Withdrawn {
		a.order[position].state = state
	}
}

// Finish ends the response and returns its calls in order of first appearance,
// or an [*Error] if any of them is bad. Calling it again gives the same answer.
func (a *Assembler) Finish() ([]Call, error) {
	good, bad, err := a.FinishEach()
	if len(bad) > 0 {
		return nil, bad[0].Err
	}
	return good, err
}

// FinishEach is [Assembler.Finish] for a caller who runs the good calls and
// answers each bad one with its error. It fails only if no call can be trusted.
func (a *Assembler) FinishEach() (good []Call, bad []BadCall, err error) {
	if !a.finished {
		a.finished = true
		a.checkEnd()
		a.settleAll()
	}
	if a.err != nil {
		return nil, nil, a.err
	}
	return slices.Clone(a.good), slices.Clone(a.bad), nil
}

// checkEnd fails a response that may have more calls to come, or whose finish
// reason speaks against those that came, even when they are whole.
func (a *Assembler) checkEnd() {
	called := map[*choice]bool{}
	for _, s := range a.order {
		called[s.choice] = called[s.choice] || s.state != Withdrawn
	}
	missing, early := len(a.choices) == 0, false
	for _, index := range slices.Sorted(maps.Keys(a.choices)) {
		c := a.choices[index]
		missing = missing || c.reason == ""
		early = early || c.early || c.fed && c.reason != ""
		switch {
		case c.class == finish.Refused:
			a.fail(ErrRefused, wholeStream, 0, "the finish reason is %q", c.reason)
		case c.class == finish.Failed:
			a.fail(ErrTruncated, wholeStream, 0, "the finish reason is %q", c.reason)
		case c.class == finish.Calls && !called[c]:
			a.fail(ErrIncomplete, wholeStream, 0, "the finish reason is %q, but no call came", c.reason)
		}
	}
	if missing && !a.done {
		unfinished := slices.IndexFunc(a.order, func(s *slot) bool { return !isObject(s.arguments.String()) })
		a.fail(ErrTruncated, unfinished, 0, "the stream ended with no finish reason and no end marker")
		return
	}
	if missing {
		a.repair("finish-missing", nil, 0)
	}
	if early {
		a.repair("finish-early", nil, 0)
	}
}
