package sdks

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

var errNoVariant = errors.New("apijson: was not able to coerce type as union")

// The states of a param.Opt.
const (
	optOmitted int64 = iota
	optNull
	optIncluded
)

func setOpt(opt ref, v interp.Value) {
	opt.at("Value").set(v)
	opt.at("status").set(optIncluded)
}

func isSet(opt ref) bool { return opt.at("status").number() != optNull && !opt.isZero() }

func newOpt(c call) interp.Value {
	opt := c.result()
	setOpt(opt, c.Args[0])
	return opt.get()
}

func optIsSet(c call) interp.Value { return c.Computed(isSet(c.arg(0))) }

// A request's struct embeds one interface, which holds either JSON to send in its place or more members.
var (
	rawJSON     = ownType("encoding/json", "RawMessage", types.NewSlice(types.Typ[types.Byte]))
	extraFields = ownType("param", "metadataExtraFields", jsonmodel.Object)
)

// ownType stands for a type that the code's packages may not have loaded. The machine compares types by name.
func ownType(path, name string, underlying types.Type) types.Type {
	pkg := types.NewPackage(path, path[strings.LastIndex(path, "/")+1:])
	return types.NewNamed(types.NewTypeName(0, pkg, name, nil), underlying, nil)
}

func overrides(param ref) (override, extras interp.Iface) {
	held := param.at("any").settled().(interp.Iface)
	if held.Type == extraFields {
		return interp.Iface{}, held
	}
	return held, interp.Iface{}
}

func override(param ref, text string) interp.Value {
	param.at("any").set(interp.Iface{Type: rawJSON, Value: []byte(text)})
	return param.get()
}

var params = table{
	"NewOpt":        newOpt,
	"Opt.Valid":     optIsSet,
	"Opt.IsPresent": optIsSet,
	"Opt.Or": func(c call) interp.Value {
		if isSet(c.arg(0)) {
			return c.arg(0).at("Value").get()
		}
		return c.Args[1]
	},
	"Opt.String": func(c call) interp.Value {
		if opt := c.arg(0); opt.at("Value").t == types.Typ[types.String] && opt.at("status").number() != optNull {
			return opt.at("Value").get()
		}
		return c.Unmodelled()
	},
	"Opt.MarshalJSON": func(c call) interp.Value {
		if !isSet(c.arg(0)) {
			return marshalled("null")
		}
		return c.marshal(c.arg(0).at("Value"), false)
	},
	"Opt.UnmarshalJSON": func(c call) interp.Value {
		opt, text := c.arg(0), c.Text(c.Args[1])
		if text == "null" {
			opt.at("status").set(optNull)
			return interp.Iface{}
		}
		value := fresh(c.Machine, opt.at("Value").t)
		err := value.decode(text)
		if err == nil {
			setOpt(opt, value.get())
		}
		return c.fail(err)
	},
	"Null": func(c call) interp.Value {
		opt := c.result()
		opt.at("status").set(optNull)
		return opt.get()
	},
	"IsOmitted": func(c call) interp.Value { return c.Computed(!c.arg(0).isNil() && c.arg(0).held().isZero()) },

	"NullStruct": func(c call) interp.Value { return override(c.result(), "null") },
	"Override": func(c call) interp.Value {
		param := c.result()
		if param.at("any").set(c.Args[0]); c.arg(0).isNil() {
			return override(param, "null")
		}
		return param.get()
	},
	"metadata.Overrides": func(c call) interp.Value {
		held, _ := overrides(c.arg(0))
		return interp.Tuple{held, held.Type != nil}
	},
	"metadata.SetExtraFields": func(c call) interp.Value {
		c.arg(0).at("any").set(interp.Iface{Type: extraFields, Value: c.Args[1]})
		return nil
	},
	"metadata.ExtraFields": func(c call) interp.Value {
		if _, extras := overrides(c.arg(0)); extras.Type != nil {
			return extras.Value
		}
		return (*interp.Map)(nil)
	},
}

func marshalParam(c call) interp.Value {
	param := c.arg(0).target()
	instead, extras := overrides(param)
	var present []ref
	if isUnion(param.t) {
		for _, variant := range param.members() {
			if variant.Exported() && !variant.isZero() {
				present = append(present, variant.ref)
			}
		}
	}
	switch {
	case len(present) > 1:
		err := fmt.Errorf("expected union to have only one present variant, got %d", len(present))
		return interp.Tuple{[]byte(nil), c.fail(err)}
	case len(present) == 1:
		return c.marshal(present[0], false)
	case instead.Type != nil, isUnion(param.t):
		return c.marshal(hold(c.Machine, jsonmodel.Any, instead), false)
	}
	results := c.marshal(param, true).(interp.Tuple)
	if i := layoutOf(c.Machine, param.t.Underlying().(*types.Struct)).extras; i >= 0 {
		extras = interp.Iface{Type: extraFields, Value: param.members()[i].get()}
	}
	if text, ok := results[0].([]byte); ok && text != nil && extras.Type != nil {
		return withExtras(c, string(text), hold(c.Machine, extraFields, extras.Value))
	}
	return results
}

func withExtras(c call, text string, extras ref) interp.Value {
	for key, value := range extras.settled().(*interp.Map).All() {
		extra, path := hold(c.Machine, jsonmodel.Any, value), gjson.Escape(c.Text(key))
		c.Scan(len(text))
		if !extra.isNil() && nameOf(extra.held().t) == "forceOmit" {
			text, _ = sjson.Delete(text, path)
			continue
		}
		results := c.marshal(extra, false).(interp.Tuple)
		if raw, ok := results[0].([]byte); !ok || !json.Valid(raw) {
			return results
		}
		text, _ = sjson.SetRaw(text, path, c.Text(results[0]))
	}
	return marshalled(text)
}

// variantBuilder matches the constructors of one variant of a union, such as NewToolUseBlock, ToolMessage and
// ResponseInputItemParamOfFunctionCall. Their parameters are named as the variant's fields are.
var variantBuilder = regexp.MustCompile(`^(?:New(?:Beta)?(\w+)Block|(?:New(?:Beta)?)?(\w+)Message|\w+ParamOf(\w+)|(\w+)ContentPart)$`)

func constructor(f function) model {
	if f.Signature().Results().Len() != 1 {
		return nil
	}
	result, name := f.Signature().Results().At(0).Type(), f.Name()
	switch match := variantBuilder.FindStringSubmatch(name); {
	case isOpt(result) && f.Signature().Params().Len() == 1:
		return newOpt
	case strings.HasSuffix(name, "Ptr"):
		return pointerTo
	case match != nil && isParam(result):
		variant := strings.Join(match[1:], "")
		return func(c call) interp.Value { return buildVariant(c, variant) }
	}
	return nil
}

func buildVariant(c call, name string) interp.Value {
	result := c.result()
	variant, ok := pickVariant(result, name)
	for i := range c.Args {
		field, named := variant.like(c.Signature.Params().At(i).Name())
		switch {
		case c.Identical(c.ArgType(i), variant.t):
			field = variant
		case c.Signature.Variadic():
			field, ok = variant.find("Content")
		case !named:
			return c.Unmodelled()
		}
		ok = ok && assign(field, c.arg(i))
	}
	if !ok {
		return c.Unmodelled()
	}
	return result.get()
}

// pickVariant makes the variant of a union. A message that is no union gets the name as its role.
func pickVariant(union ref, name string) (ref, bool) {
	for _, field := range []string{"Of" + name, "OfRequest" + name + "Block"} {
		if variant, ok := union.find(field); ok {
			return variant.made(), true
		}
	}
	role, ok := union.find("Role")
	if ok {
		role.set(strings.ToLower(name))
	}
	return union, ok
}

// assign stores a value in a request's field, inside whatever option, union or text block that takes.
func assign(to, from ref) bool {
	m := to.m
	switch {
	case types.IsInterface(to.t):
		to.set(m.Box(from.t, from.get()))
	case m.Identical(to.t.Underlying(), from.t.Underlying()):
		to.set(from.get())
	case isOpt(to.t):
		if !m.Identical(to.at("Value").t, from.t) {
			return false
		}
		setOpt(to, from.get())
	case is[*types.Pointer](to.t):
		return m.Identical(interp.Elem(to.t), from.t) && assign(to.made(), from)
	case isUnion(to.t):
		for _, variant := range to.members() {
			if variant.Exported() && assign(variant.ref, from) {
				return true
			}
		}
		return false
	case is[*types.Slice](to.t) && interp.FieldIndex(interp.Elem(to.t), "OfText") >= 0 && from.t == types.Typ[types.String]:
		to.push().at("OfText").made().at("Text").set(from.get())
	default:
		return false
	}
	return true
}

// toParam turns a response into its twin for the next request. openai-go sends the JSON that it
// received, except for a chat message; anthropic-sdk-go copies the fields of blocks.
func toParam(c call) interp.Value {
	from, to := c.arg(0), c.result()
	name := strings.TrimPrefix(nameOf(from.t), "Beta")
	switch {
	case name == "ChatCompletionMessage":
		assistant, _ := to.find("OfAssistant")
		chatMessageParam(assistant.made(), from)
	case !strings.Contains(c.Name, "anthropic"):
		return override(to, from.at("JSON", "raw").text())
	case name == "Message":
		message, _ := pickVariant(to, "Assistant")
		message.take(from, "Role")
		message.at("Content").set(interp.Slice{})
		for _, block := range from.at("Content").elements() {
			blockUnionParam(message.at("Content").push(), block)
		}
	case name == "ContentBlockUnion":
		blockUnionParam(to, from)
	default:
		blockParam(to, from)
	}
	return to.get()
}

func chatMessageParam(to, from ref) {
	for _, name := range []string{"Content", "Refusal"} {
		if from.at(name).text() != "" {
			assign(to.at(name), from.at(name))
		}
	}
	to.take(from, "Role")
	to.at("Audio").take(from.at("Audio"), "ID")
	to.at("FunctionCall").take(from.at("FunctionCall"), "Name", "Arguments")
	for _, call := range from.at("ToolCalls").elements() {
		param, kind := to.at("ToolCalls").push(), "Function"
		if isUnion(param.t) {
			// A call with no type becomes an empty union, which is sent as null.
			if kind = map[string]string{"function": "Function", "custom": "Custom"}[call.at("Type").text()]; kind == "" {
				continue
			}
			param = param.at("Of" + kind).made()
		}
		param.take(call, "ID")
		param.at(kind).take(call.at(kind), "Name", "Arguments", "Input")
	}
}

func blockUnionParam(to, from ref) {
	block, known := variantOf(from)
	variant, ok := to.like("Of" + from.at("Type").text())
	if !known || !ok {
		to.m.Refuse("the request for a block of type %q", from.at("Type").text())
	}
	blockParam(variant.made(), block)
}

func blockParam(to, from ref) {
	switch strings.TrimPrefix(nameOf(from.t), "Beta") {
	case "TextBlock":
		if from.at("Citations").length() > 0 {
			to.m.Refuse("the request for a block with citations")
		}
	case "ToolUseBlock", "ServerToolUseBlock":
		assign(to.at("Input"), from.at("Input"))
	case "ThinkingBlock", "RedactedThinkingBlock":
	default:
		to.m.Refuse("the request for a %s", from.t)
	}
	to.take(from, "Type", "ID", "Name", "Text", "Thinking", "Signature", "Data")
}
