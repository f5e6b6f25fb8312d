package interp

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

func (fr *frame) builtin(name string, operands []ssa.Value, args []Value) Value {
	switch name {
	case "len":
		return follow(int64(fr.Len(args[0])), name, args[0])
	case "cap":
		return follow(int64(fr.capacity(args[0])), name, args[0])
	case "append":
		return fr.Append(Elem(fr.typeOf(operands[0])), args[0], args[1])
	case "copy":
		return int64(fr.CopyInto(args[0], args[1]))
	case "delete":
		table := fr.Plain(args[0]).(*Map)
		old, _ := fr.Lookup(table, args[1])
		fr.Notify(Stored, old, nil)
		fr.Delete(table, args[1])
	case "clear":
		fr.clear(fr.Plain(args[0]), Elem(fr.typeOf(operands[0])))
	case "close":
		c := fr.Plain(args[0]).(*Chan)
		if c == nil || c.closed {
			fr.Fault("close of a nil or closed channel")
		}
		c.Close()
	case "min":
		return fr.extreme(token.LSS, args, fr.typeOf(operands[0]))
	case "max":
		return fr.extreme(token.GTR, args, fr.typeOf(operands[0]))
	case "recover":
		return fr.recover()
	case "panic":
		fr.Panic(fr.Plain(args[0]).(Iface))
	case "print", "println":
		call := &Call{Machine: fr.Machine, Name: name, Signature: new(types.Signature)}
		for i, v := range args {
			call.Args = append(call.Args, fr.Box(fr.typeOf(operands[i]), v))
		}
		call.Unmodelled()
	case "ssa:wrapnilchk":
		return fr.Cell(args[0])
	case "ssa:deferstack":
		return fr
	default:
		fr.Refuse("the built-in %s", name)
	}
	return nil
}

func (m *Machine) clear(v Value, elem types.Type) {
	m.Spend(int64(m.Len(v)))
	switch v := v.(type) {
	case *Map:
		m.Notify(Stored, v, nil)
		v.Clear()
	case []byte:
		clear(v)
	case Slice:
		for i := range v {
			m.Store(&v[i], m.Zero(elem))
		}
	}
}

func (m *Machine) extreme(op token.Token, args []Value, t types.Type) Value {
	best := m.Plain(args[0])
	for _, arg := range args[1:] {
		// The host's own rule covers NaN and the two zeros.
		if x, ok := best.(float64); ok && op == token.LSS {
			best = min(x, m.Plain(arg).(float64))
		} else if ok {
			best = max(x, m.Plain(arg).(float64))
		} else if m.Operate(op, m.Plain(arg), best, t).(bool) {
			best = m.Plain(arg)
		}
	}
	return follow(best, op.String(), args...)
}
