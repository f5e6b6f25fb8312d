package interp

import (
	"go/types"
	"iter"
	"slices"
	"unicode/utf8"

	"golang.org/x/tools/go/ssa"
)

// A Map is a map that remembers the order of its keys. The zero Map is empty.
type Map struct {
	entries []*entry // with those that were deleted
	byKey   map[Value]*entry
}

type entry struct {
	key, value Value
	deleted    bool
}

// Len returns the number of entries.
func (t *Map) Len() int {
	if t == nil {
		return 0
	}
	return len(t.byKey)
}

// All yields the entries, oldest first. For the order that code sees, use [Machine.Range].
func (t *Map) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for i := 0; t != nil && i < len(t.entries); i++ {
			if e := t.entries[i]; !e.deleted && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// Range yields the entries as a range statement does.
func (m *Machine) Range(t *Map) iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for _, e := range m.order(t) {
			if !e.deleted && !yield(Copy(e.key), Copy(e.value)) {
				return
			}
		}
	}
}

func (m *Machine) order(t *Map) []*entry {
	if t == nil {
		return nil
	}
	m.Spend(int64(len(t.entries)))
	m.Notify(Ranged, nil, t)
	entries := slices.Clone(t.entries)
	if m.ReverseMaps {
		slices.Reverse(entries)
	}
	return entries
}

// Lookup returns a copy of the value under key.
func (m *Machine) Lookup(t *Map, key Value) (Value, bool) {
	hash := m.hash(key)
	if t == nil || t.byKey[hash] == nil {
		return nil, false
	}
	return m.copy(t.byKey[hash].value), true
}

// Update sets the value under key.
func (m *Machine) Update(t *Map, key, value Value) {
	if t == nil {
		m.Fault("assignment to entry in nil map")
		return
	}
	hash := m.hash(key)
	if e := t.byKey[hash]; e != nil {
		e.key, e.value = key, value
		return
	}
	if t.byKey == nil {
		t.byKey = map[Value]*entry{}
	}
	m.Allocate(6 * cellSize)
	e := &entry{key: key, value: value}
	t.entries, t.byKey[hash] = append(t.entries, e), e
}

// Delete removes the entry under key.
func (m *Machine) Delete(t *Map, key Value) {
	if hash := m.hash(key); t != nil && t.byKey[hash] != nil {
		t.byKey[hash].deleted = true
		delete(t.byKey, hash)
	}
}

// Clear removes every entry.
func (t *Map) Clear() {
	if t == nil {
		return
	}
	for _, e := range t.entries {
		e.deleted = true
	}
	*t = Map{}
}

// A pair makes one comparable host value of two.
type pair struct{ first, rest Value }

// hash returns a host value that is equal for equal values, and faults where Go cannot compare.
func (m *Machine) hash(v Value) Value {
	switch v := m.Plain(v).(type) {
	case string:
		m.Scan(len(v))
		return v
	case Struct:
		return m.hashAll(v)
	case Array:
		return m.hashAll(v)
	case ByteArray:
		return m.hash(string(v))
	case Iface:
		if v.Type == nil {
			return pair{}
		}
		return pair{m.typeName(v.Type), m.hash(v.Value)}
	case Slice, []byte, *Map, *Func:
		m.Fault("comparing uncomparable type")
		return nil
	default:
		return v
	}
}

func (m *Machine) hashAll(values []Value) Value {
	m.Spend(int64(len(values)))
	var all pair
	for _, v := range values {
		all = pair{m.hash(v), all}
	}
	return all
}

// Equal reports whether a == b.
func (m *Machine) Equal(a, b Value) bool {
	a, b = m.Plain(a), m.Plain(b)
	if IsNil(a) || IsNil(b) {
		return IsNil(a) && IsNil(b)
	}
	switch a := a.(type) {
	case Iface:
		if !m.Identical(a.Type, b.(Iface).Type) {
			return false
		}
		if !types.Comparable(a.Type) {
			m.Fault("comparing uncomparable type %s", a.Type)
		}
		m.Spend(1)
		return m.Equal(a.Value, b.(Iface).Value)
	case *Value:
		if a != b && isEmpty(*a) {
			m.Refuse("comparing the addresses of variables that have no size")
		}
	case Struct:
		return slices.EqualFunc(a, b.(Struct), m.Equal)
	case Array:
		m.Spend(int64(len(a)))
		return slices.EqualFunc(a, b.(Array), m.Equal)
	}
	return m.hash(a) == m.hash(b)
}

func isEmpty(v Value) bool {
	switch v := v.(type) {
	case Struct:
		return len(v) == 0
	case Array:
		return len(v) == 0
	case ByteArray:
		return len(v) == 0
	}
	return false
}

func (fr *frame) lookup(instr *ssa.Lookup) Value {
	table, key := fr.get(instr.X), fr.get(instr.Index)
	if text, ok := fr.Plain(table).(string); ok {
		return int64(text[fr.subscript(key, len(text))])
	}
	fr.Notify(Keyed, table, key)
	value, found := fr.Lookup(fr.Plain(table).(*Map), key)
	var ok Value = found
	elem := Elem(fr.typeOf(instr.X))
	if guess, guessed := table.(*Guess); guessed && !found {
		value, ok = guess.part(elem, "[]"), guess.part(types.Typ[types.Bool], " has the key").with(false)
	} else if !found {
		value, ok = fr.Zero(elem), follow(false, "has", key)
	}
	fr.Notify(Loaded, nil, value)
	if instr.CommaOk {
		return Tuple{value, ok}
	}
	return value
}

// A cursor is the state of a loop over a map or a string.
type cursor struct {
	entries []*entry
	text    string
	offset  int
}

func (fr *frame) beginRange(instr *ssa.Range) *cursor {
	if text, ok := fr.plain(instr.X).(string); ok {
		return &cursor{text: text}
	}
	return &cursor{entries: fr.order(fr.plain(instr.X).(*Map))}
}

func (c *cursor) next() Tuple {
	if start := c.offset; start < len(c.text) {
		r, size := utf8.DecodeRuneInString(c.text[start:])
		c.offset += size
		return Tuple{true, int64(start), int64(r)}
	}
	for len(c.entries) > 0 {
		e := c.entries[0]
		if c.entries = c.entries[1:]; !e.deleted {
			return Tuple{true, Copy(e.key), Copy(e.value)}
		}
	}
	return Tuple{false, nil, nil}
}
