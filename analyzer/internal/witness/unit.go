package witness

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A unit is one object in an output, with the objects inside it but not its lists. It speaks of at most one call.
type unit struct {
	*output
	// kind is equal for units that play one part: the sink, the path, and the type tags on the way.
	kind   string
	path   string // kind, without the tags
	leaves []leaf
	// listed says that it is in a list, and encoded that it left as JSON text.
	listed, encoded bool
	// parent is the unit that holds its list.
	parent *unit
	// list is the path of that list in the parent.
	list  string
	marks marks
}

type leaf struct {
	path  string
	node  *dialect.Node
	marks marks
	// source is the node in the output. It differs for arguments, whose node is their text.
	source *dialect.Node
}

func (l leaf) key() string { return l.path[strings.LastIndex(l.path, ".")+1:] }

func (l leaf) isCallID() bool { return callIDKey.MatchString(l.key()) }

func unitsOf(outputs []*output) (units []*unit) {
	for _, o := range outputs {
		sink := o.sink
		units = appendUnits(units, o.node, unit{output: o, kind: sink + ":", path: sink + ":"})
	}
	return units
}

func appendUnits(units []*unit, node *dialect.Node, base unit) []*unit {
	u := &base
	var lists []leaf
	u.flatten(node, "", &lists)
	for _, l := range u.leaves {
		if u.marks |= l.marks; isTag(l, u.listed) {
			u.kind += "<" + l.key() + "=" + l.node.Text + ">"
		}
	}
	if len(u.leaves) > 0 {
		units = append(units, u)
	}
	for _, l := range lists {
		inner := unit{
			output:  u.output,
			kind:    u.kind + l.path,
			path:    u.path + l.path,
			listed:  true,
			encoded: u.encoded,
			parent:  u,
			list:    l.path,
		}
		if l.node.Text == encoded {
			inner.listed, inner.encoded = u.listed, true
		} else {
			inner.kind, inner.path = inner.kind+"[]", inner.path+"[]"
		}
		for _, item := range l.node.Items {
			units = appendUnits(units, item, inner)
		}
	}
	return units
}

func (u *unit) flatten(node *dialect.Node, path string, lists *[]leaf) {
	switch {
	case node.Kind == dialect.List:
		*lists = append(*lists, leaf{path: path, node: node})
	case node.Kind != dialect.Object:
		u.leaves = append(u.leaves, leaf{path, node, marksOf(node.Text), node})
	case node.Get(dialect.ArgumentKey) != nil || len(node.Keys) == 0:
		text := &dialect.Node{Kind: dialect.Object, Text: withoutAdditions(node).JSON()}
		u.leaves = append(u.leaves, leaf{path, text, marksOf(text.Text), node})
	default:
		for i, item := range node.Items {
			u.flatten(item, path+"."+node.Keys[i], lists)
		}
	}
}

// withoutAdditions leaves out what the code has put into a call's arguments for itself, such as their raw text.
func withoutAdditions(arguments *dialect.Node) *dialect.Node {
	own := &dialect.Node{Kind: dialect.Object}
	for i, key := range arguments.Keys {
		if key == dialect.ArgumentKey {
			add(own, key, arguments.Items[i])
		}
	}
	return own
}

// isTag reports whether a leaf tells one kind of event from another. A call's
// own "function" does not, since only its first fragment has it.
func isTag(l leaf, listed bool) bool {
	switch {
	case l.key() == typeKey:
		return true
	case strings.Count(l.path, ".") > 1 || l.marks != 0:
		return false
	case l.node.Kind == dialect.Bool:
		return l.node.Text == "true" && flagKey.MatchString(l.key()) && !listed
	}
	return tagKey.MatchString(l.key()) && l.node.Text != "" && l.node.Text != chatWrapper
}

func (u *unit) at(path string) *dialect.Node {
	if i := slices.IndexFunc(u.leaves, func(l leaf) bool { return l.path == path }); i >= 0 {
		return u.leaves[i].node
	}
	return nil
}

// hasInside reports whether u has an object with members at a path.
func (u *unit) hasInside(path string) bool {
	return slices.ContainsFunc(u.leaves, func(l leaf) bool { return strings.HasPrefix(l.path, path+".") })
}

// holding returns the leaves that hold one kind of marker and no other.
func (u *unit) holding(kind marks) (found []leaf) {
	for _, l := range u.leaves {
		if (l.marks &^ unknownMark).only(kind) {
			found = append(found, l)
		}
	}
	return found
}

// nameLeaf returns the leaf that holds a call's name, and is not an id made from it.
func (u *unit) nameLeaf() (best leaf, ok bool) {
	for _, l := range u.holding(anyName) {
		if !idKey.MatchString(l.key()) && (!ok || len(l.node.Text) < len(best.node.Text)) {
			best, ok = l, true
		}
	}
	return best, ok && !strings.Contains(best.node.Text, " ")
}

// idLeaf returns the leaf that holds a call's id or, going by its key, should: the one nearest to a path.
func (u *unit) idLeaf(near string) (best leaf, ok bool) {
	score := -1
	for _, l := range u.leaves {
		points := 2 * sharedSteps(l.path, near)
		switch {
		case l.marks.has(anyID) && !l.marks.has(anyArguments) && !strings.Contains(l.node.Text, " "):
			points += 100
		case !idKey.MatchString(l.key()) || l.node.Kind != dialect.String && l.node.Kind != dialect.Null:
			continue
		}
		if l.isCallID() == (l.node.Text != "") {
			points++
		}
		if points > score {
			best, score = l, points
		}
	}
	return best, score >= 0
}

func sharedSteps(a, b string) (n int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '.' {
			n++
		}
	}
	return n
}

// indexes returns the numbers in u that may tell its call, by their path.
func (u *unit) indexes() (found []leaf) {
	for _, l := range u.leaves {
		if l.node.Kind == dialect.Number && indexKey.MatchString(l.key()) && !notCallIndex.MatchString(u.path+l.path) {
			found = append(found, l)
		}
	}
	// An event that carries a list of one call may number it itself.
	if len(found) == 0 && u.parent != nil && !chatEntries.MatchString(u.path) {
		return slices.DeleteFunc(u.parent.indexes(), func(l leaf) bool {
			return u.parent.at(l.path) != nil && !strings.HasPrefix(u.list, strings.TrimSuffix(l.path, l.key()))
		})
	}
	return found
}

// index returns the number that u has under a key, preferring the leaf at path.
func (u *unit) index(like leaf) (text string, ok bool) {
	for _, l := range u.indexes() {
		if l.path == like.path {
			return l.node.Text, true
		}
		if l.key() == like.key() {
			text, ok = l.node.Text, true
		}
	}
	return text, ok
}

func isMadeUp(index string) bool {
	n, err := strconv.Atoi(index)
	return err == nil && n >= unknownNumber-maxSpins
}

// isAttachment reports whether u only travels with an event of the program's own: as
// the raw chunk, as a provider's JSON, or as a snapshot beside the call that the event is about.
func (u *unit) isAttachment(input *dialect.Format) bool {
	top := u
	for ; top.parent != nil; top = top.parent {
		if top.parent.marks.has(anyName|anyArguments) && wireFormat(u) == nil {
			return true
		}
	}
	inOwnEvent := top.node.Kind == dialect.Object && dialect.Detect(top.node) == nil
	return inOwnEvent && (wireFormat(u) == input || u.encoded && wireFormat(u) == nil)
}

// isRawCopy reports whether u is in the chunk from which the event that holds it was made.
// Each such event has it again.
func (u *unit) isRawCopy(input *dialect.Format) bool {
	top := u
	for top.parent != nil {
		top = top.parent
	}
	return top != u && top.marks.has(anyName|anyArguments) && dialect.Detect(top.node) == nil && wireFormat(u) == input
}

// endsStream reports whether u is in an event that says that it is the last, so that a consumer may stop there.
func (u *unit) endsStream() bool {
	return u.parent != nil && slices.ContainsFunc(u.parent.leaves, func(l leaf) bool {
		return lastKey.MatchString(l.key()) && l.node.Text == "true" ||
			isTag(l, false) && lastKey.MatchString(l.node.Text)
	})
}
