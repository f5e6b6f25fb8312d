package library

import (
	"encoding/json"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

// A jsonDecoder lets the real decoder cut values and tokens from a reader in the machine.
type jsonDecoder struct {
	*json.Decoder
	options jsonmodel.Options
}

type jsonEncoder struct {
	writer         interp.Value
	keepHTML       bool
	prefix, indent string
}

func jsonStreamModels() models {
	return models{
		"encoding/json.NewDecoder": func(c *interp.Call) interp.Value {
			return newHidden(c.Machine, c.ResultType(0), newJSONDecoder(c.Machine, c.Args[0]))
		},
		"(*encoding/json.Decoder).Decode": jsonDecode,
		"(*encoding/json.Decoder).Token":  jsonToken,
		"(*encoding/json.Decoder).More":   jsonMore,
		"(*encoding/json.Decoder).InputOffset": func(c *interp.Call) interp.Value {
			return jsonDecoderOf(c).InputOffset()
		},
		"(*encoding/json.Decoder).UseNumber": func(c *interp.Call) interp.Value {
			d := jsonDecoderOf(c)
			d.UseNumber()
			d.options.Number = c.Func.Pkg().Scope().Lookup("Number").Type()
			return nil
		},
		"(*encoding/json.Decoder).DisallowUnknownFields": func(c *interp.Call) interp.Value {
			jsonDecoderOf(c).options.Strict = true
			return nil
		},

		"encoding/json.NewEncoder": func(c *interp.Call) interp.Value {
			return newHidden(c.Machine, c.ResultType(0), &jsonEncoder{writer: c.Args[0]})
		},
		"(*encoding/json.Encoder).Encode": jsonEncode,
		"(*encoding/json.Encoder).SetEscapeHTML": func(c *interp.Call) interp.Value {
			jsonEncoderOf(c).keepHTML = !c.Arg(1).(bool)
			return nil
		},
		"(*encoding/json.Encoder).SetIndent": func(c *interp.Call) interp.Value {
			e := jsonEncoderOf(c)
			e.prefix, e.indent = c.Text(c.Args[1]), c.Text(c.Args[2])
			return nil
		},
	}
}

func newJSONDecoder(m *interp.Machine, reader interp.Value) *jsonDecoder {
	return &jsonDecoder{Decoder: json.NewDecoder(forSDKs{}.Reader(m, reader))}
}

func jsonStateOf[T any](c *interp.Call) *T {
	if object, ok := c.Args[0].(*interp.Object); ok {
		return object.State.(*T)
	}
	return stateOf[T](c)
}

// jsonDecoderOf returns the receiver. One that no model made reads from the World.
func jsonDecoderOf(c *interp.Call) *jsonDecoder {
	d := jsonStateOf[jsonDecoder](c)
	if d.Decoder == nil {
		*d = *newJSONDecoder(c.Machine, interp.Foreign("reader"))
	}
	return d
}

func jsonEncoderOf(c *interp.Call) *jsonEncoder {
	e := jsonStateOf[jsonEncoder](c)
	if e.writer == nil {
		e.writer = interp.Foreign("writer")
	}
	return e
}

func jsonMore(c *interp.Call) interp.Value { return jsonDecoderOf(c).More() }

func jsonDecode(c *interp.Call) interp.Value {
	d := jsonDecoderOf(c)
	var raw json.RawMessage
	if err := d.Decode(&raw); err != nil {
		return jsonError(c, err)
	}
	return jsonError(c, jsonInto(c.Machine, string(raw), c.Args[1], d.options))
}

func jsonToken(c *interp.Call) interp.Value {
	d := jsonDecoderOf(c)
	token, err := d.Token()
	var held interp.Iface
	switch token := token.(type) {
	case json.Delim:
		held = interp.Iface{Type: c.Func.Pkg().Scope().Lookup("Delim").Type(), Value: int64(token)}
	case json.Number:
		held = interp.Iface{Type: d.options.Number, Value: string(token)}
	case string:
		held = interp.Iface{Type: types.Typ[types.String], Value: token}
	case float64:
		held = interp.Iface{Type: types.Typ[types.Float64], Value: token}
	case bool:
		held = interp.Iface{Type: types.Typ[types.Bool], Value: token}
	}
	return interp.Tuple{held, jsonError(c, err)}
}

func jsonEncode(c *interp.Call) interp.Value {
	e := jsonEncoderOf(c)
	var rewrite jsonRewriter
	if e.prefix != "" || e.indent != "" {
		rewrite = jsonIndenter(c.Machine, e.prefix, e.indent)
	}
	encoder := &jsonmodel.Encoder{Machine: c.Machine, KeepHTML: e.keepHTML}
	results := jsonResults(c, encoder, c.Args[1], rewrite)
	if !interp.IsNil(results[1]) {
		return results[1]
	}
	if encoder.Unknown != "" {
		c.Refuse("%s", encoder.Unknown)
	}
	return c.Invoke(e.writer, "Write", append(results[0].([]byte), '\n')).(interp.Tuple)[1]
}
