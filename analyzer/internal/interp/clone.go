package interp

import "slices"

// Clone returns v with no variable in common with it, so that it can outlive this run or serve another.
// A function or channel in it becomes a guess that ends the run which uses it.
func (m *Machine) Clone(v Value) Value { return cloner{m, map[Value]Value{}}.clone(v) }

type cloner struct {
	m    *Machine
	made map[Value]Value // by the pointer or map that it is a copy of
}

func (c cloner) clone(v Value) Value {
	if IsNil(v) {
		return v
	}
	switch v := v.(type) {
	case Struct:
		return Struct(c.cloneEach(v))
	case Array:
		return Array(c.cloneEach(v))
	case Slice:
		return Slice(c.cloneEach(v))
	case Tuple:
		return Tuple(c.cloneEach(v))
	case []byte:
		c.m.Allocate(int64(len(v)))
		return slices.Clone(v)
	case Iface:
		return Iface{v.Type, c.clone(v.Value)}
	case *Guess:
		return v.with(c.clone(v.Value))
	case *Value:
		return c.clonePointer(v)
	case *Map:
		return c.cloneMap(v)
	case *Func, *Chan:
		return &Guess{Origin: "a function or channel of another run", Derived: true}
	}
	return Copy(v)
}

func (c cloner) cloneEach(values []Value) []Value {
	c.m.Spend(1 + int64(len(values)/8))
	c.m.Allocate(int64(len(values)) * cellSize)
	copies := make([]Value, len(values))
	for i, v := range values {
		copies[i] = c.clone(v)
	}
	return copies
}

func (c cloner) clonePointer(p *Value) Value {
	if c.made[p] == nil {
		cell := new(Value)
		c.made[p] = cell
		c.m.Spend(1)
		*cell = c.clone(*p)
	}
	return c.made[p]
}

func (c cloner) cloneMap(table *Map) Value {
	if c.made[table] == nil {
		copied := new(Map)
		c.made[table] = copied
		for key, value := range table.All() {
			c.m.Spend(1)
			c.m.Update(copied, c.clone(key), c.clone(value))
		}
	}
	return c.made[table]
}
