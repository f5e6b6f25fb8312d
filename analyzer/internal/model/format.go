package model

import (
	"go/types"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// JSONName returns the name in the json tag of a field of t, or "".
func JSONName(t types.Type, field *types.Var) string {
	fields := flow.StructOf(t)
	for i := range fields.NumFields() {
		if fields.Field(i) == field {
			_, tag := flow.WireName(fields, i)
			name, _, _ := strings.Cut(tag, ",")
			return name
		}
	}
	return ""
}

// follow returns the type at the end of a path of fields, looking into lists; or nil.
func follow(t types.Type, names ...string) types.Type {
	for _, name := range names {
		i := fieldNamed(t, name)
		if i < 0 {
			return nil
		}
		if t = flow.StructOf(t).Field(i).Type(); flow.Is[*types.Slice](t) {
			t = flow.ElemOf(t)
		}
	}
	return flow.Pointee(t)
}

// FragmentIn returns the type of the fragments in a chat-completion chunk of type t, or nil.
func FragmentIn(t types.Type) types.Type { return follow(t, "choices", "delta", "toolcalls") }

// ServesRequests reports whether a type of the package holds calls of type t in a message with a role
// that is more than a delta, as a request's history does.
func (m *Model) ServesRequests(t types.Type) bool {
	for _, holder := range m.plan.structs {
		typ := m.Pass.TypesInfo.TypeOf(holder)
		if held := follow(typ, "messages", "toolcalls"); held != nil && types.Identical(held, t) {
			return true
		}
		if held := follow(typ, "toolcalls"); held != nil && types.Identical(held, t) && fieldNamed(typ, "toolcallid") >= 0 {
			return true
		}
	}
	return false
}

// OmitsIndex reports whether encoding a fragment of type t leaves out index 0.
func OmitsIndex(t types.Type) bool {
	i := FieldFor(t, Index)
	if i < 0 || !flow.IsBasic(flow.StructOf(t).Field(i).Type(), types.IsInteger) {
		return false
	}
	_, tag := flow.WireName(flow.StructOf(t), i)
	encoder, _, _ := types.LookupFieldOrMethod(t, true, nil, "MarshalJSON")
	return encoder == nil && (tag == "index,omitempty" || tag == "index,omitzero")
}

// IsRawJSON reports whether t is json.RawMessage, by that name or its newer one.
func IsRawJSON(t types.Type) bool {
	return flow.IsBytes(t) && (flow.TypeName(t) == "RawMessage" || strings.HasSuffix(flow.PackageOf(t), "/jsontext"))
}

// HasOneID reports whether it is certain which field of t holds a call's id.
func HasOneID(t types.Type) bool {
	return fieldNamed(t, "id") < 0 || fieldNamed(t, "callid", "toolcallid", "toolid") < 0 || isItem(t)
}
