package sdks

import (
	"errors"
	"go/types"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

const bedrock = "github.com/aws/aws-sdk-go-v2/service/bedrockruntime"

// decodeBedrockUnion turns {"toolUse": …} into the union's *…MemberToolUse.
func decodeBedrockUnion(w wire, node gjson.Result, union ref) bool {
	var name string
	switch nameOf(union.t) {
	case "Interface":
		union.set(receivedDocument(node.Raw, w.std))
		return true
	case "ResponseStream": // the model's own events, as bytes
		name = "chunk"
	default:
		node.ForEach(func(key, value gjson.Result) bool {
			name, node = key.Str, value
			return false
		})
	}
	if name == "" {
		return false
	}
	t := lookup(packageOf(union.t), nameOf(union.t)+"Member"+strings.ToUpper(name[:1])+name[1:])
	if t == nil {
		return false
	}
	variant := fresh(union.m, types.NewPointer(t))
	value := variant.made().at("Value")
	if assign(union, variant); nameOf(value.t) == "PayloadPart" {
		value.at("Bytes").set([]byte(node.Raw))
		return true
	}
	return w.decode(node, value)
}

func encodeBedrockUnion(w wire, held ref) (string, bool) {
	if document, ok := held.get().(*interp.Object); ok {
		return documentText(held.m, document)
	}
	_, name, isMember := strings.Cut(nameOf(gotype.Pointee(held.t)), "Member")
	if !isMember || held.isNil() {
		return "", false
	}
	value := held.at("Value")
	if nameOf(value.t) == "PayloadPart" {
		return value.at("Bytes").text(), gjson.Valid(value.at("Bytes").text())
	}
	text, ok := w.encode(value)
	return "{" + w.member(name, text) + "}", ok
}

// A document's State is its JSON if it was received, or else the interface that it was made from.
func documentText(m *interp.Machine, document *interp.Object) (string, bool) {
	if text, received := document.State.(string); received {
		return text, true
	}
	if document.State == nil {
		return "null", true
	}
	// Smithy has its own rules for structs and bytes, which are not modelled.
	content := hold(m, jsonmodel.Any, document.State)
	if !content.isNil() {
		if t := content.held().t; !is[*types.Map](t) && !isList(t) && !is[*types.Basic](t) {
			return "", false
		}
	}
	text, err := (&jsonmodel.Encoder{Machine: m, KeepHTML: true}).Marshal(document.State, jsonmodel.Any)
	return text, err == nil
}

func newDocument(state interp.Value, unmarshal interp.Model) interp.Iface {
	document := &interp.Object{Name: "document.Interface", State: state}
	document.Methods = map[string]interp.Model{
		"isSmithyDocument":        func(*interp.Call) interp.Value { return nil },
		"UnmarshalSmithyDocument": unmarshal,
		"MarshalSmithyDocument": func(c *interp.Call) interp.Value {
			if text, ok := documentText(c.Machine, document); ok {
				return marshalled(text)
			}
			return c.Unmodelled()
		},
	}
	return document.Iface()
}

var documentNumber = ownType("github.com/aws/smithy-go/document", "Number", types.Typ[types.String])

func receivedDocument(text string, std Standard) interp.Iface {
	return newDocument(text, func(c *interp.Call) interp.Value {
		target := c.Arg(1).(interp.Iface)
		if target.Type == nil || !is[*types.Pointer](target.Type) {
			return std.Error(c.Machine, errors.New("cannot unmarshal to non-pointer value"))
		}
		t := interp.Elem(target.Type)
		if !is[*types.Map](t) && !types.IsInterface(t) {
			return c.Unmodelled()
		}
		err := jsonmodel.Unmarshal(c.Machine, text, t, target.Value, jsonmodel.Options{Number: documentNumber})
		return std.Error(c.Machine, err)
	})
}

var bedrockDocuments = table{
	"NewLazyDocument": func(c call) interp.Value { return newDocument(c.Args[0], (*interp.Call).Unmodelled) },
}
