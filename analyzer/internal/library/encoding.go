package library

import (
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

func encodingModels() models { return jsonModels() }

func sdkModel(*types.Func) interp.Model { return nil }

// Decode returns one event of a stream as the library that declares t delivers it, or false if it cannot.
// If t has an UnmarshalJSON with a body, it must be called during a run.
func Decode(m *interp.Machine, text string, t types.Type) (v interp.Value, ok bool) {
	if method := m.Method(types.NewPointer(interp.Deref(t)), "UnmarshalJSON"); method != nil && !m.Knows(method) {
		return nil, false
	}
	m.Try(func() {
		v = m.Zero(t)
		ok = jsonmodel.Unmarshal(m, text, t, &v, jsonmodel.Options{}) == nil
	})
	return v, ok
}

// Encode returns the JSON that v has on the wire, or false if that cannot be had.
func Encode(m *interp.Machine, v interp.Value, t types.Type) (text string, ok bool) {
	m.Try(func() {
		encoder := &jsonmodel.Encoder{Machine: m, KeepHTML: true}
		var err error
		text, err = encoder.Marshal(v, t)
		ok = err == nil && encoder.Unknown == ""
	})
	return text, ok
}
