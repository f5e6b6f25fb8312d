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
)

func jsonTwinModels(standard models) models {
	all := models{}
	for name, model := range standard {
		all[strings.Replace(name, "encoding/json", goccy, 1)] = model
	}
	for name, model := range jsonAPI(0, true) {
		all[sonic+"."+name] = model
	}
	for name, model := range jsonAPI(0, false) {
		all[jsoniter+"."+name] = model
	}
	for _, name := range []string{"NewDecoder", "NewEncoder", "Decoder).Decode", "Decoder).More", "Encoder).Encode"} {
		prefix := ""
		if strings.Contains(name, ")") {
			prefix = "(*"
		}
		all[prefix+jsoniter+"."+name] = standard[prefix+"encoding/json."+name]
	}
	return all
}

// jsonAPI returns the functions that sonic and jsoniter also have as methods. first is 1 for those.
func jsonAPI(first int, keepHTML bool) models {
	unmarshal := func(c *interp.Call) interp.Value { return jsonUnmarshal(c, c.Args[first], c.Args[first+1]) }
	marshal := func(c *interp.Call, rewrite jsonRewriter) interp.Tuple {
		return jsonResults(c, &jsonmodel.Encoder{Machine: c.Machine, KeepHTML: keepHTML}, c.Args[first], rewrite)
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
	var keepHTML bool
	switch v.Pkg().Path() + "." + v.Name() {
	case sonic + ".ConfigDefault", sonic + ".ConfigFastest", jsoniter + ".ConfigFastest":
		keepHTML = true
	case sonic + ".ConfigStd", jsoniter + ".ConfigDefault", jsoniter + ".ConfigCompatibleWithStandardLibrary":
	default:
		return nil
	}
	methods := jsonAPI(1, keepHTML)
	methods["NewDecoder"] = func(c *interp.Call) interp.Value {
		return jsonStream(c, newJSONDecoder(c.Machine, c.Args[1]))
	}
	methods["NewEncoder"] = func(c *interp.Call) interp.Value {
		return jsonStream(c, &jsonEncoder{writer: c.Args[1], keepHTML: keepHTML})
	}
	return (&interp.Object{Name: v.Name(), Methods: methods}).Iface()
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
