package sdks

import (
	"encoding/json"
	"errors"
	"go/types"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

func ollamaModel(f function) model {
	if f.key == "ToolCallFunctionArguments.String" && is[*types.Map](f.owner) {
		// Before the arguments kept their order.
		return func(c call) interp.Value {
			text, _ := (&jsonmodel.Encoder{Machine: c.Machine}).Marshal(c.Args[0], c.Receiver)
			return text
		}
	}
	return ollama[f.key]
}

// argumentsOf returns the receiver's entries, or nil if it has none.
func argumentsOf(c call) *interp.Map {
	if interp.IsNil(c.Arg(0)) {
		return nil
	}
	cell, _ := (*c.arg(0).at("om").cell).(*interp.Value)
	if cell == nil {
		return nil
	}
	entries, _ := (*cell).(*interp.Map)
	return entries
}

func resetArguments(arguments ref) *interp.Map {
	entries := new(interp.Map)
	*arguments.at("om").cell = interp.New(entries)
	return entries
}

var ollama = table{
	"Message.UnmarshalJSON": func(c call) interp.Value {
		err := unmarshalAnew(c)
		c.arg(0).at("Role").set(strings.ToLower(c.arg(0).at("Role").text()))
		return err
	},
	"NewToolCallFunctionArguments": func(c call) interp.Value {
		arguments := c.result()
		resetArguments(arguments)
		return arguments.get()
	},
	"ToolCallFunctionArguments.Len": func(c call) interp.Value { return int64(argumentsOf(c).Len()) },
	"ToolCallFunctionArguments.Get": func(c call) interp.Value {
		if value, ok := c.Lookup(argumentsOf(c), c.Args[1]); ok {
			return interp.Tuple{value, true}
		}
		return interp.Tuple{interp.Iface{}, false}
	},
	"ToolCallFunctionArguments.Set": func(c call) interp.Value {
		if interp.IsNil(c.Arg(0)) {
			return nil
		}
		if argumentsOf(c) == nil {
			resetArguments(c.arg(0))
		}
		c.Update(argumentsOf(c), c.Args[1], c.Args[2])
		return nil
	},
	"ToolCallFunctionArguments.ToMap": func(c call) interp.Value {
		if argumentsOf(c) == nil {
			return (*interp.Map)(nil)
		}
		plain := new(interp.Map)
		for key, value := range argumentsOf(c).All() {
			c.Update(plain, key, value)
		}
		return plain
	},
	"ToolCallFunctionArguments.All": func(c call) interp.Value {
		return &interp.Func{Name: c.Name, Model: func(loop *interp.Call) interp.Value {
			for key, value := range argumentsOf(c).All() {
				if !c.Plain(c.Apply(loop.Args[0], key, value)).(bool) {
					break
				}
			}
			return nil
		}}
	},
	"ToolCallFunctionArguments.String": func(c call) interp.Value {
		return c.Text(marshalArguments(c).(interp.Tuple)[0])
	},
	"ToolCallFunctionArguments.MarshalJSON":   marshalArguments,
	"ToolCallFunctionArguments.UnmarshalJSON": unmarshalArguments,
}

func marshalArguments(c call) interp.Value {
	var members []string
	for key, value := range argumentsOf(c).All() {
		name, _ := json.Marshal(c.Text(key))
		text, err := (&jsonmodel.Encoder{Machine: c.Machine}).Marshal(value, jsonmodel.Any)
		if err != nil {
			return interp.Tuple{[]byte(nil), c.fail(err)}
		}
		members = append(members, string(name)+":"+text)
	}
	return marshalled("{" + strings.Join(members, ",") + "}")
}

func unmarshalArguments(c call) interp.Value {
	entries := resetArguments(c.arg(0))
	node, err := jsonmodel.Parse(c.Machine, c.Text(c.Args[1]))
	switch {
	case err != nil, node.Type == gjson.Null:
		return c.fail(err)
	case !node.IsObject():
		return c.fail(errors.New("the arguments are not an object"))
	}
	return c.fail(jsonmodel.Each(c.Machine, node, func(key, member gjson.Result) error {
		value := fresh(c.Machine, jsonmodel.Any)
		err := value.decode(member.Raw)
		c.Update(entries, jsonmodel.Text(key), value.get())
		return err
	}))
}
