package sdks

import (
	"go/types"
	"regexp"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// variantBuilder matches the constructors of one variant of a union, such as NewToolUseBlock, ToolMessage and
// ResponseInputItemParamOfFunctionCall. Their parameters are named as the variant's fields are.
var variantBuilder = regexp.MustCompile(
	`^(?:New(?:Beta)?(\w+)Block|(?:New(?:Beta)?)?(\w+)Message|\w+ParamOf(\w+)|(\w+)ContentPart)$`)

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
	case name == "New"+nameOf(result) && f.Signature().Params().Len() == 0 && isParam(result):
		return newConstantParam
	case match != nil && isParam(result):
		variant := strings.Join(match[1:], "")
		return func(c call) interp.Value { return buildVariant(c, variant) }
	}
	return nil
}

// newConstantParam is a constructor such as NewCacheControlEphemeralParam.
func newConstantParam(c call) interp.Value {
	param := c.result()
	for _, field := range param.members() {
		if isConstant(field.t) {
			field.set(constantValue(field.t))
		}
	}
	return param.get()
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
	case is[*types.Slice](to.t) && hasField(interp.Elem(to.t), "OfText") && gotype.IsString(from.t):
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

var callKinds = map[string]string{"function": "Function", "custom": "Custom"}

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
			if kind = callKinds[call.at("Type").text()]; kind == "" {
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
