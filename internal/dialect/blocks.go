package dialect

import "slices"

// A blockFormat streams a reply as numbered blocks, one after the other, as Anthropic and Bedrock do.
type blockFormat struct {
	servers string
	// countsCalls says that text takes no index.
	countsCalls bool
	text        func(index int) []string
	call        func(index int, c Call, pieces ...string) []string
	// stream puts the events that start and end a message around the blocks.
	stream func(reason string, blocks ...[]string) []string
}

func (f blockFormat) witnesses() []*Witness {
	split := func(index int, c Call) []string { return f.call(index, c, "", c.head(), c.tail()) }
	calls := func(blocks ...[]string) []string { return f.stream("tool_use", blocks...) }
	again := second.named(first.Name)
	afterText := 1
	if f.countsCalls {
		afterText = 0
	}
	all := []*Witness{{
		Name: "one-call", About: "one call", Shows: []string{LostCall, LostID, Replay, Fragment, WrongIndex},
		Events: calls(f.call(0, first, first.Arguments)), Calls: one,
	}, {
		Name: "pieces", About: "arguments in two pieces", Base: "one-call", Shows: []string{LostCall, Fragment, Replay},
		Events: calls(split(0, first)), Calls: one,
	}, {
		Name: "two-calls", About: "two calls", Base: "pieces", Shows: []string{LostCall, WrongIndex, Replay, LostID},
		Events: calls(split(0, first), split(1, second)), Calls: both,
	}, {
		Name: "same-tool", About: "two calls of one tool", Base: "two-calls",
		Shows:  []string{WrongIndex, SameID, LostID},
		Events: calls(split(0, first), split(1, again)), Calls: []Call{first, again},
	}, {
		Name: "text-first", About: "text before two calls", Base: "two-calls",
		Shows:  []string{LostCall, SparseFlush, WrongIndex, UnsafeIndex},
		Events: calls(f.text(0), split(afterText, first), split(afterText+1, second)), Calls: both,
	}, {
		Name: "no-arguments", About: "a call without arguments", Base: "one-call", Shows: []string{EmptyArgs},
		Events: calls(f.call(0, first, "")), Calls: []Call{first.withoutArguments()},
	}, {
		Name: "next-turn", About: "a call in each of two turns", Base: "pieces", Shows: []string{Replay},
		Events: calls(split(0, first)), Next: calls(split(0, second)), Calls: both,
	}}
	return sentBy(f.servers, all)
}

func (f blockFormat) noCalls() []string { return f.stream("end_turn", f.text(0)) }

// sentBy names the servers of the witnesses that name none.
func sentBy(servers string, witnesses []*Witness) []*Witness {
	for _, w := range witnesses {
		if w.Servers == "" {
			w.Servers = servers
		}
	}
	return witnesses
}

func around(start []string, middle [][]string, end ...string) []string {
	return slices.Concat(start, slices.Concat(middle...), end)
}

// firstReply returns the events up to the one that closes a reply. An agent may pass on turn after turn.
func firstReply(events []*Node, closing string) []*Node {
	if i := slices.IndexFunc(events, func(event *Node) bool { return event.Get("type").String() == closing }); i >= 0 {
		return events[:i+1]
	}
	return events
}
