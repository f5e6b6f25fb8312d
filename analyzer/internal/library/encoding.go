package library

import (
	"go/types"
	"io"
	"maps"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/sdks"
)

func encodingModels() models {
	all := jsonModels()
	for _, more := range []models{
		jsonTwinModels(all), sonicNodeModels(), gjsonModels(), sjsonModels(), webModels(), fasthttpModels(),
	} {
		maps.Copy(all, more)
	}
	return all
}

// forSDKs lends the SDKs' models those of the standard library.
type forSDKs struct{}

func (forSDKs) Error(m *interp.Machine, err error) interp.Iface {
	return jsonError(&interp.Call{Machine: m}, err)
}

func (forSDKs) Reader(m *interp.Machine, reader interp.Value) io.Reader {
	return readerToHost(m, m.Plain(reader).(interp.Iface))
}

func sdkModel(fn *types.Func) interp.Model { return sdks.Model(fn, forSDKs{}) }

// moduleVar returns the value of a variable outside the standard library, or nil.
func moduleVar(m *interp.Machine, v *types.Var) interp.Value {
	if config := jsonConfig(v); config != nil {
		return config
	}
	if v.Pkg().Path() == sonic+"/ast" && v.Name() == "ErrNotExist" {
		return noNode(m)
	}
	return sdks.Var(m, v, forSDKs{})
}

// Decode returns one event of a stream as the library that declares t delivers it, or false if it cannot.
// It must be called during a run.
func Decode(m *interp.Machine, text string, t types.Type) (v interp.Value, ok bool) {
	node, err := jsonmodel.Parse(m, text)
	if err != nil {
		return nil, false
	}
	m.Try(func() {
		v = m.Zero(t)
		var handled bool
		if ok, handled = sdks.Decode(m, node, t, &v, forSDKs{}); !handled && isDecodable(m, t) {
			ok = jsonmodel.Store(m, node, t, &v, jsonmodel.Options{}) == nil
		}
	})
	return v, ok
}

func isDecodable(m *interp.Machine, t types.Type) bool {
	method := m.Method(types.NewPointer(gotype.Pointee(t)), "UnmarshalJSON")
	return method == nil || m.Knows(method)
}

// Encode returns the JSON that v has on the wire, or false if that cannot be had. It must be called during a run.
func Encode(m *interp.Machine, v interp.Value, t types.Type) (text string, ok bool) {
	encoder := &jsonmodel.Encoder{Machine: m, KeepHTML: true}
	encoder.Instead = func(v interp.Value, t types.Type) (string, bool, bool) { return sdks.Encode(m, v, t, forSDKs{}) }
	m.Try(func() {
		var err error
		text, err = encoder.Marshal(v, t)
		ok = err == nil && encoder.Unknown == ""
	})
	return text, ok
}
