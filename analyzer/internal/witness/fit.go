package witness

import (
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A fit is a way to turn an event into values of one type.
type fit struct {
	typ  types.Type
	kind fitKind
	path string // of the part of the event that it takes
	// field and inner say where an envelope, such as struct{Chunk *Chunk; Err error}, holds the event.
	field int
	inner *fit
}

type fitKind int

const (
	asJSON     fitKind = iota // decoded
	asPayload                 // the event's text
	asLine                    // that text after "data: "
	asFrame                   // all the lines of the event
	asEnvelope                // in a field of a struct
	asResult                  // parsed by gjson
	asShape                   // put into the program's own types, by their fields
	asBody                    // the frames of all events in one text
	asTaped                   // as the entry's producer passes it on
)

// carried is what a type must keep of the simplest witness to count as its chunk.
const carried = nameMark | headMark

type fitKey struct {
	typ   types.Type
	input *dialect.Input
	path  string
}

// fitOf returns the way in which t holds the events of the run's input, or nil.
func (w *world) fitOf(t types.Type) *fit { return w.fitAt(t, "") }

func (w *world) fitAt(t types.Type, path string) *fit {
	if p := w.entry.producer; p != nil && w.program.Identical(t, p.event) {
		return &fit{typ: t, kind: asTaped}
	} else if !w.takesWire() {
		return nil
	}
	key := fitKey{t, w.entry.input, path}
	found, known := w.fits[key]
	if !known {
		w.fits[key] = nil // for a type that holds itself
		found = w.findFit(t, path)
		w.fits[key] = found
	}
	return found
}

func (w *world) findFit(t types.Type, path string) *fit {
	if isGeneric(t) || gotype.IsText(t) || isStandardType(t) || w.isForChatHistory(t) {
		return nil
	}
	if direct := (&fit{typ: t, path: path}); w.carries(direct) {
		return direct
	}
	fields, ok := gotype.Pointee(t).Underlying().(*types.Struct)
	if !ok || path != "" || fields.NumFields() > maxEnvelopeFields || !w.entry.isStream() {
		return nil
	}
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if !field.Exported() && field.Pkg() != w.pass.Pkg {
			continue
		}
		if gotype.IsText(field.Type()) && dataName.MatchString(field.Name()) {
			return &fit{typ: t, kind: asEnvelope, field: i, inner: &fit{typ: field.Type(), kind: asPayload}}
		}
		if inner := (&fit{typ: field.Type()}); !isGeneric(inner.typ) && !gotype.IsText(inner.typ) && w.carries(inner) {
			return &fit{typ: t, kind: asEnvelope, field: i, inner: inner}
		}
	}
	return nil
}

const maxEnvelopeFields = 6

// isForChatHistory reports whether t is offered Anthropic's blocks, has a list of calls, and has no field for a
// block's input. Raw content would hold them all the same, but no client puts them there.
func (w *world) isForChatHistory(t types.Type) bool {
	if w.entry.input != &dialect.Anthropic.History {
		return false
	}
	words := w.survey.wordsOfType(t, 0)
	return words&anyOf(callsWord) != 0 && words&anyOf(dialect.InputField) == 0
}

// carries reports whether the name and the arguments of a call survive f, in members of their own.
func (w *world) carries(f *fit) bool {
	switch gotype.Pointee(f.typ).Underlying().(type) {
	case *types.Interface:
	case *types.Struct, *types.Slice:
		if w.survey.wordsOfType(f.typ, 0)&anyOf(argumentWords) == 0 && f.kind != asShape {
			return false
		}
	default:
		return false
	}
	for _, simplest := range w.entry.input.Witnesses {
		if simplest.Base != "" {
			continue
		}
		var found marks
		for _, event := range simplest.Events {
			if !marksOf(event).has(carried) {
				continue
			}
			for _, v := range w.deliver(event, f) {
				found |= marksIn(picture(w.m, v, f.typ))
			}
		}
		if found&carried == carried {
			return true
		}
	}
	return false
}

// deliver returns the values that an event gives: one, or one for each part of it that f takes.
func (w *world) deliver(event string, f *fit) (values []interp.Value) {
	switch f.kind {
	case asPayload:
		return []interp.Value{textAs(event, f.typ)}
	case asLine:
		return []interp.Value{textAs("data: "+event, f.typ)}
	case asFrame:
		return []interp.Value{textAs(w.entry.format.Frame(new(dialect.Witness), []string{event})[0], f.typ)}
	case asEnvelope:
		for _, v := range w.deliver(event, f.inner) {
			values = append(values, w.envelope(event, f, v))
		}
		return values
	}
	for _, text := range w.parts(event, f.path) {
		if v, ok := w.decode(text, f); ok {
			values = append(values, v)
		}
	}
	return values
}

func (w *world) decode(text string, f *fit) (interp.Value, bool) {
	switch f.kind {
	case asResult:
		parse := packageOf(f.typ).Scope().Lookup(gjsonParse)
		if fn, ok := parse.(*types.Func); ok {
			return w.m.CallFunc(fn, nil, text), true
		}
		return nil, false
	case asShape:
		return w.shape(dialect.Parse(text), f.typ, 0), true
	}
	return library.Decode(w.m, text, f.typ)
}

// parts returns the JSON of what lies at path in an event. The path "*" gives the one member of an object.
func (w *world) parts(event, path string) (texts []string) {
	if path == "" {
		return []string{event}
	}
	key := [2]string{event, path}
	if texts, known := w.partsOf[key]; known {
		return texts
	}
	node := dialect.Parse(event)
	found := node.All(path)
	if path == "*" && node != nil {
		found = node.Items
	}
	for _, part := range found {
		texts = append(texts, part.JSON())
	}
	w.partsOf[key] = texts
	return texts
}

func (w *world) envelope(event string, f *fit, content interp.Value) interp.Value {
	t := gotype.Pointee(f.typ)
	fields, value := t.Underlying().(*types.Struct), w.m.Zero(t).(interp.Struct)
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if w.entry.format.Named && gotype.IsText(field.Type()) && eventTypeName.MatchString(field.Name()) {
			value[i] = textAs(dialect.EventType(event), field.Type())
		}
	}
	if value[f.field] = content; t != f.typ {
		return interp.New(value)
	}
	return value
}
