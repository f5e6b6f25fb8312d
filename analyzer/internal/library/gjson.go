package library

import (
	"encoding/json"
	"go/types"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

const (
	gjsonPath   = "github.com/tidwall/gjson"
	gjsonResult = "(" + gjsonPath + ".Result)."
	sjsonPath   = "github.com/tidwall/sjson"
)

func gjsonModels() models {
	all := models{
		gjsonPath + ".Get":          gjsonQuery(gjson.Get),
		gjsonPath + ".GetBytes":     gjsonQuery(gjson.GetBytes),
		gjsonPath + ".GetMany":      gjsonQuery(gjson.GetMany),
		gjsonPath + ".GetManyBytes": gjsonQuery(gjson.GetManyBytes),
		gjsonPath + ".Parse":        gjsonQuery(gjson.Parse),
		gjsonPath + ".ParseBytes":   gjsonQuery(gjson.ParseBytes),
		gjsonResult + "Get":         gjsonQuery(gjson.Result.Get),
		gjsonResult + "ForEach":     gjsonForEach,
		gjsonResult + "Value":       gjsonValue,
	}
	all.addPure(gjson.Valid, gjson.ValidBytes, gjson.Escape, gjson.Type.String,
		gjson.Result.String, gjson.Result.Bool, gjson.Result.Int, gjson.Result.Uint, gjson.Result.Float,
		gjson.Result.Exists, gjson.Result.IsObject, gjson.Result.IsArray, gjson.Result.IsBool,
		gjson.Result.Array, gjson.Result.Map)
	return all
}

// gjsonQuery models a function of a document and some paths. What it finds in a guess is a guess.
func gjsonQuery(function any) interp.Model {
	model := pure(function)
	return func(c *interp.Call) interp.Value {
		origin := c.Name
		for _, arg := range c.Args[1:] {
			paths, several := c.Plain(arg).(interp.Slice)
			if !several {
				paths = interp.Slice{arg}
			}
			for _, path := range paths {
				chargeForPath(c.Machine, gjsonDocument(c), c.Text(path))
				origin += " " + c.Text(path)
			}
		}
		result := model(c)
		if source, ok := c.Args[0].(*interp.Guess); ok {
			origin = source.Origin[:min(len(source.Origin), 200)] + " " + origin
			return &interp.Guess{Type: c.ResultType(0), Origin: origin, Derived: source.Derived, Value: result}
		}
		return result
	}
}

func gjsonDocument(c *interp.Call) string {
	if result, ok := c.Arg(0).(interp.Struct); ok {
		return c.Text(result[interp.FieldIndex(c.Receiver, "Raw")])
	}
	return c.Text(c.Args[0])
}

// chargeForPath pays for the worst case, in which each modifier or list of paths multiplies the document.
func chargeForPath(m *interp.Machine, document, path string) {
	stages := strings.Count(path, "@") + strings.Count(path, "[") + strings.Count(path, "{")
	if stages > 0 {
		m.Allocate(int64(min(float64(len(document)+1)*math.Pow(float64(len(path)), float64(stages)), 1<<60)))
	}
}

func gjsonReceiver(c *interp.Call) gjson.Result {
	fields := c.Arg(0).(interp.Struct)
	field := func(name string) interp.Value { return c.Plain(fields[interp.FieldIndex(c.Receiver, name)]) }
	return gjson.Result{
		Type: gjson.Type(field("Type").(int64)), Raw: field("Raw").(string), Str: field("Str").(string),
		Num: field("Num").(float64), Index: int(field("Index").(int64)),
	}
}

func gjsonForEach(c *interp.Call) interp.Value {
	receiver := gjsonReceiver(c)
	c.Scan(len(receiver.Raw))
	receiver.ForEach(func(key, value gjson.Result) bool {
		convert := func(r gjson.Result) interp.Value { return fromHost(c.Machine, reflect.ValueOf(r), c.Receiver) }
		return c.Plain(c.Apply(c.Args[1], convert(key), convert(value))).(bool)
	})
	return nil
}

func gjsonValue(c *interp.Call) interp.Value {
	receiver := gjsonReceiver(c)
	c.Scan(len(receiver.Raw) * (1 + strings.Count(receiver.Raw, "[") + strings.Count(receiver.Raw, "{")))
	text, err := json.Marshal(receiver.Value())
	var v interp.Value = interp.Iface{}
	if err != nil || jsonmodel.Unmarshal(c.Machine, string(text), jsonmodel.Any, &v, jsonmodel.Options{}) != nil {
		return c.Unmodelled()
	}
	return v
}

func sjsonModels() models {
	all := models{}
	for _, suffix := range []string{"", "Bytes", "Options", "BytesOptions"} {
		all[sjsonPath+".Set"+suffix] = sjsonEdit(sjsonSet)
		all[sjsonPath+".SetRaw"+suffix] = sjsonEdit(func(c *interp.Call, document, path string) (string, error) {
			return sjson.SetRaw(document, path, c.Text(c.Args[2]))
		})
		all[sjsonPath+".Delete"+suffix] = sjsonEdit(func(_ *interp.Call, document, path string) (string, error) {
			return sjson.Delete(document, path)
		})
	}
	return all
}

// sjsonEdit models a function of a document, which is a string or bytes, and a path. Options change only its speed.
func sjsonEdit(edit func(c *interp.Call, document, path string) (string, error)) interp.Model {
	return func(c *interp.Call) interp.Value {
		document, path := c.Text(c.Args[0]), c.Text(c.Args[1])
		chargeForPath(c.Machine, document, path)
		for step := range strings.SplitSeq(path, ".") {
			// An index past the end of an array is reached by adding nulls.
			index, _ := strconv.ParseUint(step, 10, 40)
			c.Allocate(int64(index) * int64(len("null,")))
		}
		text, err := edit(c, document, path)
		c.Allocate(int64(len(text)))
		var result interp.Value = text
		if !gotype.IsBasic(c.ResultType(0), types.IsString) {
			result = []byte(text)
		}
		for _, arg := range c.Args {
			if guess, ok := arg.(*interp.Guess); ok && guess.Derived {
				result = &interp.Guess{Type: c.ResultType(0), Origin: guess.Origin, Derived: true, Value: result}
				break
			}
		}
		return interp.Tuple{result, jsonError(c, err)}
	}
}

func sjsonSet(c *interp.Call, document, path string) (string, error) {
	held := jsonmodel.Settled(c.Machine, c.Args[2], jsonmodel.Any).(interp.Iface)
	if held.Type != nil && interp.FullName(held.Type) == "" {
		switch v := jsonmodel.Settled(c.Machine, held.Value, held.Type).(type) {
		case string, []byte, float64:
			return sjson.Set(document, path, v)
		}
	}
	encoder := &jsonmodel.Encoder{Machine: c.Machine}
	raw, err := encoder.Marshal(c.Args[2], jsonmodel.Any)
	if err != nil {
		return "", err
	}
	if encoder.Unknown != "" {
		c.Refuse("%s", encoder.Unknown)
	}
	return sjson.SetRaw(document, path, raw)
}
