package library

import (
	"errors"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

var errNoNode = errors.New("value not exists")

// sonicNodeModels has sonic's search for one value, and the ways to read what it finds.
func sonicNodeModels() models {
	all := models{sonic + ".Get": sonicGet, sonic + ".GetFromString": sonicGet}
	all.addUnder("(*"+sonic+"/ast.Node).", models{
		"Exists": ifFound(func(_ *interp.Call, node gjson.Result) interp.Value { return node.Exists() }),
		"Raw": ifFound(func(c *interp.Call, node gjson.Result) interp.Value {
			if !node.Exists() {
				return c.Unmodelled()
			}
			return interp.Tuple{node.Raw, interp.Iface{}}
		}),
		"String": ifFound(func(c *interp.Call, node gjson.Result) interp.Value {
			if node.Type != gjson.String {
				return c.Unmodelled()
			}
			return interp.Tuple{jsonmodel.Text(node), interp.Iface{}}
		}),
	})
	return all
}

// ifFound models a method of a node that came from a search.
func ifFound(method func(*interp.Call, gjson.Result) interp.Value) interp.Model {
	return func(c *interp.Call) interp.Value {
		if node, ok := (*hidden(c.Machine, c.Args[0], c.Receiver)).(gjson.Result); ok {
			return method(c, node)
		}
		return c.Unmodelled()
	}
}

func sonicGet(c *interp.Call) interp.Value {
	node, err := jsonmodel.Parse(c.Machine, c.Text(c.Args[0]))
	if err != nil {
		return c.Unmodelled() // sonic stops reading where it finds the value
	}
	for _, step := range c.Arg(1).(interp.Slice) {
		c.Scan(len(node.Raw))
		switch step := c.Plain(c.Plain(step).(interp.Iface).Value).(type) {
		case string:
			node = node.Get(gjson.Escape(step))
		case int64:
			node = node.Get(strconv.FormatInt(step, 10))
		}
	}
	if !node.Exists() {
		err = errNoNode
	}
	return interp.Tuple{*newHidden(c.Machine, c.ResultType(0), node), errorFromHost(c.Machine, err)}
}
