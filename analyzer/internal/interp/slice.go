package interp

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// subscript returns index as an int, and faults unless it is below length.
func (m *Machine) subscript(index Value, length int) int {
	i := m.Plain(index).(int64)
	if i < 0 || i >= int64(length) {
		if guess, ok := index.(*Guess); ok {
			m.Refuse("a subscript that rests on %s", guess.Origin)
		}
		m.Fault("index out of range [%d] with length %d", i, length)
	}
	return int(i)
}

// elements returns the slice or string that v is, or the array that it points to.
func (m *Machine) elements(v Value) Value {
	v = m.Plain(v)
	if _, ok := v.(*Value); ok {
		v = m.inPlace(m.Cell(v))
	}
	switch v := v.(type) {
	case Array:
		return Slice(v)
	case ByteArray:
		return []byte(v)
	}
	return v
}

func (fr *frame) elementAddress(instr *ssa.IndexAddr) Value {
	list, index := fr.get(instr.X), fr.get(instr.Index)
	if guess, ok := list.(*Guess); ok && fr.Len(fr.elements(list)) == 0 {
		return New(guess.part(Elem(fr.typeOf(instr)), "[]"))
	}
	if guess, ok := list.(*Guess); ok && fr.Plain(index).(int64) >= int64(fr.Len(list)) {
		fr.Refuse("an element of %s", guess.Origin)
	}
	switch bytes := fr.elements(list).(type) {
	case []byte:
		return &bytes[fr.subscript(index, len(bytes))]
	case string: // in generic code that takes either
		return New(int64(bytes[fr.subscript(index, len(bytes))]))
	}
	values := fr.elements(list).(Slice)
	fr.Notify(Keyed, values, index)
	return &values[fr.subscript(index, len(values))]
}

func (fr *frame) element(instr *ssa.Index) Value {
	operand, index := fr.get(instr.X), fr.get(instr.Index)
	switch list := fr.elements(operand).(type) {
	case string:
		return follow(int64(list[fr.subscript(index, len(list))]), "[]", operand)
	case []byte:
		return int64(list[fr.subscript(index, len(list))])
	default:
		return Copy(list.(Slice)[fr.subscript(index, len(list.(Slice)))])
	}
}

func (fr *frame) slice(instr *ssa.Slice) Value {
	if fr.step.shrunk {
		fr.Allocate(scannerBuffer)
		return make([]byte, 0, scannerBuffer)
	}
	operand := fr.get(instr.X)
	list := fr.elements(operand)
	guess := guessIn(operand)
	bound := func(v ssa.Value, otherwise int) int64 {
		if v == nil {
			return int64(otherwise)
		}
		if guess == nil {
			guess = guessIn(fr.get(v))
		}
		return fr.plain(v).(int64)
	}
	capacity := fr.capacity(list)
	low, high, limit := bound(instr.Low, 0), bound(instr.High, fr.Len(list)), bound(instr.Max, capacity)
	if low < 0 || low > high || high > limit || limit > int64(capacity) {
		if _, guessed := operand.(*Guess); guessed {
			return guess.part(fr.typeOf(instr), "[:]")
		}
		if guess != nil {
			fr.Refuse("a slice bound that rests on %s", guess.Origin)
		}
		fr.Fault("slice bounds out of range [%d:%d] with capacity %d", low, high, capacity)
	}
	switch list := list.(type) {
	case string:
		return follow(list[low:high], "[:]", operand)
	case []byte:
		return list[low:high:limit]
	default:
		return list.(Slice)[low:high:limit]
	}
}

func (fr *frame) makeSlice(instr *ssa.MakeSlice) Value {
	length, capacity := fr.plain(instr.Len).(int64), fr.plain(instr.Cap).(int64)
	if length < 0 || length > capacity {
		if guess := guessIn(fr.get(instr.Len), fr.get(instr.Cap)); guess != nil {
			return guess.part(fr.typeOf(instr), " made")
		}
		fr.Fault("makeslice: len out of range")
	}
	if guess, ok := fr.get(instr.Len).(*Guess); ok && length == 0 {
		// The World may yet enter a loop over the list whose length this is.
		return guess.part(fr.typeOf(instr), " made").with(fr.made(instr, 0, capacity))
	}
	return fr.made(instr, length, capacity)
}

func (fr *frame) made(instr *ssa.MakeSlice, length, capacity int64) Value {
	elem := Elem(fr.typeOf(instr))
	if IsByte(elem) {
		fr.Allocate(capacity)
		return make([]byte, length, capacity)
	}
	return Slice(fr.zeros(elem, capacity)[:length])
}

func (fr *frame) arrayPointer(instr *ssa.SliceToArrayPointer) *Value {
	list, length := fr.plain(instr.X), int(Elem(fr.typeOf(instr)).Underlying().(*types.Array).Len())
	if fr.Len(list) < length {
		fr.Fault("cannot convert slice with length %d to array with length %d", fr.Len(list), length)
	}
	if IsNil(list) {
		return nil
	}
	if bytes, ok := list.([]byte); ok {
		return New(ByteArray(bytes[:length:length]))
	}
	return New(Array(list.(Slice)[:length:length]))
}

// Len returns len(v).
func (m *Machine) Len(v Value) int {
	switch v := m.elements(v).(type) {
	case string:
		return len(v)
	case []byte:
		return len(v)
	case Slice:
		return len(v)
	case *Map:
		return v.Len()
	case *Chan:
		if v != nil {
			return v.Len()
		}
	}
	return 0
}

func (m *Machine) capacity(v Value) int {
	switch v := m.elements(v).(type) {
	case []byte:
		return cap(v)
	case Slice:
		return cap(v)
	case *Chan:
		if v != nil {
			return v.Capacity
		}
	}
	return m.Len(v)
}

// Text returns the contents of a string or a byte slice.
func (m *Machine) Text(v Value) string {
	if bytes, ok := m.Plain(v).([]byte); ok {
		m.Scan(len(bytes))
		return string(bytes)
	}
	return m.Plain(v).(string)
}

// Append returns append(list, more...), for a slice of elem.
func (m *Machine) Append(elem types.Type, list, more Value) Value {
	if bytes, ok := m.Plain(list).([]byte); ok {
		text := m.Text(more)
		if len(bytes)+len(text) > cap(bytes) {
			m.Allocate(2 * int64(len(bytes)+len(text)))
		}
		m.Notify(Joined, bytes, text)
		return append(bytes, text...)
	}
	values, added := m.Plain(list).(Slice), m.copyEach(m.Plain(more).(Slice))
	start, length := len(values), len(values)+len(added)
	m.Spend(int64(len(added)))
	if length > cap(values) {
		capacity := max(length, 2*cap(values))
		m.Allocate(int64(length) * cellSize)
		grown := append(make(Slice, 0, capacity), m.copyEach(values)...)
		return append(append(grown, added...), m.zeros(elem, int64(capacity-length))...)[:length]
	}
	values = values[:length]
	for i, v := range added {
		m.Store(&values[start+i], v)
	}
	return values
}

// CopyInto returns copy(to, from).
func (m *Machine) CopyInto(to, from Value) int {
	if bytes, ok := m.Plain(to).([]byte); ok {
		return copy(bytes, m.Text(from))
	}
	target, source := m.Plain(to).(Slice), m.Plain(from).(Slice)
	n := min(len(target), len(source))
	m.Spend(int64(n))
	for i, v := range m.copyEach(source[:n]) {
		m.Store(&target[i], v)
	}
	return n
}
