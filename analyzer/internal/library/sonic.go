package library

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

// noNode is ast.ErrNotExist.
func noNode(m *interp.Machine) interp.Value {
	return m.Static("ast.ErrNotExist", func() interp.Value { return NewError("value not exists") })
}

// sonicNodeModels has sonic's search for one value, and the ways to read what it finds.
func sonicNodeModels() models {
	all := models{sonic + ".Get": sonicGet, sonic + ".GetFromString": sonicGet, sonic + ".GetWithOptions": sonicGet}
	isString := func(node gjson.Result) bool { return node.Type == gjson.String }
	isNumber := func(node gjson.Result) bool { return node.Type == gjson.Number }
	exists := onNode(func(_ *interp.Call, node gjson.Result) interp.Value { return node.Exists() })
	methods := models{
		"Exists": exists,
		"Valid":  exists,
		"Check":  onNode(checkNode),
		"Get":    onNode(memberOfNode),

		"Raw":         readNode(gjson.Result.Exists, func(node gjson.Result) string { return node.Raw }),
		"MarshalJSON": readNode(gjson.Result.Exists, func(node gjson.Result) []byte { return []byte(node.Raw) }),
		"String":      readNode(isString, jsonmodel.Text),
		"Int64":       readNode(isNumber, gjson.Result.Int),
		"Bool":        readNode(gjson.Result.IsBool, gjson.Result.Bool),
	}
	for name := range strings.FieldsSeq("Set SetAny SetByIndex SetAnyByIndex Unset UnsetByIndex Add AddAny Pop Move") {
		methods[name] = onNode(func(c *interp.Call, _ gjson.Result) interp.Value {
			c.Refuse("a change to a tree of sonic's")
			return nil
		})
	}
	all.addUnder("(*"+sonic+"/ast.Node).", methods)
	return all
}

// onNode models a method of a node that came from a search. A nil node is one that was not found.
func onNode(method func(*interp.Call, gjson.Result) interp.Value) interp.Model {
	return func(c *interp.Call) interp.Value {
		if interp.IsNil(c.Arg(0)) {
			return method(c, gjson.Result{})
		}
		if node, ok := (*hidden(c.Machine, c.Args[0], c.Receiver)).(gjson.Result); ok {
			c.Scan(len(node.Raw))
			return method(c, node)
		}
		return c.Unmodelled()
	}
}

// readNode models a method that gives a node's value. It leaves out the conversions from other kinds.
func readNode[T string | []byte | int64 | bool](fits func(gjson.Result) bool, read func(gjson.Result) T) interp.Model {
	return onNode(func(c *interp.Call, node gjson.Result) interp.Value {
		switch {
		case !node.Exists():
			return interp.Tuple{c.Zero(c.ResultType(0)), noNode(c.Machine)}
		case !fits(node):
			return c.Unmodelled()
		}
		c.Allocate(int64(len(node.Raw)))
		return interp.Tuple{read(node), interp.Iface{}}
	})
}

func checkNode(c *interp.Call, node gjson.Result) interp.Value {
	if node.Exists() {
		return interp.Iface{}
	}
	return noNode(c.Machine)
}

func memberOfNode(c *interp.Call, node gjson.Result) interp.Value {
	if member := node.Get(gjson.Escape(c.Text(c.Args[1]))); member.Exists() {
		return newHidden(c.Machine, c.Receiver, member)
	}
	if node.IsObject() {
		return (*interp.Value)(nil)
	}
	return newHidden(c.Machine, c.Receiver, gjson.Result{})
}

func sonicGet(c *interp.Call) interp.Value {
	node, err := jsonmodel.Parse(c.Machine, c.Text(c.Args[0]))
	if err != nil {
		return c.Unmodelled() // sonic stops reading where it finds the value
	}
	for _, step := range c.Arg(len(c.Args) - 1).(interp.Slice) {
		c.Scan(len(node.Raw))
		switch step := c.Plain(c.Plain(step).(interp.Iface).Value).(type) {
		case string:
			node = node.Get(gjson.Escape(step))
		case int64:
			node = node.Get(strconv.FormatInt(step, 10))
		}
	}
	return interp.Tuple{*newHidden(c.Machine, c.ResultType(0), node), checkNode(c, node)}
}
