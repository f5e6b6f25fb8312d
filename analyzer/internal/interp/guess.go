package interp

import (
	"go/types"
	"strconv"
)

// A Guess is a value that the code does not determine, such as a field of the
// receiver. It has a default, so that the run can go on. What is computed from
// it is a guess too, and a branch on it is the World's to decide.
type Guess struct {
	Type types.Type
	// Origin is equal for guesses that must agree, such as two tests of one field.
	Origin string
	// Var is the field, parameter or variable that it stands for, if any.
	Var *types.Var
	// Derived marks the result of code that did not run, and so may depend on the input.
	Derived bool
	// Value is the default. If it is nil, the World invents one on first use.
	Value Value
}

// Plain returns v, or its default if it is a guess.
func (m *Machine) Plain(v Value) Value {
	guess, ok := v.(*Guess)
	if !ok {
		return v
	}
	if guess.Value == nil {
		guess.Value = m.Plain(m.world.Invent(guess))
	}
	return guess.Value
}

// Foreign returns an interface value whose every method is the World's.
func Foreign(name string) Iface { return (&Object{Name: name, Open: true}).Iface() }

// guessIn returns the guess among values, preferring a derived one.
func guessIn(values ...Value) (found *Guess) {
	for _, v := range values {
		if guess, ok := v.(*Guess); ok && (found == nil || guess.Derived) {
			found = guess
		}
	}
	return found
}

// follow marks result as a guess if one of operands is. how names the operation.
func follow(result Value, how string, operands ...Value) Value {
	source := guessIn(operands...)
	if source == nil {
		return result
	}
	switch result := result.(type) {
	case bool, int64, float64, string, []byte, Slice, Iface:
		return &Guess{Origin: describe(how, operands), Derived: source.Derived, Value: result}
	case Tuple:
		for i, v := range result {
			result[i] = follow(v, how+strconv.Itoa(i), operands...)
		}
	}
	return result
}

const maxOrigin = 200

func describe(how string, operands []Value) string {
	text := append(append(make([]byte, 0, 128), how...), '(')
	for _, v := range operands {
		switch v := v.(type) {
		case *Guess:
			text = append(text, v.Origin...)
		case string:
			text = append(text, v[:min(len(v), maxOrigin)]...)
		case int64:
			text = strconv.AppendInt(text, v, 10)
		case bool:
			text = strconv.AppendBool(text, v)
		default:
			continue
		}
		text = append(text, ',')
	}
	return string(append(text[:min(len(text), maxOrigin)], ')'))
}

// with returns the same guess with another default, as after a conversion or a negation.
func (g *Guess) with(v Value) *Guess {
	changed := *g
	changed.Value = v
	return &changed
}

// part returns a guess at something inside g.
func (g *Guess) part(t types.Type, name string) *Guess {
	return &Guess{Type: t, Origin: g.Origin[:min(len(g.Origin), maxOrigin)] + name, Derived: g.Derived}
}
