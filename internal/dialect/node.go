package dialect

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Node is a JSON value. A nil Node is one that is absent.
type Node struct {
	Kind  NodeKind
	Text  string   // of a string, number or boolean
	Keys  []string // of an object
	Items []*Node  // of an object or a list
}

// A NodeKind is a JSON type.
type NodeKind int

// The kinds of node.
const (
	Null NodeKind = iota
	Bool
	Number
	String
	List
	Object
)

// Parse returns the value in text, or nil if it is not JSON. Members are sorted.
func Parse(text string) *Node {
	var value any
	if json.Unmarshal([]byte(text), &value) != nil {
		return nil
	}
	return newNode(value)
}

func newNode(value any) *Node {
	n := new(Node)
	switch value := value.(type) {
	case bool:
		n.Kind, n.Text = Bool, strconv.FormatBool(value)
	case float64:
		n.Kind, n.Text = Number, strconv.FormatFloat(value, 'f', -1, 64)
	case string:
		n.Kind, n.Text = String, value
	case []any:
		n.Kind = List
		for _, item := range value {
			n.Items = append(n.Items, newNode(item))
		}
	case map[string]any:
		n.Kind, n.Keys = Object, slices.Sorted(maps.Keys(value))
		for _, key := range n.Keys {
			n.Items = append(n.Items, newNode(value[key]))
		}
	}
	return n
}

// Is reports whether n is present and of a kind.
func (n *Node) Is(kind NodeKind) bool { return n != nil && n.Kind == kind }

// IsSet reports whether n is present and not null.
func (n *Node) IsSet() bool { return n != nil && n.Kind != Null }

// Get follows a path of members, such as "delta.type".
func (n *Node) Get(path string) *Node {
	for key := range strings.SplitSeq(path, ".") {
		if n == nil {
			return nil
		}
		i := slices.Index(n.Keys, key)
		if i < 0 {
			return nil
		}
		n = n.Items[i]
	}
	return n
}

// All follows a path in which * stands for every item of a list. The empty path gives n.
func (n *Node) All(path string) (found []*Node) {
	key, rest, _ := strings.Cut(path, ".")
	switch {
	case !n.IsSet():
	case path == "":
		return []*Node{n}
	case key != "*":
		return n.Get(key).All(rest)
	case n.Kind == List:
		for _, item := range n.Items {
			found = append(found, item.All(rest)...)
		}
	}
	return found
}

// String returns the text of a string, number or boolean, and "" for anything else.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// JSON returns n as compact JSON.
func (n *Node) JSON() string {
	if !n.IsSet() {
		return "null"
	}
	items := make([]string, len(n.Items))
	for i, item := range n.Items {
		if items[i] = item.JSON(); n.Kind == Object {
			items[i] = quote(n.Keys[i]) + ":" + items[i]
		}
	}
	switch n.Kind {
	case String:
		return quote(n.Text)
	case List:
		return list(items...)
	case Object:
		return "{" + strings.Join(items, ",") + "}"
	}
	return n.Text
}
