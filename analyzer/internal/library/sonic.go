package library

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

// A sonicNode is an ast.Node, as a path into a document, so that a change to it shows in its parents.
type sonicNode struct {
	document *string // an object whose one member is the root
	path     string
}

func newSonicNode(text string) sonicNode { return sonicNode{new(`{"root":` + text + "}"), "root"} }

func (n sonicNode) value() gjson.Result {
	if n.document == nil {
		return gjson.Result{}
	}
	return gjson.Get(*n.document, n.path)
}

// child follows a key or an index.
func (n sonicNode) child(step interp.Value) sonicNode {
	if index, ok := step.(int64); ok {
		step = strconv.FormatInt(index, 10)
	}
	return sonicNode{n.document, n.path + "." + gjson.Escape(step.(string))}
}

func (n sonicNode) follow(m *interp.Machine, path interp.Value) sonicNode {
	for _, step := range m.Plain(path).(interp.Slice) {
		n = n.child(m.Plain(m.Plain(step).(interp.Iface).Value))
	}
	return n
}

// noNode is ast.ErrNotExist.
func noNode(m *interp.Machine) interp.Value {
	return m.Static("ast.ErrNotExist", func() interp.Value { return NewError("value not exists") })
}

// sonicNodeModels has sonic's search for a value, and the usual ways to read and change what it finds.
func sonicNodeModels() models {
	all := models{sonic + ".Get": sonicGet, sonic + ".GetFromString": sonicGet, sonic + ".GetWithOptions": sonicGet}
	all.addUnder(sonic+"/ast.", models{"NewString": nodeOfValue, "NewBool": nodeOfValue, "NewAny": nodeOfValue})
	isString := func(v gjson.Result) bool { return v.Type == gjson.String }
	isNumber := func(v gjson.Result) bool { return v.Type == gjson.Number }
	exists := onNode(func(_ *interp.Call, n sonicNode) interp.Value { return n.value().Exists() })
	child := onNode(func(c *interp.Call, n sonicNode) interp.Value { return nodePointer(c, n.child(c.Arg(1))) })
	methods := models{
		"Exists": exists, "Valid": exists, "Check": onNode(checkNode), "TypeSafe": onNode(kindOfNode),
		"Get": child, "Index": child, "ForEach": onNode(visitChildren),
		"Set": onNode(setMember), "SetAny": onNode(setMember), "Unset": onNode(unsetMember),
		"GetByPath": onNode(func(c *interp.Call, n sonicNode) interp.Value {
			return nodePointer(c, n.follow(c.Machine, c.Args[1]))
		}),

		"Raw":         readNode(gjson.Result.Exists, func(v gjson.Result) string { return v.Raw }),
		"MarshalJSON": readNode(gjson.Result.Exists, func(v gjson.Result) []byte { return []byte(v.Raw) }),
		"String":      readNode(isString, jsonmodel.Text),
		"Int64":       readNode(isNumber, gjson.Result.Int),
		"Bool":        readNode(gjson.Result.IsBool, gjson.Result.Bool),
	}
	for name := range strings.FieldsSeq("SetByIndex SetAnyByIndex UnsetByIndex Add AddAny Pop Move") {
		methods[name] = onNode(refuseNode)
	}
	all.addUnder("(*"+sonic+"/ast.Node).", methods)
	return all
}

func refuseNode(c *interp.Call, _ sonicNode) interp.Value {
	c.Refuse("this use of %s", c.Name)
	return nil
}

// onNode models a method of a node that a model made. A nil node is one that was not found.
func onNode(method func(*interp.Call, sonicNode) interp.Value) interp.Model {
	return func(c *interp.Call) interp.Value {
		if interp.IsNil(c.Arg(0)) {
			return method(c, sonicNode{})
		}
		n, ok := (*hidden(c.Machine, c.Args[0], c.Receiver)).(sonicNode)
		if !ok {
			return c.Unmodelled()
		}
		c.Scan(4 * len(*n.document))
		return method(c, n)
	}
}

// readNode models a method that gives a node's value. It leaves out the conversions from other kinds.
func readNode[T string | []byte | int64 | bool](fits func(gjson.Result) bool, read func(gjson.Result) T) interp.Model {
	return onNode(func(c *interp.Call, n sonicNode) interp.Value {
		v := n.value()
		switch {
		case !v.Exists():
			return interp.Tuple{c.Zero(c.ResultType(0)), noNode(c.Machine)}
		case !fits(v):
			return c.Unmodelled()
		}
		c.Allocate(int64(len(v.Raw)))
		return interp.Tuple{read(v), interp.Iface{}}
	})
}

func checkNode(c *interp.Call, n sonicNode) interp.Value {
	if n.value().Exists() {
		return interp.Iface{}
	}
	return noNode(c.Machine)
}

// nodeKinds gives ast.V_NULL and the like by a value's first byte.
var nodeKinds = map[byte]int64{'n': 2, 't': 3, 'f': 4, '[': 5, '{': 6, '"': 7}

func kindOfNode(c *interp.Call, n sonicNode) interp.Value {
	const number = 33
	switch v := n.value(); {
	case !v.Exists():
		return refuseNode(c, n)
	case v.Type == gjson.Number:
		return int64(number)
	default:
		return nodeKinds[v.Raw[0]]
	}
}

func nodePointer(c *interp.Call, n sonicNode) interp.Value {
	if !n.value().Exists() {
		return (*interp.Value)(nil)
	}
	return newHidden(c.Machine, c.Receiver, n)
}

func sonicGet(c *interp.Call) interp.Value {
	root, err := jsonmodel.Parse(c.Machine, c.Text(c.Args[0]))
	if err != nil {
		return c.Unmodelled() // sonic stops reading where it finds the value
	}
	c.Allocate(int64(len(root.Raw)))
	n := newSonicNode(root.Raw).follow(c.Machine, c.Args[len(c.Args)-1])
	return interp.Tuple{*newHidden(c.Machine, c.ResultType(0), n), checkNode(c, n)}
}

// encodedArg returns the JSON of an argument, which may be a node.
func encodedArg(c *interp.Call, i int) string {
	t := c.ArgType(i)
	if interp.FullName(t) == sonic+"/ast.Node" {
		if n, ok := (*hidden(c.Machine, new(c.Args[i]), t)).(sonicNode); ok && n.value().Exists() {
			return n.value().Raw
		}
		refuseNode(c, sonicNode{})
	}
	encoder := &jsonmodel.Encoder{Machine: c.Machine, KeepHTML: true}
	text, err := encoder.Marshal(c.Args[i], t)
	if err != nil || encoder.Unknown != "" {
		refuseNode(c, sonicNode{})
	}
	return text
}

func nodeOfValue(c *interp.Call) interp.Value {
	return *newHidden(c.Machine, c.ResultType(0), newSonicNode(encodedArg(c, 0)))
}

// editMember changes a member of an object, and returns whether it was there.
func editMember(c *interp.Call, n sonicNode, edit func(document, path string) (string, error)) interp.Value {
	if !n.value().IsObject() {
		return refuseNode(c, n)
	}
	member := n.child(c.Arg(1))
	existed := member.value().Exists()
	edited, err := edit(*n.document, member.path)
	if err != nil {
		return refuseNode(c, n)
	}
	c.Allocate(int64(len(edited)))
	*n.document = edited
	return interp.Tuple{existed, interp.Iface{}}
}

func setMember(c *interp.Call, n sonicNode) interp.Value {
	return editMember(c, n, func(document, path string) (string, error) {
		return sjson.SetRaw(document, path, encodedArg(c, 2))
	})
}

func unsetMember(c *interp.Call, n sonicNode) interp.Value { return editMember(c, n, sjson.Delete) }

func visitChildren(c *interp.Call, n sonicNode) interp.Value {
	if !n.value().Exists() {
		return noNode(c.Machine)
	}
	if n.value().Type != gjson.JSON {
		holds(c.Machine, c.Args[1], interp.Struct{int64(-1), (*interp.Value)(nil)}, c.Args[0])
		return interp.Iface{}
	}
	var index int64
	n.value().ForEach(func(key, _ gjson.Result) bool {
		c.Scan(len(*n.document))
		sequence, child := interp.Struct{index, (*interp.Value)(nil)}, n.child(index)
		if index++; key.Type == gjson.String {
			sequence[1], child = interp.New(key.Str), n.child(key.Str)
		}
		return holds(c.Machine, c.Args[1], sequence, nodePointer(c, child))
	})
	return interp.Iface{}
}
