package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/relevance"
)

// A Role is the part of a call that a value carries.
type Role uint8

// The parts of a call.
const (
	None Role = iota
	Index
	ID
	Name
	Args
	Copy // the call itself, or the struct with its name and arguments
)

func (r Role) String() string { return [...]string{"", "index", "id", "name", "arguments", "call"}[r] }

var roleFields = [...][]string{
	Index: dialect.IndexFields, ID: dialect.IDFields, Name: dialect.NameFields, Args: dialect.ArgsFields,
}

var roles = func() map[string]Role {
	byName := map[string]Role{}
	for role, names := range &roleFields {
		for _, name := range names {
			byName[name] = Role(role)
		}
	}
	return byName
}()

// RoleOf returns the part that a field of a call carries, going by its folded name.
func RoleOf(name string) Role { return roles[name] }

func namesPart(name string) bool {
	return RoleOf(name) != None || slices.Contains(dialect.WrapperFields, name)
}

func hasWord(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// typeSays reports whether the name of t has one of the folded words.
func typeSays(t types.Type, words ...string) bool {
	return hasWord(gotype.Fold(gotype.TypeName(t)), words...)
}

// named reports whether v is a field with one of the folded names.
func named(v *Value, names ...string) bool { return v.Is(flow.Field) && slices.Contains(names, v.Name) }

// under returns the nearest field with one of the names on v's path, or nil.
func under(v *Value, names ...string) *Value {
	for step := range v.Path() {
		if named(step, names...) {
			return step
		}
	}
	return nil
}

// above returns what v is a part of on the wire, where an embedded struct leaves no trace.
func above(v *Value) *Value {
	v = v.Parent()
	for v.Is(flow.Field) && v.Var != nil && v.Var.Embedded() && v.Tag == "" {
		v = v.Parent()
	}
	return v
}

// fieldNamed returns the number of the field of t with one of the folded names, or -1.
func fieldNamed(t types.Type, names ...string) int {
	fields := gotype.StructOf(t)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		if gotype.HasWireName(fields, i, names...) {
			return i
		}
	}
	return -1
}

func has(t types.Type, names ...string) bool { return fieldNamed(t, names...) >= 0 }

// FieldFor returns the number of the field of t that carries role, or -1.
func FieldFor(t types.Type, role Role) int {
	best, rank := -1, len(roleFields[role])
	fields := gotype.StructOf(t)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		name, _ := gotype.WireName(fields, i)
		// In a block of any kind, tool_use_id is what a result quotes and id is the call's own.
		quoted := name == dialect.ToolUseIDField && has(t, dialect.IDField) && has(t, dialect.NameField)
		r := slices.Index(roleFields[role], name)
		if r >= 0 && r < rank && !quoted && fits(fields.Field(i).Type(), role) {
			best, rank = i, r
		}
	}
	return best
}

// VarFor returns the field of t that carries role, or nil.
func VarFor(t types.Type, role Role) *types.Var {
	if i := FieldFor(t, role); i >= 0 {
		return gotype.StructOf(t).Field(i)
	}
	return nil
}

func fits(t types.Type, role Role) bool {
	switch {
	case t == nil || role == Args:
		return true
	case role == Index:
		return gotype.IsBasic(gotype.Pointee(t), types.IsNumeric)
	}
	return gotype.IsString(gotype.Pointee(t)) || gotype.IsBuilder(t) || libcall.ClassOf(t) == libcall.Optional
}

// typeAt returns the type at the end of a path of fields, looking into lists; or nil.
func typeAt(t types.Type, names ...string) types.Type {
	for _, name := range names {
		i := fieldNamed(t, name)
		if i < 0 {
			return nil
		}
		if t = gotype.StructOf(t).Field(i).Type(); gotype.Is[*types.Slice](t) && !gotype.IsBytes(t) {
			t = gotype.ElemOf(t)
		}
	}
	return gotype.Pointee(t)
}

// FragmentIn returns the type of the fragments in a chat-completion chunk of type t, or nil.
func FragmentIn(t types.Type) types.Type {
	return typeAt(t, dialect.ChoicesField, dialect.DeltaField, dialect.ToolCallsField)
}

// ServesRequests reports whether a type of the package holds calls of type t in a message with a role
// that is more than a delta, as a request's history does.
func (m *Model) ServesRequests(t types.Type) bool {
	return slices.ContainsFunc(m.plan.structs, func(holder types.Type) bool {
		held := typeAt(holder, dialect.MessagesField, dialect.ToolCallsField)
		if held == nil && has(holder, dialect.ToolCallIDField) {
			held = typeAt(holder, dialect.ToolCallsField)
		}
		return held != nil && types.Identical(held, t)
	})
}

// IndexTag returns the name and the options in the json tag of t's index.
func IndexTag(t types.Type) (name, options string) {
	if i := FieldFor(t, Index); i >= 0 {
		_, tag := gotype.WireName(gotype.StructOf(t), i)
		name, options, _ = strings.Cut(tag, ",")
	}
	return name, options
}

// OmitsIndex reports whether encoding a fragment of type t leaves out index 0.
func OmitsIndex(t types.Type) bool {
	name, options := IndexTag(t)
	if name != dialect.IndexField || !libcall.OmitsZero(options) {
		return false
	}
	encoder, _, _ := types.LookupFieldOrMethod(t, true, nil, dialect.EncoderMethod)
	return encoder == nil && gotype.IsBasic(VarFor(t, Index).Type(), types.IsInteger)
}

// HasOneID reports whether it is certain which field of t holds a call's id.
func HasOneID(t types.Type) bool {
	another := VarFor(t, ID) != nil && FieldFor(t, ID) != fieldNamed(t, dialect.IDField)
	return !has(t, dialect.IDField) || !another || isItem(t)
}

func isTagged(t types.Type) bool {
	fields := gotype.StructOf(t)
	return fields != nil && fields.NumFields() > 0 && fields.Tag(0) != ""
}

func isGemini(t types.Type) bool {
	onWire := isTagged(t) || hasWord(gotype.PackageOf(t), dialect.GeminiSDK...)
	return typeSays(t, dialect.FunctionCallLabel...) && has(t, dialect.ArgsField) && onWire
}

// isItem reports whether t is shaped like a Responses function call, whose id is not the call's.
func isItem(t types.Type) bool {
	return has(t, dialect.CallIDField) && has(t, dialect.NameField) && has(t, dialect.ArgumentsField)
}

// IsCallType reports whether values of type t are tool calls or fragments of them.
func (m *Model) IsCallType(t types.Type) bool {
	name := gotype.Declaration(t)
	switch {
	case gotype.StructOf(t) == nil:
		return false
	case m.plan.callTypes[name], isTagged(t) && isItem(t):
		return true
	case has(t, dialect.CallIDFields...) && has(t, dialect.CallNameFields...) && FieldFor(t, Args) >= 0:
		return true
	}
	// Compilers have function calls too, but give them no tags.
	return name != nil && relevance.Mentions(name.Name()) && (isTagged(t) || !typeSays(t, dialect.FunctionCallLabel...))
}

// hasWholeArgs reports whether the arguments in a call of type t are an object, which cannot be split.
func hasWholeArgs(t types.Type) bool {
	args := VarFor(typeAt(t, dialect.FunctionField), Args)
	return args != nil && !gotype.IsString(gotype.Pointee(args.Type()))
}

// IsBareCall reports whether t has an id, a name and arguments, and nothing else but a type or an index.
func IsBareCall(t types.Type) bool {
	fields := gotype.StructOf(t)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		if name, _ := gotype.WireName(fields, i); RoleOf(name) == None && name != dialect.TypeField {
			return false
		}
	}
	return FieldFor(t, ID) >= 0
}
