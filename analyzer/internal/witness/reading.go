package witness

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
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

// isOwn reports whether u is of the kind that the lane was found in.
func (l *lane) isOwn(u *unit) bool {
	return u.kind == l.kind || l.sees(u) && u.sink != l.sink && afterSink(u.kind) == afterSink(l.kind)
}

// isFlagged reports whether u would be of the lane's kind but for a flag, as when a call's event is also the last.
func (l *lane) isFlagged(u *unit) bool {
	return u.kind != l.kind && flagTag.ReplaceAllString(u.kind, "") == l.kind
}

var flagTag = regexp.MustCompile(`<\w+=true>`)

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

func (l *lane) separate(r *run, others []*lane) (calls []*call) {
	for _, u := range r.units {
		text, isNew := l.textOf(u, nil), !l.familiar[u.kind] || l.isFlagged(u)
		if isNew {
			text = l.textOf(u, others)
		}
		isOwn := l.isOwn(u) && (text != nil || u.at(l.names[l.kind]) != nil)
		isNewKind := others != nil && u.path == l.path && isNew
		isStranger := isNewKind && (text != nil || u.marks.has(anyName))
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
		if text+part.name+part.id == "" || u.marks.has(anyResult) && u.marks.only(anyResult|anyID) {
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
		if differ(part.index, c.index) || differ(part.id, c.id) {
			continue
		}
		shared := 1
		for _, key := range part.keys {
			if slices.Contains(c.keys, key) {
				shared++
			}
		}
		namesItAgain := part.name != "" && part.name == c.name && part.id == ""
		beginsAnother := differ(part.name, c.name) || namesItAgain && isComplete(c.arguments)
		if shared >= most && !beginsAnother {
			best, most = c, shared
		}
	}
	return best
}

// differ reports whether two texts are both there, and not the same.
func differ(a, b string) bool { return a != "" && b != "" && a != b }

func isComplete(arguments string) bool { return dialect.Parse(arguments) != nil }
