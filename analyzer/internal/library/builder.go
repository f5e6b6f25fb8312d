package library

import (
	"bytes"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// A builder is text that grows: the state of a strings.Builder, or what Sprintf has so far.
type builder struct {
	text    []byte
	derived *interp.Guess // some piece came from code that did not run
	owner   *interp.Value // where the strings.Builder was at its first write
	local   ssa.Value     // the variable that it was in then, if a local one
}

// append adds a string or a byte slice.
func (b *builder) append(m *interp.Machine, piece interp.Value) {
	text := m.Text(piece)
	m.Allocate(int64(len(text)))
	m.Notify(interp.Joined, b.text, text)
	b.note(piece)
	b.text = append(b.text, text...)
}

// note records that the text depends on v. As with +, a guess that is not derived leaves it plain.
func (b *builder) note(v interp.Value) {
	if guess, ok := v.(*interp.Guess); ok && guess.Derived {
		b.derived = guess
	}
}

func (b *builder) mark(v interp.Value) interp.Value {
	if b.derived == nil {
		return v
	}
	return &interp.Guess{Origin: "text with " + b.derived.Origin, Derived: true, Value: v}
}

func (b *builder) result() interp.Value { return b.mark(string(b.text)) }

func addBuilder(all models) {
	read := func(c *interp.Call) builder { return hostState[builder](hidden(c.Machine, c.Args[0], c.Receiver)) }
	write := func(c *interp.Call) interp.Value { return writeBuilder(c, c.Args[1]) }
	all.addUnder("(*strings.Builder).", models{
		"Write":       write,
		"WriteString": write,
		"WriteRune":   func(c *interp.Call) interp.Value { return writeBuilder(c, string(rune(c.Int(1)))) },
		"WriteByte": func(c *interp.Call) interp.Value {
			return writeBuilder(c, []byte{byte(c.Int(1))})[1]
		},
		"Grow": effect(func(c *interp.Call) {
			if ownBuilder(c); c.Int(1) < 0 {
				panicWith(c.Machine, "strings.Builder.Grow: negative count")
			}
		}),
		"Len": func(c *interp.Call) interp.Value {
			b := read(c)
			return b.mark(int64(len(b.text)))
		},
		"String": func(c *interp.Call) interp.Value {
			b := read(c)
			c.Allocate(int64(len(b.text)))
			return b.result()
		},
		"Reset": effect(func(c *interp.Call) {
			c.Notify(interp.Stored, c.Text(read(c).text), "")
			*hidden(c.Machine, c.Args[0], c.Receiver) = (*interp.Value)(nil)
		}),
	})
}

func ownBuilder(c *interp.Call) builder {
	cell := hidden(c.Machine, c.Args[0], c.Receiver)
	b := hostState[builder](cell)
	// A local that is copied out of a table and back again has the same address each time round.
	local := localReceiver(c)
	if b.owner != nil && b.owner != cell && (local == nil || local != b.local) {
		panicWith(c.Machine, "strings: illegal use of non-zero Builder copied by value")
	}
	b.owner, b.local = cell, local
	*cell = b
	return b
}

// localReceiver returns the local variable whose method, or whose field's, is being called, or nil.
func localReceiver(c *interp.Call) ssa.Value {
	for instr := range c.Frames() {
		call, ok := instr.(*ssa.Call)
		if !ok || len(call.Call.Args) == 0 {
			break
		}
		receiver := call.Call.Args[0]
		if field, ok := receiver.(*ssa.FieldAddr); ok {
			receiver = field.X
		}
		if _, isLocal := receiver.(*ssa.Alloc); isLocal {
			return receiver
		}
		break
	}
	return nil
}

func writeBuilder(c *interp.Call, piece interp.Value) interp.Tuple {
	b := ownBuilder(c)
	b.append(c.Machine, piece)
	*b.owner = b
	return interp.Tuple{int64(c.Len(piece)), interp.Iface{}}
}

func addBuffer(all models) {
	const prefix = "(*bytes.Buffer)."
	all.addPure(bytes.NewBuffer, bytes.NewBufferString)
	addValued[bytes.Buffer](all,
		(*bytes.Buffer).Available, (*bytes.Buffer).AvailableBuffer, (*bytes.Buffer).Bytes, (*bytes.Buffer).Cap,
		(*bytes.Buffer).Grow, (*bytes.Buffer).Len, (*bytes.Buffer).Next, (*bytes.Buffer).Peek, (*bytes.Buffer).Read,
		(*bytes.Buffer).ReadByte, (*bytes.Buffer).ReadBytes, (*bytes.Buffer).ReadFrom, (*bytes.Buffer).ReadRune,
		(*bytes.Buffer).ReadString, (*bytes.Buffer).Reset, (*bytes.Buffer).String, (*bytes.Buffer).Truncate,
		(*bytes.Buffer).UnreadByte, (*bytes.Buffer).UnreadRune, (*bytes.Buffer).Write, (*bytes.Buffer).WriteByte,
		(*bytes.Buffer).WriteRune, (*bytes.Buffer).WriteString, (*bytes.Buffer).WriteTo,
	)
	all.charge(argument(1), prefix+"Grow")
	before := func(method string, do func(c *interp.Call, held []byte)) {
		model := all[prefix+method]
		all[prefix+method] = func(c *interp.Call) interp.Value {
			buffer := hostState[bytes.Buffer](hidden(c.Machine, c.Args[0], c.Receiver))
			do(c, buffer.Bytes())
			return model(c)
		}
	}
	joined := func(c *interp.Call, held []byte) {
		c.Allocate(int64(c.Len(c.Args[1])))
		c.Notify(interp.Joined, held, c.Text(c.Args[1]))
	}
	before("Write", joined)
	before("WriteString", joined)
	before("Reset", func(c *interp.Call, held []byte) { c.Notify(interp.Stored, c.Text(held), "") })

	text := all[prefix+"String"]
	all[prefix+"String"] = func(c *interp.Call) interp.Value {
		if interp.IsNil(c.Arg(0)) {
			return "<nil>"
		}
		return text(c)
	}
}
