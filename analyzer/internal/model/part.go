package model

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// A Part is a value that carries one part of a call.
type Part struct {
	Role  Role
	Call  *Call
	Value *flow.Value
}

func (t *Trace) findCalls() {
	// An event's index means something only once its other parts have shown what it is.
	for _, indexes := range []bool{false, true} {
		for _, field := range t.Fields {
			if len(field.Uses) > 0 && (RoleOf(field.Name) == Index || field.Name == "itemid") == indexes {
				t.PartOf(field)
			}
		}
	}
}

// PartOf returns the part that v is; its Role is None if it is none.
func (t *Trace) PartOf(v *flow.Value) Part {
	if v = v.Bare(); named(v, "ofstring") {
		v = v.Parent()
	}
	if v.Kind != flow.Field || RoleOf(v.Name) == None && !named(v, "delta", "itemid") {
		return Part{}
	}
	part, ok := t.parts[v]
	if !ok {
		if part = t.eventPart(v); part.Role == None {
			part = t.listPart(v)
		}
		if part.Value = v; part.Role != None {
			part.Call.Parts = append(part.Call.Parts, part)
		}
		t.parts[v] = part
	}
	return part
}

// eventPart recognises the dialects in which a whole event is about one call.
func (t *Trace) eventPart(v *flow.Value) Part {
	role, parent := RoleOf(v.Name), v.Parent()
	event := parent
	for named(event, envelopes...) {
		event = event.Parent()
	}
	in := func(names ...string) bool {
		envelope := under(parent, names...)
		return envelope != nil && envelope != event && envelope.Within(event)
	}
	usedFor := func(words ...string) bool {
		return typeSays(v.Owner, words...) || slices.ContainsFunc(v.Uses, func(use flow.Use) bool { return Labelled(use.Point, words...) })
	}
	switch known := t.calls[event]; {
	case role == Index || v.Name == "itemid":
		if known != nil && (known.Dialect == Blocks || known.Dialect == Items) {
			return Part{Role: Index, Call: known}
		}
	case v.Name == "partialjson" && (parent != event || usedFor("inputjsondelta")),
		role != None && parent == event && isDecoded(event) && fieldNamed(v.Owner, "input") >= 0 && usedFor("contentblockstart"),
		role != None && in("contentblock"),
		role != None && in("start", "delta") && (in("tooluse") || typeSays(v.Owner, "tooluseblock")):
		return Part{Role: role, Call: t.call(event, Blocks)}
	case v.Name == "delta":
		if !flow.Is[*types.Slice](v.Type) && under(v, "choices") == nil && usedFor("functioncallarguments") {
			return Part{Role: Args, Call: t.call(event, Items)}
		}
	case named(parent, "item") && (fieldNamed(parent.Owner, "outputindex") >= 0 || usedFor("outputitem")):
		if v.Name == "id" {
			role = Index // every event quotes it, and no tool result does
		}
		return Part{Role: role, Call: t.call(event, Items)}
	case parent == event && under(v, "toolcalls") == nil && usedFor("functioncallarguments") && v.Name != "id" &&
		(v.Owner == nil || fieldNamed(v.Owner, "outputindex", "itemid") >= 0):
		return Part{Role: role, Call: t.call(event, Items)}
	}
	return Part{}
}

// listPart recognises the fields of a value that is a call.
func (t *Trace) listPart(v *flow.Value) Part {
	role := RoleOf(v.Name)
	if role == None || !fits(v.Type, role) && !flow.Is[*types.Interface](v.Type) {
		return Part{}
	}
	if v.Name == "id" && (fieldNamed(v.Owner, "callid", "toolcallid") >= 0 ||
		v.Owner == nil && slices.ContainsFunc(v.Uses, func(use flow.Use) bool { return Labelled(use.Point, "functioncall") })) {
		return Part{} // the id of an item or an event
	}
	call := t.CallAt(v.Parent(), v.Owner)
	if call == nil && role != Index && slices.ContainsFunc(v.Uses, func(use flow.Use) bool { return labelledCall(use.Point, v.Parent()) }) {
		call = t.call(v.Parent(), Chat)
	}
	if call == nil {
		return Part{}
	}
	return Part{Role: role, Call: call}
}

// labelledCall reports whether, at p, the type of the block v is known to be a call's.
func labelledCall(p flow.Point, v *flow.Value) bool {
	return p.Knows(func(fact *flow.Fact) bool {
		return slices.ContainsFunc(fact.Labels(), func(label string) bool { return label == "tool_use" || label == "function_call" }) &&
			fact.Mentions(func(input *flow.Value) bool { return input.Parent() == v })
	})
}

// CallAt returns the call that v is, or whose name and arguments it holds; or nil.
// typ is v's type, if an assertion tells more than v does.
func (t *Trace) CallAt(v *flow.Value, typ types.Type) *Call {
	v = v.Bare()
	if call := t.calls[v]; call != nil {
		return call
	}
	if typ == nil {
		typ = v.Type
	}
	if named(v, wrappers...) {
		if call := t.CallAt(v.Parent(), v.Owner); call != nil || v.Name != "functioncall" {
			return call
		}
		// The legacy function_call is one call with no id and no index.
		if named(v.Parent(), "delta", "message") || fieldNamed(v.Owner, "role", "toolcalls") >= 0 || v.Var != nil && v.Tag == "" && !isGemini(typ) {
			return nil
		}
		return t.call(v, Gemini)
	}
	list := v
	if v.Kind == flow.Elem {
		list = v.Parent()
	}
	switch {
	case v.Kind == flow.Const || flow.Is[*types.Slice](typ):
	case isGemini(typ):
		return t.call(v, Gemini)
	case v.Kind == flow.Elem && named(list, "toolcalls", "toolcalldeltas", "tooluses") && isPublic(list),
		v.Kind == flow.Field && named(v, "toolcall", "toolcalldelta", "tooluse", "toolrequest") && isPublic(v),
		t.Model.IsCallType(typ):
		return t.call(v, Chat)
	}
	return nil
}

// isPublic reports whether a field's name is a part of a format or an API, and so says what it holds.
func isPublic(field *flow.Value) bool { return field.Var == nil || field.Var.Exported() }

// Carried returns the parts that v was computed from, as the code at p sees them.
func (t *Trace) Carried(v *flow.Value, p flow.Point) []Part {
	var parts []Part
	for _, input := range v.Inputs() {
		part := t.PartOf(input)
		if part.Role == None || slices.Contains(parts, part) {
			continue
		}
		// One field carries every kind of delta in a Responses stream.
		if part.Call.Dialect == Items && named(part.Value, "delta") &&
			!typeSays(part.Value.Owner, "functioncallarguments") && !Labelled(p, "functioncallarguments") {
			continue
		}
		parts = append(parts, part)
	}
	return parts
}

// Exactly returns the part that v is whenever it is not empty.
func (t *Trace) Exactly(v *flow.Value) Part {
	var only Part
	for _, option := range v.Options() {
		if option.IsZero() {
			continue
		}
		if option.Kind == flow.Address && len(option.Base.Stores) == 1 {
			option = option.Base.Stores[0].Value
		}
		part := t.PartOf(option)
		if part.Role == None || only.Role != None && only != part {
			return Part{}
		}
		only = part
	}
	return only
}

// Is returns a test for the values that are one of the given parts of call.
func (t *Trace) Is(call *Call, roles ...Role) func(*flow.Value) bool {
	return func(v *flow.Value) bool {
		if v == nil {
			return false
		}
		return slices.ContainsFunc(v.Options(), func(option *flow.Value) bool {
			part := t.PartOf(option)
			return part.Call == call && slices.Contains(roles, part.Role)
		})
	}
}

// Reads reports whether the code does more with a part of call than print it.
func (t *Trace) Reads(call *Call, role Role) bool {
	if t.printed == nil {
		t.printed = map[*flow.Value]int{}
		for _, c := range t.Calls {
			for i := 0; i < len(c.Args) && c.Prints(); i++ {
				for _, input := range c.Args[i].Inputs() {
					t.printed[input]++
				}
			}
		}
	}
	return slices.ContainsFunc(call.Parts, func(part Part) bool {
		return part.Role == role && (len(part.Value.Uses) > t.printed[part.Value] || len(part.Value.Homes) > 0)
	})
}

// Member returns the field of call that carries role, whether the code reads it or not; or nil.
func (t *Trace) Member(call *Call, role Role) *flow.Value {
	for _, part := range call.Parts {
		if part.Role == role && !named(part.Value, "itemid") && (role != Index || fits(part.Value.Type, Index)) {
			return part.Value
		}
	}
	// Try the structs that the other parts are read from, and the structs around those.
	for _, part := range call.Parts {
		for step := part.Value; step != nil && step != call.Value; step = step.Parent() {
			if i := FieldFor(step.Owner, role); i >= 0 {
				if field := t.Field(step.Base, step.Owner, i); t.PartOf(field).Role == role {
					return field
				}
			}
		}
	}
	if role == ID && call.Raw {
		return t.unreadID(call)
	}
	return nil
}

// unreadID returns where the protocol puts the id of a call that is read as a generic map.
func (t *Trace) unreadID(call *Call) *flow.Value {
	for _, part := range call.Parts {
		switch holder := part.Value.Parent(); {
		case part.Role != Name || part.Value.Owner != nil:
		case named(holder, "item"):
			return t.Entry(holder, "call_id")
		case named(holder, "contentblock"):
			return t.Entry(holder, "id")
		case named(holder, "function"):
			return t.Entry(call.Value, "id")
		}
	}
	return nil
}
