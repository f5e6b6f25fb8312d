package wire

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

// A value is a part of an event. Members come in any order, and one may say
// what another means, so an event is indexed first and then read at will.
// The zero value is a missing one, and every method allows for that.
type value struct {
	tree *jsonscan.Tree
	at   int
}

// A kind is one of JSON's types, or missing.
type kind byte

const (
	missing kind = iota
	null
	boolean
	number
	str
	array
	object
)

func (v value) kind() kind {
	if v.tree == nil {
		return missing
	}
	switch v.tree.First(v.at) {
	case '"':
		return str
	case '{':
		return object
	case '[':
		return array
	case 'n':
		return null
	case 't', 'f':
		return boolean
	default:
		return number
	}
}

// exists reports whether v is neither missing nor null.
func (v value) exists() bool { return v.tree != nil && v.tree.First(v.at) != 'n' }

func (v value) isString() bool { return v.tree != nil && v.tree.First(v.at) == '"' }

func (v value) isTrue() bool { return v.raw() == "true" }

// filled reports whether v holds anything but zero values, which is how a
// server without omitempty leaves a member out.
func (v value) filled() bool {
	if k := v.kind(); k != object && k != array {
		return !slices.Contains([]string{"", `""`, "0", "false", "null"}, v.raw())
	}
	for member := range v.members() {
		if member.filled() {
			return true
		}
	}
	return holdsArguments(v.name()) && len(v.raw()) > len("{}")
}

func (v value) name() string {
	if v.tree == nil {
		return ""
	}
	return v.tree.Name(v.at)
}

func (v value) raw() string {
	if v.tree == nil {
		return ""
	}
	return v.tree.Raw(v.at)
}

// text returns a string's contents, or "" for any other value. They may share
// the event's memory.
func (v value) text() string {
	if raw := v.raw(); raw != "" && raw[0] == '"' {
		return jsonscan.Unescape(raw[1 : len(raw)-1])
	}
	return ""
}

// clone is text for a string that is kept, and must not keep its event.
func (v value) clone() string { return strings.Clone(v.text()) }

// count returns a number of tokens, or 0 for any other value.
func (v value) count() int {
	n, err := strconv.ParseFloat(v.raw(), 64)
	if err != nil || n < 0 || n > math.MaxInt32 {
		return 0
	}
	return int(n)
}

// get returns an object's member.
func (v value) get(name string) value {
	if v.tree != nil {
		if v.at = v.tree.Member(v.at, name); v.at != 0 {
			return v
		}
	}
	return value{}
}

// members yields what lies directly below v.
func (v value) members() iter.Seq[value] {
	return func(yield func(value) bool) {
		if v.tree == nil {
			return
		}
		for at, end := v.at+1, v.tree.End(v.at); at < end && yield(value{v.tree, at}); {
			at = v.tree.End(at)
		}
	}
}

// each yields an array's elements, or a lone value in place of an array.
func (v value) each() iter.Seq[value] {
	return func(yield func(value) bool) {
		at := v.at
		if v.kind() == array {
			at++
		}
		for ; v.tree != nil && at < v.tree.End(v.at); at = v.tree.End(at) {
			if element := (value{v.tree, at}); element.exists() && !yield(element) {
				return
			}
		}
	}
}
