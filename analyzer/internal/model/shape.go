package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/internal/relevance"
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

func hasWord(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// typeSays reports whether the name of t has one of the words.
func typeSays(t types.Type, words ...string) bool {
	return hasWord(flow.Fold(flow.TypeName(t)), words...)
}

// FieldFor returns the number of the field of t that carries role, or -1.
func FieldFor(t types.Type, role Role) int {
	// In a block of any kind, tool_use_id is what a result quotes and id is the call's own.
	if id := fieldNamed(t, "id"); role == ID && id >= 0 && fieldNamed(t, "tooluseid") >= 0 && fieldNamed(t, "name") >= 0 {
		return id
	}
	best, rank := -1, len(roleNames[role])
	fields := flow.StructOf(t)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		if r := slices.IndexFunc(roleNames[role], flow.SpelledName(fields, i).Is); r >= 0 && r < rank && fits(fields.Field(i).Type(), role) {
			best, rank = i, r
		}
	}
	return best
}

func fits(t types.Type, role Role) bool {
	switch role {
	case Index:
		return t == nil || flow.IsBasic(flow.Pointee(t), types.IsNumeric)
	case ID, Name:
		return t == nil || flow.IsBasic(flow.Pointee(t), types.IsString) || flow.IsBuilder(t) || flow.TypeName(t) == "Opt"
	}
	return true
}

// fieldNamed returns the number of the field of t with one of the folded names, or -1.
func fieldNamed(t types.Type, names ...string) int {
	fields := flow.StructOf(t)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		if slices.ContainsFunc(names, flow.SpelledName(fields, i).Is) {
			return i
		}
	}
	return -1
}

// named reports whether v is a field with one of the folded names.
func named(v *flow.Value, names ...string) bool {
	return v != nil && v.Kind == flow.Field && slices.Contains(names, v.Name)
}

// under returns the nearest field with one of the names on v's path, or nil.
func under(v *flow.Value, names ...string) *flow.Value {
	for step := range v.Path() {
		if named(step, names...) {
			return step
		}
	}
	return nil
}

// IsPieceType reports whether the name of t says that it holds a piece of a reply.
func IsPieceType(t types.Type) bool { return typeSays(t, pieceWords...) }

// HoldsPieces reports whether place lies in a delta or a chunk.
func HoldsPieces(place *flow.Value) bool {
	for step := range place.Path() {
		if named(step, "delta") || step.Kind == flow.Elem && IsPieceType(step.Type) {
			return true
		}
	}
	return false
}

func isGemini(t types.Type) bool {
	return typeSays(t, "functioncall") && fieldNamed(t, "args") >= 0 && (isTagged(t) || hasWord(flow.PackageOf(t), "genai"))
}

// isItem reports whether t is shaped like a Responses function call, whose id is not the call's.
func isItem(t types.Type) bool {
	return fieldNamed(t, "callid") >= 0 && fieldNamed(t, "name") >= 0 && fieldNamed(t, "arguments") >= 0
}

func isTagged(t types.Type) bool {
	fields := flow.StructOf(t)
	return fields != nil && fields.NumFields() > 0 && fields.Tag(0) != ""
}

// IsCallType reports whether values of type t are tool calls or fragments of them.
func (m *Model) IsCallType(t types.Type) bool {
	is, known := m.isCall[t]
	if !known {
		is = m.hasCallShape(t)
		m.isCall[t] = is
	}
	return is
}

func (m *Model) hasCallShape(t types.Type) bool {
	name := flow.Declaration(t)
	switch {
	case flow.StructOf(t) == nil:
		return false
	case m.plan.callTypes[name]:
		return true
	case isItem(t) && isTagged(t),
		fieldNamed(t, "toolcallid", "tooluseid", "toolid") >= 0 && fieldNamed(t, "toolname", "toolcallname") >= 0 && FieldFor(t, Args) >= 0:
		return true
	}
	// Compilers have function calls too, but give them no tags.
	return name != nil && relevance.Mentions(name.Name()) && (isTagged(t) || !typeSays(t, "functioncall"))
}

// hasWholeArgs reports whether the call's arguments are an object, which cannot be split.
func hasWholeArgs(call *flow.Value) bool {
	i := fieldNamed(call.Type, "function")
	if i < 0 {
		return call.Type == nil
	}
	function := flow.StructOf(call.Type).Field(i).Type()
	i = FieldFor(function, Args)
	return i >= 0 && !flow.IsBasic(flow.Pointee(flow.StructOf(function).Field(i).Type()), types.IsString)
}

// isBareCall reports whether t has an id, a name and arguments, and nothing else but a type or an index.
func isBareCall(t types.Type) bool {
	fields := flow.StructOf(t)
	for i := range fields.NumFields() {
		if name, _ := flow.WireName(fields, i); RoleOf(name) == None && name != "type" {
			return false
		}
	}
	return FieldFor(t, ID) >= 0
}
