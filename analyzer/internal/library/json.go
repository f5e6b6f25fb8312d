package library

import (
	"bytes"
	"encoding/json"
	"errors"
	"go/types"
	"maps"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

func jsonModels() models {
	all := models{
		"encoding/json.Unmarshal": func(c *interp.Call) interp.Value {
			return jsonUnmarshal(c, c.Args[0], c.Args[1], jsonmodel.Options{})
		},
		"encoding/json.Marshal":       func(c *interp.Call) interp.Value { return jsonMarshal(c, c.Args[0], nil) },
		"encoding/json.MarshalIndent": jsonMarshalIndent,
		"encoding/json.Valid":         jsonValid,
		"encoding/json.Compact":       func(c *interp.Call) interp.Value { return jsonRewrite(c, json.Compact) },
		"encoding/json.Indent": func(c *interp.Call) interp.Value {
			return jsonRewrite(c, jsonIndenter(c.Machine, c.Text(c.Args[2]), c.Text(c.Args[3])))
		},

		"(encoding/json.RawMessage).MarshalJSON": func(c *interp.Call) interp.Value {
			if interp.IsNil(c.Arg(0)) {
				return interp.Tuple{[]byte("null"), interp.Iface{}}
			}
			return interp.Tuple{c.Args[0], interp.Iface{}}
		},
		"(*encoding/json.RawMessage).UnmarshalJSON": func(c *interp.Call) interp.Value {
			c.Allocate(int64(c.Len(c.Args[1])))
			c.Store(c.Args[0], append(c.Plain(c.Load(c.Args[0])).([]byte)[:0], c.Text(c.Args[1])...))
			return interp.Iface{}
		},
		"(encoding/json.Number).String": func(c *interp.Call) interp.Value { return c.Args[0] },
		"(encoding/json.Number).Int64": func(c *interp.Call) interp.Value {
			n, err := json.Number(c.Text(c.Args[0])).Int64()
			return c.Computed(interp.Tuple{n, jsonError(c, err)})
		},
		"(encoding/json.Number).Float64": func(c *interp.Call) interp.Value {
			n, err := json.Number(c.Text(c.Args[0])).Float64()
			return c.Computed(interp.Tuple{n, jsonError(c, err)})
		},
		"(encoding/json.Delim).String": func(c *interp.Call) interp.Value { return string(rune(c.Int(0))) },

		"(*encoding/json.SyntaxError).Error": func(c *interp.Call) interp.Value {
			return c.Fields(c.Args[0])[0]
		},
		"(*encoding/json.UnmarshalTypeError).Error": jsonTypeErrorText,
	}
	maps.Copy(all, jsonStreamModels())
	return all
}

// isUnknownJSON reports whether v is a guess whose default says nothing of what the real text would be.
func isUnknownJSON(m *interp.Machine, v interp.Value) bool {
	_, guessed := v.(*interp.Guess)
	return guessed && (jsonmodel.IsOpen(v) || !json.Valid([]byte(m.Text(v))))
}

func jsonValid(c *interp.Call) interp.Value {
	_, err := jsonmodel.Parse(c.Machine, c.Text(c.Args[0]))
	return c.Computed(err == nil)
}

func jsonUnmarshal(c *interp.Call, text, target interp.Value, options jsonmodel.Options) interp.Value {
	if isUnknownJSON(c.Machine, text) {
		return c.Unmodelled()
	}
	return jsonError(c, jsonInto(c.Machine, c.Text(text), target, options))
}

// jsonInto decodes text into the pointer that an interface holds.
func jsonInto(m *interp.Machine, text string, target interp.Value, options jsonmodel.Options) error {
	node, err := jsonmodel.Parse(m, text)
	if err != nil {
		return err
	}
	held := m.Plain(target).(interp.Iface)
	if held.Type == nil {
		return errors.New("json: Unmarshal(nil)")
	}
	if held.Type == interp.ObjectType {
		m.Refuse("JSON decoded into a value of unknown type")
	}
	pointer, ok := held.Type.Underlying().(*types.Pointer)
	switch {
	case !ok:
		return errors.New("json: Unmarshal(non-pointer " + types.TypeString(held.Type, (*types.Package).Name) + ")")
	case interp.IsNil(m.Plain(held.Value)):
		return errors.New("json: Unmarshal(nil " + types.TypeString(held.Type, (*types.Package).Name) + ")")
	}
	return jsonmodel.Store(m, node, pointer.Elem(), held.Value, options)
}

// A jsonRewriter is json.Compact, or json.Indent with its settings.
type jsonRewriter func(to *bytes.Buffer, from []byte) error

func jsonIndenter(m *interp.Machine, prefix, indent string) jsonRewriter {
	return func(to *bytes.Buffer, from []byte) error {
		opened := bytes.Count(from, []byte("[")) + bytes.Count(from, []byte("{"))
		lines := 2*opened + bytes.Count(from, []byte(","))
		m.Scan(lines * (len(prefix) + opened*len(indent))) // at worst
		err := json.Indent(to, from, prefix, indent)
		m.Allocate(int64(to.Len()))
		return err
	}
}

func jsonRewrite(c *interp.Call, rewrite jsonRewriter) interp.Value {
	var out bytes.Buffer
	if err := rewrite(&out, []byte(c.Text(c.Args[1]))); err != nil {
		return jsonError(c, err)
	}
	c.Invoke(c.Box(c.ArgType(0), c.Args[0]), "Write", out.Bytes())
	return interp.Iface{}
}

func jsonMarshalIndent(c *interp.Call) interp.Value {
	return jsonMarshal(c, c.Args[0], jsonIndenter(c.Machine, c.Text(c.Args[1]), c.Text(c.Args[2])))
}

func jsonMarshal(c *interp.Call, v interp.Value, rewrite jsonRewriter) interp.Tuple {
	return jsonResults(c, &jsonmodel.Encoder{Machine: c.Machine}, v, rewrite)
}

// jsonResults returns the bytes and the error of a function that encodes v. rewrite may be nil.
func jsonResults(c *interp.Call, e *jsonmodel.Encoder, v interp.Value, rewrite jsonRewriter) interp.Tuple {
	text, err := e.Marshal(v, jsonmodel.Any)
	data := []byte(text)
	if err == nil && rewrite != nil {
		var out bytes.Buffer
		err = rewrite(&out, data)
		data = out.Bytes()
	}
	switch {
	case err != nil:
		return interp.Tuple{[]byte(nil), jsonError(c, err)}
	case e.Unknown != "":
		return interp.Tuple{&interp.Guess{Origin: e.Unknown, Derived: true, Value: data}, interp.Iface{}}
	}
	return interp.Tuple{data, interp.Iface{}}
}

// jsonError returns err as the interpreted code sees it.
func jsonError(c *interp.Call, err error) interp.Iface {
	switch err := err.(type) { //nolint:errorlint // each layer is converted on its own
	case nil:
		return interp.Iface{}
	case jsonmodel.Raised:
		return err.Value
	case *jsonmodel.MarshalerError:
		inner := jsonError(c, err.Err)
		return (&interp.Object{Name: "json.MarshalerError", Methods: map[string]interp.Model{
			"Error":  func(c *interp.Call) interp.Value { return err.Prefix + c.Text(c.Invoke(inner, "Error")) },
			"Unwrap": func(*interp.Call) interp.Value { return inner },
		}}).Iface()
	case *json.SyntaxError:
		return jsonTypedError(c, err, "SyntaxError", interp.Struct{err.Error(), err.Offset})
	case *jsonmodel.TypeError:
		name := &interp.Object{Name: "reflect.Type", Methods: map[string]interp.Model{
			"String": func(*interp.Call) interp.Value { return err.Type },
		}}
		offset := &interp.Guess{Type: types.Typ[types.Int64], Origin: "the offset of a JSON error", Derived: true}
		fields := interp.Struct{err.Value, name.Iface(), offset, err.Struct, err.Field}
		return jsonTypedError(c, err, "UnmarshalTypeError", fields)
	}
	return errorFromHost(c.Machine, err)
}

// jsonTypedError gives err the type that encoding/json declares, so that errors.As finds it.
func jsonTypedError(c *interp.Call, err error, name string, fields interp.Struct) interp.Iface {
	if c.Func == nil || !strings.HasPrefix(c.Func.Pkg().Path(), "encoding/json") {
		return NewError(err.Error())
	}
	declared := c.Func.Pkg().Scope().Lookup(name)
	if declared == nil {
		return NewError(err.Error())
	}
	return interp.Iface{Type: types.NewPointer(declared.Type()), Value: interp.New(fields)}
}

func jsonTypeErrorText(c *interp.Call) interp.Value {
	fields := c.Fields(c.Args[0])
	return (&jsonmodel.TypeError{
		Value: c.Text(fields[0]), Type: c.Text(c.Invoke(fields[1], "String")),
		Struct: c.Text(fields[3]), Field: c.Text(fields[4]),
	}).Error()
}
