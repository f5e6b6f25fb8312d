package library

import (
	"go/types"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

// These replace encoding/json, and differ in little but speed, the order of keys and the text of errors.
const (
	sonic    = "github.com/bytedance/sonic"
	jsoniter = "github.com/json-iterator/go"
	goccy    = "github.com/goccy/go-json"
	easyjson = "github.com/mailru/easyjson"
)

func jsonTwinModels(standard models) models {
	all := models{"(" + sonic + ".Config).Froze": freezeConfig, "(" + jsoniter + ".Config).Froze": freezeConfig}
	for name, model := range standard {
		all[strings.Replace(name, "encoding/json", goccy, 1)] = model
	}
	for name, model := range jsonAPI(0, jsonSettings{keepHTML: true}) {
		all[sonic+"."+name] = model
	}
	for name, model := range jsonAPI(0, jsonSettings{}) {
		all[jsoniter+"."+name] = model
	}
	exact := jsonAPI(0, jsonSettings{Options: jsonmodel.Options{ExactNames: true}})
	all[easyjson+".Unmarshal"], all[easyjson+".Marshal"] = exact["Unmarshal"], exact["Marshal"]
	for _, name := range []string{"NewDecoder", "NewEncoder", "Decoder).Decode", "Decoder).More", "Encoder).Encode"} {
		prefix := ""
		if strings.Contains(name, ")") {
			prefix = "(*"
		}
		all[prefix+jsoniter+"."+name] = standard[prefix+"encoding/json."+name]
	}
	return all
}

type jsonSettings struct {
	jsonmodel.Options
	keepHTML bool
}

// jsonAPI returns the functions that sonic and jsoniter also have as methods. first is 1 for those.
func jsonAPI(first int, settings jsonSettings) models {
	unmarshal := func(c *interp.Call) interp.Value {
		return jsonUnmarshal(c, c.Args[first], c.Args[first+1], settings.Options)
	}
	marshal := func(c *interp.Call, rewrite jsonRewriter) interp.Tuple {
		return jsonResults(c, &jsonmodel.Encoder{Machine: c.Machine, KeepHTML: settings.keepHTML}, c.Args[first],
			rewrite)
	}
	toString := func(c *interp.Call) interp.Value {
		results := marshal(c, nil)
		results[0] = c.Convert(results[0], types.NewSlice(types.Typ[types.Byte]), types.Typ[types.String])
		return results
	}
	valid := func(c *interp.Call) interp.Value {
		_, err := jsonmodel.Parse(c.Machine, c.Text(c.Args[first]))
		return c.Computed(err == nil)
	}
	return models{
		"Unmarshal": unmarshal, "UnmarshalString": unmarshal, "UnmarshalFromString": unmarshal,
		"MarshalString": toString, "MarshalToString": toString,
		"Valid": valid, "ValidString": valid,
		"Marshal": func(c *interp.Call) interp.Value { return marshal(c, nil) },
		"MarshalIndent": func(c *interp.Call) interp.Value {
			return marshal(c, jsonIndenter(c.Machine, c.Text(c.Args[first+1]), c.Text(c.Args[first+2])))
		},
	}
}

// jsonConfig returns the value of a variable such as sonic.ConfigDefault, or nil.
func jsonConfig(v *types.Var) interp.Value {
	switch v.Pkg().Path() + "." + v.Name() {
	case sonic + ".ConfigDefault", sonic + ".ConfigFastest", jsoniter + ".ConfigFastest":
		return configuredAPI(jsonSettings{keepHTML: true})
	case sonic + ".ConfigStd", jsoniter + ".ConfigDefault", jsoniter + ".ConfigCompatibleWithStandardLibrary":
		return configuredAPI(jsonSettings{})
	}
	return nil
}

func freezeConfig(c *interp.Call) interp.Value {
	settings := jsonSettings{keepHTML: true}
	declared := c.Receiver.Underlying().(*types.Struct)
	for i, v := range c.Arg(0).(interp.Struct) {
		if jsonmodel.IsZero(c.Machine, v, declared.Field(i).Type()) {
			continue
		}
		switch name := declared.Field(i).Name(); name {
		case "EscapeHTML":
			settings.keepHTML = false
		case "CaseSensitive":
			settings.ExactNames = true
		case "DisallowUnknownFields":
			settings.Strict = true
		case "SortMapKeys", "CompactMarshaler", "CopyString", "ValidateString", "ValidateJsonRawMessage":
		default:
			c.Refuse("the setting %s of %s", name, c.Func.Pkg().Path())
		}
	}
	return configuredAPI(settings)
}

func configuredAPI(settings jsonSettings) interp.Iface {
	methods := jsonAPI(1, settings)
	methods["NewDecoder"] = func(c *interp.Call) interp.Value {
		decoder := newJSONDecoder(c.Machine, c.Args[1])
		decoder.options = settings.Options
		return jsonStream(c, decoder)
	}
	methods["NewEncoder"] = func(c *interp.Call) interp.Value {
		return jsonStream(c, &jsonEncoder{writer: c.Args[1], keepHTML: settings.keepHTML})
	}
	return newObject("json.API", nil, methods)
}

// jsonStream returns a decoder or encoder, which is a struct in jsoniter and an interface in sonic.
func jsonStream(c *interp.Call, state interp.Value) interp.Value {
	if !types.IsInterface(c.ResultType(0)) {
		return newHidden(c.Machine, c.ResultType(0), state)
	}
	return (&interp.Object{Name: c.Name, State: state, Methods: models{
		"Decode": jsonDecode, "More": jsonMore, "Encode": jsonEncode,
	}}).Iface()
}
