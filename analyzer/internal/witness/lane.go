package witness

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A lane is one place in the outputs where arguments come out. Calibration finds it by the markers.
type lane struct {
	sink, kind, path string
	arguments        string // the path of the leaf
	mode             mode
	// names and ids hold the leaves that were seen to have them, by the kind of unit.
	names, ids map[string]string
	familiar   map[string]bool // the kinds of unit that calibration saw
	tools      map[bool]bool   // the kinds of tool whose calls it was seen to carry, by whether they are freeform
	isAttached bool
	isHollow   bool // see hollowLanes
	keepsIDs   bool
	times      int  // that one call comes out
	single     bool // it has room for one call
	wire       *dialect.Format
	encoded    bool
	asks       bool // see output
	// numbers holds the indexes that its units have. One is telling if it differs between two calls on some witness.
	numbers []leaf
	telling map[string]bool
}

type mode int

const (
	whole    mode = iota // each unit is a call
	pieces               // the consumer appends each unit's text to a call
	snapshot             // each unit has the call's text so far
)

// findLanes returns the lanes in which the arguments of a run's call came out.
func findLanes(r *run) (lanes []*lane) {
	for _, u := range r.units {
		for _, l := range u.holding(anyArguments) {
			if l.marks&(headMark|tailMark) != headMark|tailMark || u.isEcho(l) {
				continue
			}
			if i := slices.IndexFunc(lanes, func(known *lane) bool {
				return known.kind == u.kind && known.arguments == l.path
			}); i >= 0 {
				lanes[i].times++
			} else if found := newLane(r, u, l); len(found.names) > 0 {
				lanes = append(lanes, found)
			}
		}
	}
	if main := slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return l.isAttached }); hasOutput(main) {
		lanes = main
	}
	told := slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return l.asks || l.sink == stateSink })
	if len(told) > 0 {
		return told
	}
	// State counts only if nothing else comes out, and it holds whole calls.
	outer := slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return l.sink == stateSink })
	if len(outer) > 0 ||
		slices.ContainsFunc(r.units, func(u *unit) bool { return u.sink != stateSink && u.marks.has(anyCall) }) {
		return outer
	}
	return slices.DeleteFunc(lanes, func(l *lane) bool { return l.mode != whole || l.encoded })
}

// isEcho reports whether a leaf only quotes the arguments, as a message for a person does.
func (u *unit) isEcho(l leaf) bool {
	text := strings.TrimSpace(l.node.Text)
	return !strings.HasPrefix(text, "{") &&
		!strings.HasPrefix(text, dialect.Parse(dialect.Samples[0].Arguments).Items[0].Text)
}

func newLane(r *run, u *unit, arguments leaf) *lane {
	l := &lane{
		sink: u.sink, kind: u.kind, path: u.path, arguments: arguments.path, times: 1, encoded: u.encoded, asks: u.asks,
		names: map[string]string{}, ids: map[string]string{}, telling: map[string]bool{}, familiar: map[string]bool{},
		single:  !u.listed && !u.encoded && len(u.site) == 0 && r.comesOnce(u.sink),
		numbers: u.indexes(), wire: wireFormat(u),
	}
	if _, named := u.nameLeaf(); !named && !l.takesWholeCalls() {
		l.mode = pieces
	}
	for _, other := range r.units {
		l.familiar[other.kind] = true
	}
	l.tools, l.isAttached = map[bool]bool{r.witness.Calls[0].Freeform: true}, u.isAttachment(r.entry.format)
	l.learn(r)
	return l
}

// learn notes where the units of a run hold names and ids.
func (l *lane) learn(r *run) {
	for _, u := range r.units {
		if !l.sees(u) || !u.marks.has(anyCall) || u.marks.has(anyResult) {
			continue
		}
		name, named := u.nameLeaf()
		if u.kind == l.kind && u.at(l.arguments) == nil && l.mode == whole && !l.takesWholeCalls() {
			continue // such as the result that answers it
		}
		if named && l.names[u.kind] == "" {
			l.names[u.kind] = name.path
		}
		id, hasID := u.idLeaf(cmp.Or(name.path, l.arguments))
		if hasID && (named || id.marks.has(anyID)) && l.ids[u.kind] == "" {
			l.ids[u.kind] = id.path
			l.keepsIDs = l.keepsIDs || id.marks.has(anyID)
		}
	}
}

// sees reports whether the lane's consumer gets u. A handler's last events go where its others do.
func (l *lane) sees(u *unit) bool {
	givesEvents := l.mode != whole || l.wire != nil && !strings.HasPrefix(l.sink, finishSink)
	return u.sink == l.sink || givesEvents && isReturned(u.sink) && isReturned(l.sink)
}

func isReturned(sink string) bool {
	return strings.HasPrefix(sink, eachSink) || strings.HasPrefix(sink, finishSink)
}

// wireFormat returns the format of the event that u is part of, or nil.
func wireFormat(u *unit) *dialect.Format {
	for _, event := range wireEvents(u.node) {
		if slices.ContainsFunc(u.leaves, func(l leaf) bool { return isInside(l.source, event) }) {
			return dialect.Detect(event)
		}
	}
	return nil
}

func isInside(node, tree *dialect.Node) bool {
	return node == tree || slices.ContainsFunc(tree.Items, func(item *dialect.Node) bool {
		return isInside(node, item)
	})
}

// wireEvents returns the events of known formats in a tree.
func wireEvents(node *dialect.Node) (events []*dialect.Node) {
	if node.Kind == dialect.Object && dialect.Detect(node) != nil {
		return []*dialect.Node{node}
	}
	for _, item := range node.Items {
		// One value may hold its events twice, as text and parsed.
		if inner := wireEvents(item); node.Kind != dialect.Object || !slices.EqualFunc(events, inner, isSameEvent) {
			events = append(events, inner...)
		}
	}
	return events
}

func isSameEvent(a, b *dialect.Node) bool {
	return a.Get(dialect.TypeField).String() == b.Get(dialect.TypeField).String() && marksIn(a) == marksIn(b)
}

// refine tells pieces and snapshots from whole calls, by a run on arguments that are split.
func (l *lane) refine(r *run) {
	var head, tail, both bool
	for _, u := range r.units {
		if text := l.textOf(u, nil); text != nil {
			found := marksOf(text.Text) & (headMark | tailMark)
			head, tail, both = head || found == headMark, tail || found == tailMark, both || found == headMark|tailMark
		}
	}
	switch {
	case l.takesWholeCalls():
	case head && both && !tail:
		l.mode = snapshot
	case head && tail:
		l.mode = pieces
	}
	l.learn(r)
}

// noteNumbers finds the indexes that tell two calls apart in a run.
func (l *lane) noteNumbers(r *run) {
	for _, number := range l.numbers {
		seen := map[string]marks{}
		for _, u := range r.units {
			if index, ok := u.index(number); ok && l.sees(u) && u.marks.has(anyCall) && !u.marks.ofBoth() {
				seen[index] |= u.marks
			}
		}
		l.telling[number.path] = l.telling[number.path] || len(seen) > 1
	}
}

// takesWholeCalls reports whether the lane is of a format whose clients never join anything.
func (l *lane) takesWholeCalls() bool { return l.wire != nil && l.wire.WholeCalls }

// isChat reports whether the lane is the tool_calls of chat chunks, which clients join by index alone.
func (l *lane) isChat() bool { return l.wire == &dialect.Chat && chatEntries.MatchString(l.path) }

// isWrapped reports whether each call is inside an event of its own, and not an item in a list of calls.
func (l *lane) isWrapped() bool {
	return strings.Count(strings.Replace(strings.ToLower(l.arguments), "."+chatWrapper+".", ".", 1), ".") > 1
}

// comesOnce reports whether the driver takes one value from a sink in the whole run.
func (r *run) comesOnce(sink string) bool {
	if strings.HasPrefix(sink, eachSink) {
		return !r.entry.isStream()
	}
	return sink == stateSink ||
		strings.HasPrefix(sink, resultSink) && !strings.Contains(sink, "yields") && r.outputsTo(sink) == 1
}

func (r *run) outputsTo(sink string) (n int) {
	for _, o := range r.outputs {
		if o.sink == sink {
			n++
		}
	}
	return n
}

// givesEachOnce reports whether the lane's consumer takes every unit for a new call.
func (l *lane) givesEachOnce() bool { return l.mode == whole && l.times == 1 }

func hasOutput(lanes []*lane) bool {
	return slices.ContainsFunc(lanes, func(l *lane) bool { return l.sink != stateSink })
}

// holdsBlocks reports whether calls come out with just the members that Anthropic or Bedrock give them.
func (l *lane) holdsBlocks() bool {
	block, hasInput := strings.CutSuffix(l.arguments, blockInput)
	id := strings.TrimPrefix(l.ids[l.kind], block)
	return hasInput && (id == blockID && strings.Contains(l.kind, callBlock) || id == bedrockID)
}
