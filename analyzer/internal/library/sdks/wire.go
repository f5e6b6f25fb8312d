package sdks

import (
	"encoding/json"
	"go/types"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

// An untagged SDK has structs with no JSON tags, and interfaces for unions. Generated code maps them to the wire.
type untagged struct {
	// key returns the name on the wire of a field or variant.
	key func(name string) string
	// decodeVariant fills an interface.
	decodeVariant func(w wire, node gjson.Result, union ref) bool
	// encodeVariant writes what an interface holds.
	encodeVariant func(w wire, held ref) (string, bool)
}

// A wire converts the values of one untagged SDK.
type wire struct {
	untagged
	std   Standard
	depth int
}

const azure = "github.com/Azure/azure-sdk-for-go/sdk/ai/azopenai"

// wireOf returns the conversion for a type, a pointer to it or a slice of those, if its SDK is untagged.
func wireOf(t types.Type, std Standard) (wire, bool) {
	for packageOf(t) == nil && interp.Elem(t) != nil {
		t = interp.Elem(t)
	}
	switch pkg := packageOf(t); {
	case pkg == nil:
	case strings.HasPrefix(pkg.Path(), bedrock):
		return wire{untagged: untagged{camelCase, decodeBedrockUnion, encodeBedrockUnion}, std: std}, true
	case pkg.Path() == olderGenai:
		return wire{untagged: untagged{camelCase, decodePart, encodePart}, std: std}, true
	case pkg.Path() == azure:
		return wire{untagged: untagged{snakeCase, decodeAzureCall, wire.encode}, std: std}, true
	}
	return wire{}, false
}

func camelCase(name string) string {
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	return strings.ToLower(name[:1]) + name[1:]
}

// Decode stores an event in the variable of type t at cell, if t's SDK does not use encoding/json for that.
func Decode(m *interp.Machine, node gjson.Result, t types.Type, cell *interp.Value, std Standard) (ok, handled bool) {
	r := ref{m, t, cell}
	if interp.FullName(gotype.Pointee(t)) == einoSchema+".Message" && node.Get("choices").IsArray() {
		return decodeEino(node, r), true
	}
	if w, handled := wireOf(t, std); handled {
		return w.decode(node, r), true
	}
	return false, false
}

// Encode returns the JSON that an SDK sends for v, if it does not use encoding/json for that.
func Encode(m *interp.Machine, v interp.Value, t types.Type, std Standard) (text string, ok, handled bool) {
	w, handled := wireOf(t, std)
	if handled {
		text, ok = w.encode(ref{m, t, &v})
	}
	return text, ok, handled
}

func isList(t types.Type) bool { return is[*types.Slice](t) && !interp.IsByte(interp.Elem(t)) }

func isUnionInterface(t types.Type) bool { return types.IsInterface(t) && packageOf(t) != nil }

func (w wire) decode(node gjson.Result, r ref) bool {
	switch {
	case node.Type == gjson.Null, interp.FullName(r.t) == "time.Time":
		return true
	case is[*types.Pointer](r.t):
		return w.decode(node, r.made())
	case isUnionInterface(r.t):
		return w.decodeVariant(w, node, r)
	case interp.FullName(r.t) == bedrock+".InvokeModelOutput":
		r.at("Body").set([]byte(node.Raw))
		return true
	case is[*types.Struct](r.t):
		return node.IsObject() && every(r.m, node, func(key, value gjson.Result) bool {
			field, known := r.like(key.Str)
			return !known || w.decode(value, field)
		})
	case isList(r.t):
		r.set(interp.Slice{})
		return node.IsArray() && every(r.m, node, func(_, value gjson.Result) bool { return w.decode(value, r.push()) })
	case gotype.IsBasic(r.t, types.IsInteger) && node.Type == gjson.String && packageOf(r.t) != nil:
		return decodeEnum(node.Str, r)
	}
	return r.decode(node.Raw) == nil
}

// decodeEnum finds a constant such as FinishReasonStop for "STOP".
func decodeEnum(name string, r ref) bool {
	scope := packageOf(r.t).Scope()
	r.m.Spend(int64(scope.Len()))
	for _, declared := range scope.Names() {
		if constant, ok := scope.Lookup(declared).(*types.Const); ok && sameWords(declared, nameOf(r.t)+name) {
			return r.decode(constant.Val().ExactString()) == nil
		}
	}
	return false
}

func (w wire) encode(r ref) (string, bool) {
	if w.depth++; w.depth > maxNesting {
		return "", false
	}
	var parts []string
	switch {
	case r.isNil():
		return "null", true
	case is[*types.Pointer](r.t):
		return w.encode(r.target())
	case isUnionInterface(r.t):
		return w.encodeVariant(w, r.held())
	case isList(r.t):
		for _, element := range r.elements() {
			text, ok := w.encode(element)
			if parts = append(parts, text); !ok {
				return "", false
			}
		}
		return "[" + strings.Join(parts, ",") + "]", true
	case is[*types.Struct](r.t) && interp.FullName(r.t) != "time.Time":
		return w.encodeFields(r)
	}
	encoder := &jsonmodel.Encoder{Machine: r.m, KeepHTML: true}
	text, err := encoder.Marshal(*r.cell, r.t)
	return text, err == nil && encoder.Unknown == ""
}

func (w wire) encodeFields(r ref) (string, bool) {
	var members []string
	for _, field := range r.members() {
		if !field.Exported() || field.isZero() {
			continue
		}
		text, ok := w.encode(field.ref)
		if members = append(members, w.member(field.Name(), text)); !ok {
			return "", false
		}
	}
	return "{" + strings.Join(members, ",") + "}", true
}

func (w wire) member(name, text string) string {
	key, _ := json.Marshal(w.key(name))
	return string(key) + ":" + text
}

// decodeAs fills an interface with a type of its package, or a pointer to it.
func (w wire) decodeAs(node gjson.Result, union ref, name string, pointer bool) bool {
	t := lookup(packageOf(union.t), name)
	if t == nil {
		return false
	}
	if pointer {
		t = types.NewPointer(t)
	}
	variant := fresh(union.m, t)
	return w.decode(node, variant) && assign(union, variant)
}

func decodePart(w wire, node gjson.Result, part ref) bool {
	for _, name := range []string{"Text", "FunctionCall", "FunctionResponse"} {
		if payload := node.Get(camelCase(name)); payload.Exists() {
			return w.decodeAs(payload, part, name, false)
		}
	}
	return false
}

func encodePart(w wire, held ref) (string, bool) {
	name := nameOf(gotype.Pointee(held.t))
	if name == "" {
		return "", false
	}
	text, ok := w.encode(held)
	return "{" + w.member(name, text) + "}", ok
}

// decodeAzureCall drops the index, for which azopenai has no field.
func decodeAzureCall(w wire, node gjson.Result, union ref) bool {
	return nameOf(union.t) == "ChatCompletionsToolCallClassification" && node.Get("function").Exists() &&
		w.decodeAs(node, union, "ChatCompletionsFunctionToolCall", true)
}
