package model

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A Part is a value that carries one part of a call.
type Part struct {
	Role  Role
	Call  *Call
	Value *Value
}

// IsFinal reports whether the part, as the code at p sees it, is the whole of arguments that were streamed before.
func (part Part) IsFinal(p Point) bool {
	if part.Role != Args || part.Call.Format != Items {
		return false
	}
	// Some servers put the piece under the whole's name too.
	if named(part.Value, dialect.DeltaField) || Labelled(p, dialect.ItemPieceLabel...) {
		return false
	}
	item := part.Value.Parent()
	return !named(item, dialect.ItemField) || Labelled(p, dialect.FinalLabel...) ||
		typeSays(item.Owner, dialect.FinalLabel...)
}

// IsOpening reports whether the part comes from the event that starts a call.
func (part Part) IsOpening(p Point) bool {
	if part.Call.Format == Blocks {
		return under(part.Value, dialect.ContentBlockField, dialect.StartField) != nil ||
			under(part.Value, dialect.DeltaField, dialect.PartialJSONField) == nil
	}
	return part.Call.Format == Items && named(part.Value.Parent(), dialect.ItemField) && !part.IsFinal(p)
}

// IsPiece reports whether the part is a piece of argument text.
func (part Part) IsPiece(p Point) bool {
	return part.Role == Args && part.Call.Is(Fragment) && !part.IsFinal(p) && !part.IsOpening(p)
}

func (t *Trace) findCalls() {
	// An event's index means something only once its other parts have shown what it is.
	for _, indexes := range []bool{false, true} {
		for _, field := range t.Fields {
			if len(field.Uses) > 0 && (RoleOf(field.Name) == Index || field.Name == dialect.ItemIDField) == indexes {
				t.PartOf(field)
			}
		}
	}
}

// PartOf returns the part that v is; its Role is None if it is none.
func (t *Trace) PartOf(v *Value) Part {
	if v = v.Bare(); named(v, dialect.OfStringField) {
		v = v.Parent()
	}
	if !v.Is(flow.Field) || RoleOf(v.Name) == None && !named(v, dialect.DeltaField, dialect.ItemIDField) {
		return Part{}
	}
	part, known := t.parts[v]
	if !known && !t.frozen {
		if part = t.eventPart(v); part.Role == None {
			part = t.listPart(v)
		}
		if part.Role != None {
			part.Value = v
			part.Call.Parts = append(part.Call.Parts, part)
		}
		t.parts[v] = part
	}
	return part
}

// usedFor reports whether v's struct is named for one of the labels, or v is read under one.
func usedFor(v *Value, labels []string) bool {
	return typeSays(v.Owner, labels...) ||
		slices.ContainsFunc(v.Uses, func(use Use) bool { return Labelled(use.Point, labels...) })
}

// eventPart recognises the formats in which a whole event is about one call.
func (t *Trace) eventPart(v *Value) Part {
	event := v.Parent()
	for named(event, dialect.EnvelopeFields...) {
		event = event.Parent()
	}
	if RoleOf(v.Name) == Index || v.Name == dialect.ItemIDField {
		if known := t.calls[event]; known != nil && known.Format.HasEvents() {
			return Part{Role: Index, Call: known}
		}
	} else if RoleOf(v.Name) != None && isBlockPart(v, event) {
		return Part{Role: RoleOf(v.Name), Call: t.call(event, Blocks)}
	} else if role := itemRole(v, event); role != None {
		return Part{Role: role, Call: t.call(event, Items)}
	}
	return Part{}
}

func isBlockPart(v, event *Value) bool {
	in := func(names ...string) bool {
		envelope := under(v.Parent(), names...)
		return envelope != event && envelope.Within(event)
	}
	switch {
	case v.Name == dialect.PartialJSONField: // ev.Delta.PartialJSON
		return v.Parent() != event || usedFor(v, dialect.BlockPieceLabel)
	case v.Parent() == event: // block.Name, after json.Unmarshal(ev.ContentBlock, &block)
		return isDecoded(event) && has(v.Owner, dialect.InputField) && usedFor(v, dialect.BlockStartLabel)
	case in(dialect.ContentBlockField): // ev.ContentBlock.Name
		return true
	}
	// ev.Start.ToolUse.Name, or Bedrock's ev.Value.Start.Value.Name
	return in(dialect.StartField, dialect.DeltaField) &&
		(in(dialect.ToolUseField) || typeSays(v.Owner, dialect.ToolUseWords...))
}

func itemRole(v, event *Value) Role {
	parent := v.Parent()
	switch {
	case v.Name == dialect.DeltaField: // ev.Delta
		isText := !gotype.Is[*types.Slice](v.Type) && under(v, dialect.ChoicesField) == nil
		if isText && usedFor(v, dialect.ItemArgumentsLabel) {
			return Args
		}
	case named(parent, dialect.ItemField): // ev.Item.Name
		if !has(parent.Owner, dialect.OutputIndexField) && !usedFor(v, dialect.ItemLabel) {
			return None
		}
		if v.Name == dialect.IDField {
			return Index // every event quotes it, and no tool result does
		}
		return RoleOf(v.Name)
	case parent == event && v.Name != dialect.IDField && under(v, dialect.ToolCallsField) == nil: // ev.Arguments
		isEvent := v.Owner == nil || has(v.Owner, dialect.OutputIndexField, dialect.ItemIDField)
		if isEvent && usedFor(v, dialect.ItemArgumentsLabel) {
			return RoleOf(v.Name)
		}
	}
	return None
}

// listPart recognises the fields of a value that is a call.
func (t *Trace) listPart(v *Value) Part {
	role := RoleOf(v.Name)
	if role == None || !fits(v.Type, role) && !gotype.Is[*types.Interface](v.Type) {
		return Part{}
	}
	hasCallID := has(v.Owner, dialect.CallIDField, dialect.ToolCallIDField) ||
		v.Owner == nil && usedFor(v, dialect.FunctionCallLabel)
	if v.Name == dialect.IDField && hasCallID {
		return Part{} // the id of an item or an event
	}
	call := t.callAt(v.Parent(), v.Owner)
	if call == nil {
		call = t.callAt(above(v), nil)
	}
	inCallBlock := func(use Use) bool { return isCallBlock(use.Point, v.Parent()) }
	if call == nil && role != Index && slices.ContainsFunc(v.Uses, inCallBlock) {
		call = t.call(v.Parent(), Chat)
	}
	if call == nil {
		return Part{}
	}
	return Part{Role: role, Call: call}
}

// isCallBlock matches a block under: if block.Type == "tool_use".
func isCallBlock(p Point, block *Value) bool {
	isCall := func(label string) bool { return slices.Contains(dialect.CallLabel, label) }
	return p.Knows(func(fact *Fact) bool {
		return fact.Cond.Kind != flow.Present && slices.ContainsFunc(fact.Labels, isCall) &&
			fact.Mentions(func(input *Value) bool { return input.Parent() == block })
	})
}

// callAt returns the call that v is, or whose name and arguments it holds; or nil.
// typ is v's type, if an assertion tells more than v does.
func (t *Trace) callAt(v *Value, typ types.Type) *Call {
	v = v.Bare()
	if call := t.calls[v]; call != nil {
		return call
	}
	if typ == nil {
		typ = v.Type
	}
	switch {
	case named(v, dialect.WrapperFields...):
		if call := t.callAt(v.Parent(), v.Owner); call != nil || !isGeminiField(v, typ) {
			return call
		}
		return t.call(v, Gemini)
	case v.Is(flow.Const, flow.Unknown) || gotype.Is[*types.Slice](typ):
		return nil
	case isGemini(typ):
		return t.call(v, Gemini)
	case v.Kind == flow.Elem && isPublic(v.Parent(), dialect.CallListFields), isPublic(v, dialect.CallFields),
		t.Model.IsCallType(typ):
		return t.call(v, Chat)
	}
	return nil
}

// isGeminiField tells part.FunctionCall from the legacy message.FunctionCall, one call with no id and no index.
func isGeminiField(v *Value, typ types.Type) bool {
	inMessage := named(v.Parent(), dialect.DeltaField, dialect.MessageField) ||
		has(v.Owner, dialect.RoleField, dialect.ToolCallsField)
	onWire := v.Var == nil || v.Tag != "" || isGemini(typ)
	return v.Name == dialect.FunctionCallField && onWire && !inMessage
}

// isPublic reports whether v has one of the names as a part of a format or an API, where names say what they hold.
func isPublic(v *Value, names []string) bool {
	return named(v, names...) && (v.Var == nil || v.Var.Exported())
}

// Carried returns the parts that v was computed from, as the code at p sees them.
func (t *Trace) Carried(v *Value, p Point) []Part {
	var parts []Part
	for _, input := range v.Inputs() {
		part := t.PartOf(input)
		// One field carries every kind of delta in a Responses stream.
		isOther := named(part.Value, dialect.DeltaField) &&
			!typeSays(part.Value.Owner, dialect.ItemArgumentsLabel...) && !Labelled(p, dialect.ItemArgumentsLabel...)
		if part.Role != None && !isOther && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return parts
}

// Exactly returns the part that v is whenever it is not empty, give or take some characters that were cleaned out.
func (t *Trace) Exactly(v *Value) Part {
	var only Part
	for _, option := range v.Options() {
		if option.Kind == flow.Address && len(option.Base.Stores) == 1 {
			option = option.Base.Stores[0].Value
		}
		for option.Does == libcall.Tidies {
			option = option.Args[0]
		}
		if option.IsZero() {
			continue
		}
		part := t.PartOf(option)
		if part.Role == None || only.Role != None && only != part {
			return Part{}
		}
		only = part
	}
	return only
}

// Is returns a test for the values that may be one of the given parts of call.
func (t *Trace) Is(call *Call, roles ...Role) func(*Value) bool {
	return func(v *Value) bool {
		return v != nil && slices.ContainsFunc(v.Options(), func(option *Value) bool {
			part := t.PartOf(option)
			return part.Call == call && slices.Contains(roles, part.Role)
		})
	}
}

// Reads reports whether the code does more with one of these parts of call than log it, or check that it is sane.
func (t *Trace) Reads(call *Call, roles ...Role) bool {
	return slices.ContainsFunc(call.Parts, func(part Part) bool {
		v := part.Value
		return slices.Contains(roles, part.Role) && (len(v.Uses) > t.idle[v] || len(v.StoredBy) > 0)
	})
}

// member returns the field of call that carries role, whether the code reads it or not; or nil.
func (t *Trace) member(call *Call, role Role) *Value {
	for _, part := range call.Parts {
		isItemID := role == Index && (named(part.Value, dialect.ItemIDField) || !fits(part.Value.Type, Index))
		if part.Role == role && !isItemID {
			return part.Value
		}
	}
	// Try the structs that the other parts are read from, and the structs around those.
	for _, part := range call.Parts {
		for step := part.Value; step != nil && step != call.Value; step = step.Parent() {
			if i := FieldFor(step.Owner, role); i >= 0 && t.PartOf(t.Field(step.Base, step.Owner, i)).Role == role {
				return t.Field(step.Base, step.Owner, i)
			}
		}
	}
	// In a generic map the id is where the protocol puts it.
	for _, part := range call.Parts {
		switch holder := part.Value.Parent(); {
		case role != ID || !call.Is(Raw) || part.Role != Name || part.Value.Owner != nil:
		case named(holder, dialect.ItemField):
			return t.Entry(holder, dialect.CallIDKey)
		case named(holder, dialect.ContentBlockField):
			return t.Entry(holder, dialect.IDField)
		case named(holder, dialect.FunctionField):
			return t.Entry(call.Value, dialect.IDField)
		}
	}
	return nil
}
