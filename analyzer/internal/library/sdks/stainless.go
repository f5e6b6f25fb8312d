package sdks

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// stainlessPath splits a package of openai-go, anthropic-sdk-go or a fork into its module and the rest.
// One generator wrote both, so their helpers follow from their declarations.
var stainlessPath = regexp.MustCompile(`^(.*/(?:openai-go|anthropic-sdk-go)(?:/v\d+)?)(/.*)?$`)

func stainlessModel(f function) model {
	match := stainlessPath.FindStringSubmatch(f.Pkg().Path())
	switch match[2] {
	case "/packages/param":
		return params[f.key]
	case "/packages/respjson", "/packages/resp":
		return metadata[f.key]
	case "/packages/ssestream":
		return eventStreams[f.key]
	case "/shared/constant":
		return constants[f.Name()]
	}
	// The first alphas, and other modules of these names, have none of this.
	isParam := func(pkg *types.Package) bool { return strings.HasPrefix(pkg.Path(), match[1]+"/packages/") }
	if !slices.ContainsFunc(f.Pkg().Imports(), isParam) {
		return nil
	}
	if f.owner == nil {
		return constructor(f)
	}
	return stainlessMethod(f)
}

func stainlessMethod(f function) model {
	if found := accumulators[strings.TrimPrefix(f.key, "Beta")]; found != nil {
		return found
	}
	isResponse, name := isResponse(f.owner), f.Name()
	switch {
	case name == "UnmarshalJSON" && (isResponse || isParam(f.owner)):
		return unmarshalStainless
	case name == "MarshalJSON" && isParam(f.owner):
		return marshalParam
	case strings.HasPrefix(name, "Get") && isUnion(f.owner):
		return getFromVariant
	case !isResponse || f.Signature().Params().Len() > 0 || f.Signature().Results().Len() != 1:
		return nil
	case name == "RawJSON":
		return func(c call) interp.Value { return c.arg(0).at("JSON", "raw").get() }
	case name == "AsAny":
		return asAny
	case strings.HasPrefix(name, "As"):
		return func(c call) interp.Value { return *narrow(c.arg(0), c.ResultType(0)).cell }
	case name == "ToParam", name == "ToAssistantMessageParam":
		return toParam
	case f.key == "Response.OutputText":
		return outputText
	}
	return nil
}

// isResponse reports whether t keeps the JSON that it was decoded from.
func isResponse(t types.Type) bool {
	i := interp.FieldIndex(t, "JSON")
	return i >= 0 && interp.FieldIndex(gotype.Pointee(t).Underlying().(*types.Struct).Field(i).Type(), "raw") >= 0
}

func embeds(t types.Type, name string) bool {
	if declared, ok := t.Underlying().(*types.Struct); ok {
		for field := range declared.Fields() {
			if field.Embedded() && nameOf(field.Type()) == name {
				return true
			}
		}
	}
	return false
}

func isUnion(t types.Type) bool { return embeds(t, "APIUnion") }
func isParam(t types.Type) bool { return embeds(t, "APIObject") || isUnion(t) }
func isOpt(t types.Type) bool   { return nameOf(t) == "Opt" && embeds(t, "opt") }

func isConstant(t types.Type) bool {
	pkg := packageOf(t)
	return pkg != nil && strings.HasSuffix(pkg.Path(), "/shared/constant")
}

// narrow decodes a flat union's JSON as one variant. It reads no field, so what an accumulator has
// joined since is not in the result.
func narrow(union ref, t types.Type) ref {
	variant := fresh(union.m, t)
	decodeStainless(gjson.Parse(union.at("JSON", "raw").text()), variant, false)
	return variant
}

// variantOf returns the variant that a flat union's Type names, as its AsAny does.
func variantOf(union ref) (ref, bool) {
	tag, ok := union.find("Type")
	if !ok {
		tag = union.at("Event")
	}
	named := types.Unalias(gotype.Pointee(union.t)).(*types.Named)
	want := separators.Replace(tag.text())
	for method := range named.Methods() {
		if name, ok := strings.CutPrefix(method.Name(), "As"); ok && name != "Any" && strings.EqualFold(name, want) {
			return narrow(union, method.Signature().Results().At(0).Type()), true
		}
	}
	return union, false
}

func asAny(c call) interp.Value {
	if variant, ok := variantOf(c.arg(0)); ok {
		return c.Box(variant.t, *variant.cell)
	}
	return interp.Iface{}
}

func outputText(c call) interp.Value {
	text := c.result()
	for _, item := range c.arg(0).at("Output").elements() {
		if !is[*types.Slice](item.at("Content").t) {
			return c.Unmodelled()
		}
		for _, content := range item.at("Content").elements() {
			if content.at("Type").text() == "output_text" {
				text.join(content.at("Text").text())
			}
		}
	}
	return text.get()
}

// The states of a respjson.Field.
const (
	fieldOmitted int64 = iota
	fieldNull
	fieldInvalid
	fieldValid
)

func setField(field ref, status int64, raw string) {
	field.at("status").set(status)
	field.at("raw").set(raw)
}

// isValid is r.JSON.Name.Valid().
func isValid(r ref, name string) bool {
	field, ok := r.at("JSON").find(name)
	return ok && field.at("status").number() == fieldValid
}

func hasStatus(status int64) model {
	return func(c call) interp.Value { return c.Computed(c.arg(0).at("status").number() == status) }
}

var metadata = table{
	"Field.Valid":          hasStatus(fieldValid),
	"Field.IsPresent":      hasStatus(fieldValid),
	"Field.IsExplicitNull": hasStatus(fieldNull),
	"Field.Raw":            func(c call) interp.Value { return c.arg(0).at("raw").get() },
}

// Each constant type has one value, which only its body gives. These are the ones that streams and histories hold.
var constantValues = strings.Fields(`
	assistant user system developer tool function custom object text message list error response reasoning
	chat.completion chat.completion.chunk function_call function_call_output input_text output_text summary_text refusal
	message_start message_delta message_stop content_block_start content_block_delta content_block_stop
	text_delta input_json_delta thinking_delta signature_delta citations_delta
	tool_use tool_result server_tool_use thinking redacted_thinking image image_url document base64 url ephemeral
	auto any none enabled disabled adaptive json_object json_schema
	response.created response.in_progress response.completed response.failed response.incomplete
	response.output_item.added response.output_item.done response.content_part.added response.content_part.done
	response.output_text.delta response.output_text.done
	response.function_call_arguments.delta response.function_call_arguments.done`)

// constantValue returns the value of a constant type. One that is not listed is guessed from its name.
func constantValue(t types.Type) interp.Value {
	name := nameOf(t)
	if i := slices.IndexFunc(constantValues, func(value string) bool { return sameWords(value, name) }); i >= 0 {
		return constantValues[i]
	}
	return &interp.Guess{Type: t, Origin: interp.FullName(t), Value: snakeCase(name)}
}

var constants = table{
	"Default": func(c call) interp.Value { return constantValue(c.ResultType(0)) },
	"ValueOf": func(c call) interp.Value { return constantValue(c.ResultType(0)) },
	"MarshalJSON": func(c call) interp.Value {
		value := hold(c.Machine, types.Typ[types.String], c.Args[0])
		if value.text() == "" {
			value.set(constantValue(c.Receiver))
		}
		return c.marshal(value, false)
	},
}
