package wire

import (
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/go-faster/jx"

	"github.com/toolcallvet/toolcallvet/assembler"
)

var (
	errTooManyValues = errors.New("too many values")
	errTooDeep       = errors.New("nested too deeply")
	errTrailingText  = errors.New("text after the value")
)

// A tree is one parsed event. Members come in any order, and one may say what
// another means, so an event is indexed in one pass and then read at will.
// The nodes point into the event's bytes and are reused for the next event.
type tree struct {
	nodes   []node // in document order
	decoder jx.Decoder
}

type node struct {
	name []byte // of an object's member
	raw  []byte // of a value that has no nodes below it
	kind jx.Type
	size int // this node and all below it
}

func (t *tree) parse(data []byte) error {
	t.nodes = t.nodes[:0]
	t.decoder.ResetBytes(data)
	if err := t.index(nil, 1); err != nil {
		return err
	}
	if t.decoder.Skip() != io.EOF {
		return errTrailingText
	}
	return nil
}

func (t *tree) index(name []byte, depth int) (err error) {
	at, kind := len(t.nodes), t.decoder.Next()
	if at == MaxEventValues {
		return errTooManyValues
	}
	t.nodes = append(t.nodes, node{name: name, kind: kind})
	switch {
	case kind != jx.Object && kind != jx.Array, holdsArguments(name):
		t.nodes[at].raw, err = t.decoder.Raw()
	case depth > assembler.MaxDepth:
		err = errTooDeep
	case kind == jx.Object:
		err = t.decoder.ObjBytes(func(_ *jx.Decoder, key []byte) error { return t.index(key, depth+1) })
	default:
		err = t.decoder.Arr(func(*jx.Decoder) error { return t.index(nil, depth+1) })
	}
	t.nodes[at].size = len(t.nodes) - at
	return err
}

// holdsArguments reports whether a member is kept as text, to be passed on as sent.
func holdsArguments(name []byte) bool {
	return string(name) == "arguments" || string(name) == "args" || string(name) == "input"
}

func (t *tree) root() value { return t.nodes }

// A value is a node followed by all below it. It is empty if it is missing,
// and every method allows for that.
type value []node

// exists reports whether v is neither missing nor null.
func (v value) exists() bool { return len(v) > 0 && v[0].kind != jx.Null }

func (v value) is(kind jx.Type) bool { return len(v) > 0 && v[0].kind == kind }

func (v value) isString() bool { return v.is(jx.String) }

func (v value) isTrue() bool { return string(v.raw()) == "true" }

// filled reports whether v holds anything but zero values, which is how a
// server without omitempty leaves a member out.
func (v value) filled() bool {
	return slices.ContainsFunc(v, func(n node) bool {
		return !slices.Contains([]string{"", `""`, "0", "false", "null"}, string(n.raw))
	})
}

func (v value) name() []byte {
	if len(v) == 0 {
		return nil
	}
	return v[0].name
}

func (v value) raw() []byte {
	if len(v) == 0 {
		return nil
	}
	return v[0].raw
}

// word returns what stands between a string's quotes, escapes and all.
func (v value) word() []byte {
	if !v.isString() {
		return nil
	}
	return v[0].raw[1 : len(v[0].raw)-1]
}

// text returns a string's contents, or "" for any other value.
func (v value) text() string { return unescape(v.word()) }

// get returns an object's member.
func (v value) get(name string) value {
	for i := 1; i < len(v); i += v[i].size {
		if string(v[i].name) == name {
			return v[i : i+v[i].size]
		}
	}
	return nil
}

// members yields what lies directly below v.
func (v value) members() iter.Seq[value] {
	return func(yield func(value) bool) {
		for i := 1; i < len(v) && yield(v[i:i+v[i].size]); {
			i += v[i].size
		}
	}
}

// each yields an array's elements, or a lone value in place of an array.
func (v value) each() iter.Seq[value] {
	return func(yield func(value) bool) {
		i := 0
		if v.is(jx.Array) {
			i = 1
		}
		for ; i < len(v); i += v[i].size {
			if element := v[i : i+v[i].size]; element.exists() && !yield(element) {
				return
			}
		}
	}
}
