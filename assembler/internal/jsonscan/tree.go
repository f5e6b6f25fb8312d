package jsonscan

// A Tree indexes one JSON text at a time, of less than 2 GiB. Its nodes are
// numbered in document order, from the root at 0.
type Tree struct {
	MaxDepth, MaxNodes int

	// Leaf reports whether a member is to get no nodes below it.
	Leaf func(name string) bool

	text  string
	nodes []node
	whole bool // the text is one value, with no fault
}

// A node holds no pointers, which the collector would have to be told of.
type node struct {
	name, raw span
	end       int32 // the first node that is not below this one
	escaped   bool  // the name is
	first     byte  // of the value
}

type span struct{ from, to int32 }

// Parse indexes the value that text starts with. Its results are those of [Object].
func (t *Tree) Parse(text string) (rest string, err error) {
	if t.whole && t.patch(text) {
		return "", nil
	}
	t.text, t.nodes = text, append(t.nodes[:0], node{})
	rest, err = t.index(skipSpace(text), t.MaxDepth)
	rest = skipSpace(rest)
	t.whole = err == nil && rest == ""
	return rest, err
}

// add indexes the member or element that s starts with.
func (t *Tree) add(s string, named bool, depth int) (rest string, err error) {
	if len(t.nodes) == t.MaxNodes {
		return s, ErrSize
	}
	t.nodes = append(t.nodes, node{})
	if named {
		n, from := &t.nodes[len(t.nodes)-1], t.offset(s)+1
		var length int
		if s, length, n.escaped, err = skipName(s); err != nil {
			return s, err
		}
		n.name = span{from, from + int32(length)}
	}
	return t.index(s, depth)
}

// index completes the latest node from its value, which s starts with.
func (t *Tree) index(s string, depth int) (rest string, err error) {
	at := len(t.nodes) - 1
	switch {
	case s != "" && s[0] == '"':
		rest, err = skipString(s)
	case s != "" && (s[0] == '{' || s[0] == '[') && !t.Leaf(t.Name(at)):
		rest, err = skipMembers(s, depth, t)
	default:
		rest, err = skipValue(s, depth)
	}
	n := &t.nodes[at]
	n.raw, n.end = span{t.offset(s), t.offset(rest)}, int32(len(t.nodes))
	if err == nil {
		n.first = s[0]
	}
	return rest, err
}

func (t *Tree) offset(rest string) int32 { return int32(len(t.text) - len(rest)) }

// Raw returns a node's value as it is written.
func (t *Tree) Raw(at int) string {
	raw := t.nodes[at].raw
	return t.text[raw.from:raw.to]
}

// First returns the first byte of a node's value, which tells its type.
func (t *Tree) First(at int) byte { return t.nodes[at].first }

// Name returns a member's name, or "" for any other node.
func (t *Tree) Name(at int) string {
	n := &t.nodes[at]
	name := t.text[n.name.from:n.name.to]
	if n.escaped {
		return Unescape(name)
	}
	return name
}

// End returns the first later node that is not below the one given.
func (t *Tree) End(at int) int { return int(t.nodes[at].end) }

// Member returns the node of an object's member, or 0.
func (t *Tree) Member(at int, name string) int {
	nodes := t.nodes[:t.nodes[at].end]
	for i := at + 1; i < len(nodes); i = int(nodes[i].end) {
		if n := &nodes[i]; (int(n.name.to-n.name.from) == len(name) || n.escaped) && t.Name(i) == name {
			return i
		}
	}
	return 0
}
