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

// A call is what a lane's consumer would make of it.
type call struct {
	id, name, arguments string
	hasID               bool // there is a place for one
	index               string
	value               *dialect.Node // the arguments as they came out
	units               []*unit
	keys                []string
}

func (c *call) last() *unit { return c.units[len(c.units)-1] }

// findLanes returns the lanes in which the arguments of a run's call came out.
func findLanes(r *run) (lanes []*lane) {
	for _, u := range r.units {
		for _, l := range u.holding(anyArguments) {
			if l.marks&(headMark|tailMark) != headMark|tailMark || u.isEcho(l) {
				continue
			}
			if i := slices.IndexFunc(lanes, func(known *lane) bool { return known.kind == u.kind && known.arguments == l.path }); i >= 0 {
				lanes[i].times++
			} else if found := newLane(r, u, l); len(found.names) > 0 {
				lanes = append(lanes, found)
			}
		}
	}
	if told := slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return l.asks || l.sink == stateSink }); len(told) > 0 {
		return told
	}
	// State counts only if nothing else comes out, and it holds whole calls.
	outer := slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return l.sink == stateSink })
	if len(outer) > 0 || slices.ContainsFunc(r.units, func(u *unit) bool { return u.sink != stateSink && u.marks.has(anyCall) }) {
		return outer
	}
	return slices.DeleteFunc(lanes, func(l *lane) bool { return l.mode != whole || l.encoded })
}

// isEcho reports whether a leaf only quotes the arguments, as a message for a person does.
func (u *unit) isEcho(l leaf) bool {
	text := strings.TrimSpace(l.node.Text)
	return !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, dialect.Parse(dialect.Samples[0].Arguments).Items[0].Text)
}

func newLane(r *run, u *unit, arguments leaf) *lane {
	l := &lane{
		sink: u.sink, kind: u.kind, path: u.path, arguments: arguments.path, times: 1, encoded: u.encoded, asks: u.asks,
		names: map[string]string{}, ids: map[string]string{}, telling: map[string]bool{}, familiar: map[string]bool{},
		single:  !u.listed && !u.encoded && len(u.site) == 0 && r.comesOnce(u.sink),
		numbers: u.indexes(), wire: wireFormat(u),
	}
	if _, named := u.nameLeaf(); !named {
		l.mode = pieces
	}
	for _, other := range r.units {
		l.familiar[other.kind] = true
	}
	l.learn(r)
	return l
}

// learn notes where the units of a run hold names and ids.
func (l *lane) learn(r *run) {
	for _, u := range r.units {
		if !l.sees(u) || !u.marks.has(anyCall) {
			continue
		}
		name, named := u.nameLeaf()
		if u.kind == l.kind && u.at(l.arguments) == nil && l.mode == whole {
			continue // such as the result that answers it
		}
		if named && l.names[u.kind] == "" {
			l.names[u.kind] = name.path
		}
		if id, ok := u.idLeaf(cmp.Or(name.path, l.arguments)); ok && (named || id.marks.has(anyID)) && l.ids[u.kind] == "" {
			l.ids[u.kind] = id.path
			l.keepsIDs = l.keepsIDs || id.marks.has(anyID)
		}
	}
}

// sees reports whether the lane's consumer gets u. A handler's last words go where its others do.
func (l *lane) sees(u *unit) bool {
	return u.sink == l.sink || isReturned(u.sink) && isReturned(l.sink) && (l.mode != whole || u.sink != l.sink && !strings.HasPrefix(l.sink, finishSink) && l.wire != nil)
}

func isReturned(sink string) bool {
	return strings.HasPrefix(sink, eachSink) || strings.HasPrefix(sink, finishSink)
}

// wireFormat returns the format of the event that u is part of, or nil.
func wireFormat(u *unit) *dialect.Format {
	for _, event := range wireEvents(u.node) {
		return dialect.Detect(event)
	}
	return nil
}

// wireEvents returns the events of known formats in a tree.
func wireEvents(node *dialect.Node) (events []*dialect.Node) {
	if node.Kind == dialect.Object && dialect.Detect(node) != nil {
		return []*dialect.Node{node}
	}
	for _, item := range node.Items {
		events = append(events, wireEvents(item)...)
	}
	return events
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

// textOf returns the arguments that u has in this lane, or nil. With others, it
// also takes them from a kind of unit that calibration never saw them in.
func (l *lane) textOf(u *unit, others []*lane) *dialect.Node {
	switch {
	case !l.sees(u):
		return nil
	case l.isOwn(u):
		return u.at(l.arguments)
	case others == nil || slices.ContainsFunc(others, func(other *lane) bool { return other.kind == u.kind }):
		return nil
	}
	if found := u.holding(anyArguments); len(found) > 0 {
		return found[0].node
	}
	return nil
}

func afterSink(kind string) string {
	_, rest, _ := strings.Cut(kind, ":")
	return rest
}

// describe returns what u says of a call, apart from its arguments.
func (l *lane) describe(u *unit) *call {
	c := &call{units: []*unit{u}}
	name, named := u.nameLeaf()
	if named {
		c.name = name.node.Text
	} else if path, ok := l.names[u.kind]; ok {
		c.name = u.at(path).String()
	}
	if path, ok := l.ids[u.kind]; ok && (u.at(path).String() != "" || !u.marks.has(anyID)) {
		c.id, c.hasID = u.at(path).String(), true
	} else if id, ok := u.idLeaf(cmp.Or(name.path, l.arguments)); ok && (named || id.marks.has(anyID)) {
		c.id, c.hasID = id.node.Text, true
	}
	for _, leaf := range u.leaves {
		if leaf.node.Text != "" && idKey.MatchString(leaf.key()) || leaf.marks.only(anyID) {
			c.keys = append(c.keys, leaf.node.Text)
		}
	}
	return c
}

// readings returns the calls that a consumer could get from the lane, in each way that it could go about it.
// The first way is the one that the outputs ask for.
func (l *lane) readings(r *run, lanes []*lane) (all [][]*call) {
	for _, others := range [][]*lane{nil, lanes} {
		if l.mode == whole {
			all = append(all, l.separate(r, others))
			continue
		}
		numbered := false
		for _, number := range l.numbers {
			if l.telling[number.path] || l.isChat() {
				all, numbered = append(all, l.join(r, others, &number)), true
			}
		}
		if !numbered {
			all = append(all, l.join(r, others, nil))
		}
	}
	return all
}

// isChat reports whether the lane is the tool_calls of chat chunks, which clients join by index alone.
func (l *lane) isChat() bool { return l.wire == &dialect.Chat && chatEntries.MatchString(l.path) }

func (l *lane) separate(r *run, others []*lane) (calls []*call) {
	for _, u := range r.units {
		var text *dialect.Node
		if !l.familiar[u.kind] {
			text = l.textOf(u, others)
		} else {
			text = l.textOf(u, nil)
		}
		isOwn := l.isOwn(u) && (text != nil || u.at(l.names[l.kind]) != nil)
		isStranger := others != nil && l.sees(u) && !l.familiar[u.kind] && u.path == l.path && (text != nil || u.marks.has(anyName))
		if !isOwn && !isStranger {
			continue
		}
		c := l.describe(u)
		c.arguments, c.value = text.String(), text
		if len(l.numbers) > 0 {
			c.index, _ = u.index(l.numbers[len(l.numbers)-1])
		}
		if !u.marks.has(anyResult) || marksOf(c.arguments).has(anyArguments) {
			calls = append(calls, c)
		}
	}
	return calls
}

// isOwn reports whether u is of the kind that the lane was found in.
func (l *lane) isOwn(u *unit) bool {
	return u.kind == l.kind || l.sees(u) && u.sink != l.sink && afterSink(u.kind) == afterSink(l.kind)
}

// join puts pieces together by an index or, without one, by their ids and their order.
func (l *lane) join(r *run, others []*lane, number *leaf) (calls []*call) {
	for _, u := range r.units {
		if !l.sees(u) {
			continue
		}
		part, value := l.describe(u), l.textOf(u, others)
		text := value.String()
		if text == dialect.Text || text == "{}" && value.Is(dialect.Object) {
			text = "" // the reply's text in the same field, or a map that is empty
		}
		if text == "" && part.name == "" && part.id == "" || u.marks.only(anyResult|anyID) && u.marks.has(anyResult) {
			continue
		}
		if number != nil {
			part.index, _ = u.index(*number)
		}
		c := owner(calls, part, u.kind == l.kind)
		if c == nil {
			c = &call{}
			calls = append(calls, c)
		}
		c.id, c.name, c.index = cmp.Or(c.id, part.id), cmp.Or(c.name, part.name), cmp.Or(c.index, part.index)
		c.hasID, c.units, c.keys = c.hasID || part.hasID, append(c.units, u), append(c.keys, part.keys...)
		if l.mode == snapshot && text != "" {
			c.arguments = text
		} else {
			c.arguments += text
		}
	}
	return calls
}

// owner returns the call that a part belongs to, or nil if it begins one.
func owner(calls []*call, part *call, isPiece bool) *call {
	for _, c := range slices.Backward(calls) {
		// An event that repeats a call, such as its end, need not have its index set.
		if !isPiece && part.id != "" && c.id == part.id && part.last().kind != c.units[0].kind {
			return c
		}
	}
	for _, c := range slices.Backward(calls) {
		if part.index != "" && c.index == part.index {
			return c
		}
	}
	var best *call
	most := 0
	for _, c := range calls {
		if part.index != "" && c.index != "" || part.id != "" && c.id != "" && part.id != c.id {
			continue
		}
		shared := 1
		for _, key := range part.keys {
			if slices.Contains(c.keys, key) {
				shared++
			}
		}
		beginsAnother := part.name != "" && c.name != "" && (part.name != c.name || part.id == "" && isComplete(c.arguments))
		if shared >= most && !beginsAnother {
			best, most = c, shared
		}
	}
	return best
}

func isComplete(arguments string) bool { return dialect.Parse(arguments) != nil }

// isWrapped reports whether each call is inside an event of its own, and not an item in a list of calls.
func (l *lane) isWrapped() bool {
	return strings.Count(strings.Replace(strings.ToLower(l.arguments), ".function.", ".", 1), ".") > 1
}

// comesOnce reports whether the driver takes one value from a sink in the whole run.
func (r *run) comesOnce(sink string) bool {
	if strings.HasPrefix(sink, eachSink) {
		return !r.entry.isStream()
	}
	return sink == stateSink || strings.HasPrefix(sink, resultSink) && !strings.Contains(sink, "yields") && r.outputsTo(sink) == 1
}

func (r *run) outputsTo(sink string) (n int) {
	for _, o := range r.outputs {
		if o.sink == sink {
			n++
		}
	}
	return n
}
