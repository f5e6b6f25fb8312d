package library

import (
	"bytes"
	"encoding/base64"
	"go/types"
	"io"
	"reflect"
	"strings"
	"time"
	"unicode"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func standardModels() models {
	all := models{}
	for _, add := range []func(models){
		addStrings, addBytes, addBuilder, addBuffer, addScalars, addRegexp, addCodecs, addFmt, addErrors,
		addIO, addPipe, addBufio, addSort, addSlices, addMaps, addIter, addLo, addList,
		addSync, addSyncMap, addAtomic, addErrgroup, addContext, addTime, addRandom, addWeb, addProcess,
	} {
		add(all)
	}
	return all
}

// hostVars are variables that no code changes.
var hostVars = map[string]any{
	"encoding/base64.StdEncoding":    base64.StdEncoding,
	"encoding/base64.URLEncoding":    base64.URLEncoding,
	"encoding/base64.RawStdEncoding": base64.RawStdEncoding,
	"encoding/base64.RawURLEncoding": base64.RawURLEncoding,
	"time.UTC":                       time.UTC,
	"time.Local":                     time.UTC,
	"unicode.Han":                    unicode.Han,
	"unicode.Latin":                  unicode.Latin,
}

func standardVar(m *interp.Machine, v *types.Var) interp.Value {
	switch name := v.Pkg().Path() + "." + v.Name(); {
	case hostVars[name] != nil:
		return fromHost(m, reflect.ValueOf(hostVars[name]), v.Type())
	case sentinels[name] != nil:
		return sentinel(m, name)
	case name == "io.Discard":
		return newObject("io.discard", nil, models{"Write": bound(io.Discard.Write)})
	case name == "crypto/rand.Reader":
		return newObject("rand.reader", nil, models{"Read": fillRandom})
	case interp.FullName(v.Type()) == "error" && m.Package(v.Pkg()) == nil:
		text := &interp.Guess{Origin: name, Value: v.Name()}
		return newObject("errors.errorString", nil, models{"Error": always(text)})
	}
	return nil
}

// Contents returns the text in a strings.Builder, a bytes.Buffer or a reader of memory, or the
// *interp.Map of a sync.Map. v, of type t, may also be a pointer to one or an interface that holds one.
func Contents(m *interp.Machine, v interp.Value, t types.Type) (interp.Value, bool) {
	switch v := invented(v).(type) {
	case interp.Iface:
		return Contents(m, v.Value, v.Type)
	case *interp.Object:
		if reader, ok := v.State.(*strings.Reader); ok {
			return unread(*reader), true
		}
		if inner, ok := v.State.(interp.Iface); ok && v.Name == nopCloser {
			return Contents(m, inner, nil)
		}
	case *interp.Value:
		if v == nil || t == nil {
			break
		}
		if fields, ok := invented(*v).(interp.Struct); ok {
			return structContents(m, fields, gotype.Pointee(t))
		}
	case interp.Struct:
		return structContents(m, v, t)
	}
	return nil, false
}

// invented returns v, or the default of a guess if it has one yet.
func invented(v interp.Value) interp.Value {
	if guess, ok := v.(*interp.Guess); ok {
		return guess.Value
	}
	return v
}

func structContents(m *interp.Machine, v interp.Struct, t types.Type) (interp.Value, bool) {
	switch interp.FullName(t) {
	case "strings.Builder":
		return string(hostState[builder](hidden(m, interp.New(v), t)).text), true
	case "bytes.Buffer":
		buffer := hostState[bytes.Buffer](hidden(m, interp.New(v), t))
		return buffer.String(), true
	case "strings.Reader":
		return unread(hostState[strings.Reader](hidden(m, interp.New(v), t))), true
	case "bytes.Reader":
		return unread(hostState[bytes.Reader](hidden(m, interp.New(v), t))), true
	case "sync.Map":
		if table, ok := (*hidden(m, interp.New(v), t)).(*interp.Map); ok {
			return table, true
		}
		return new(interp.Map), true
	}
	return nil, false
}

// unread takes a copy of the reader, so that the original stays where it is.
func unread[R any, P interface {
	*R
	io.WriterTo
}](reader R) string {
	var text strings.Builder
	_, _ = P(&reader).WriteTo(&text) // a Builder never fails
	return text.String()
}

func newObject(name string, state interp.Value, methods models) interp.Iface {
	return (&interp.Object{Name: name, Methods: methods, State: state}).Iface()
}

// isForeign reports whether only the World knows what v holds, and so it seems to have every method.
func isForeign(v interp.Iface) bool {
	object, ok := v.Value.(*interp.Object)
	return ok && object.Open
}

// offers reports whether v is known to have a method.
func offers(m *interp.Machine, v interp.Iface, method string) bool {
	if isForeign(v) {
		return v.Value.(*interp.Object).Methods[method] != nil
	}
	return m.HasMethod(v, method)
}

func always(result interp.Value) interp.Model {
	return func(*interp.Call) interp.Value { return result }
}

// effect models a function that has no results.
func effect(do func(*interp.Call)) interp.Model {
	return func(c *interp.Call) interp.Value {
		do(c)
		return nil
	}
}

func newFunc(name string, model interp.Model) *interp.Func {
	return &interp.Func{Name: name, Model: model}
}

// holds calls a function of the code's that returns a bool.
func holds(m *interp.Machine, predicate interp.Value, args ...interp.Value) bool {
	return decision(m, m.Apply(predicate, args...)).(bool)
}

// decision returns a value on which a model branches. The World is not asked, so it must not come from unknown code.
func decision(m *interp.Machine, v interp.Value) interp.Value {
	if guess, ok := v.(*interp.Guess); ok && guess.Derived {
		m.Refuse("a choice that rests on %s", guess.Origin)
	}
	return m.Plain(v)
}

func panicWith(m *interp.Machine, text string) {
	m.Panic(interp.Iface{Type: types.Typ[types.String], Value: text})
}

// addUnder adds models whose names begin with prefix.
func (all models) addUnder(prefix string, named models) {
	for name, model := range named {
		all[prefix+name] = model
	}
}

// charge makes the models of functions pay for their result first.
func (all models) charge(size func(*interp.Call) int64, names ...string) {
	for _, name := range names {
		all[name] = sized(size, all[name])
	}
}

// argument returns a size for [models.charge]: that of an integer argument.
func argument(i int) func(*interp.Call) int64 {
	return func(c *interp.Call) int64 { return int64(max(c.Int(i), 0)) }
}
