package sdks

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

const einoSchema = "github.com/cloudwego/eino/schema"

var eino = table{
	"Pipe":                    newPipe,
	"StreamReaderFromArray":   readerFromArray,
	"StreamReaderWithConvert": readerWithConvert,
	"StreamReader.Recv":       ifBuilt("st", func(r *chunkReader, _ call) interp.Value { return r.receive() }),
	"StreamReader.Close": func(c call) interp.Value {
		if r := built[chunkReader](c, "st"); r != nil {
			r.close()
		}
		return nil
	},
	"StreamReader.SetAutomaticClose": func(call) interp.Value { return nil },
	"StreamReader.Copy":              copyReader,
	"StreamWriter.Send":              ifBuilt("stm", (*pipe).send),
	"StreamWriter.Close": ifBuilt("stm", func(p *pipe, c call) interp.Value {
		if p.sent {
			c.Fault("close of closed channel")
		}
		p.sent = true
		return nil
	}),

	"ConcatMessages":      func(c call) interp.Value { return concatMessages(c, c.arg(0).elements()) },
	"ConcatMessageStream": concatStream,

	"SystemMessage":    einoMessage("system", "Content"),
	"UserMessage":      einoMessage("user", "Content"),
	"AssistantMessage": einoMessage("assistant", "Content", "ToolCalls"),
	"ToolMessage":      einoMessage("tool", "Content", "ToolCallID"),
}

func einoMessage(role string, fields ...string) model {
	return func(c call) interp.Value {
		if len(c.Args) > len(fields) && c.Len(c.Args[len(fields)]) > 0 {
			return c.Unmodelled() // options
		}
		message := c.result()
		message.made().at("Role").set(role)
		for i, field := range fields {
			message.at(field).set(c.Args[i])
		}
		return message.get()
	}
}

// decodeEino gives a chat chunk, or a whole reply, as eino's OpenAI adapter does.
func decodeEino(node gjson.Result, message ref) bool {
	choice := node.Get("choices.0")
	body := choice.Get("delta")
	if !body.Exists() {
		body = choice.Get("message")
	}
	if body.Exists() && message.made().decode(body.Raw) != nil {
		return false
	}
	if meta := message.made().at("ResponseMeta").made(); choice.Exists() {
		meta.at("FinishReason").set(choice.Get("finish_reason").Str)
		message.at("Role").set(cmp.Or(message.at("Role").text(), "assistant"))
	}
	usage := node.Get("usage")
	return !usage.Exists() || message.at("ResponseMeta", "Usage").decode(usage.Raw) == nil
}

// A chunkReader is a StreamReader that the code made.
type chunkReader struct {
	receive func() interp.Tuple
	close   func()
}

func newReader(reader ref, state *chunkReader) interp.Value {
	*reader.made().at("st").cell = state
	return reader.get()
}

func endOfStream(c call, chunk int) interp.Tuple {
	return interp.Tuple{c.Zero(c.TypeArgs[chunk]), c.fail(io.EOF)}
}

type pipe struct {
	queue    []interp.Tuple
	capacity int
	taken    int
	// Which ends are closed.
	sent, abandoned bool
}

func newPipe(c call) interp.Value {
	p, writer := &pipe{capacity: c.Int(0)}, fresh(c.Machine, c.ResultType(1))
	*writer.made().at("stm").cell = p
	reader := newReader(c.result(), &chunkReader{
		close: func() { p.abandoned = true },
		receive: func() interp.Tuple {
			if c.Wait(func() bool { return p.sent || len(p.queue) > p.taken }); len(p.queue) == p.taken {
				return endOfStream(c, 0)
			}
			p.taken++
			return p.queue[p.taken-1]
		},
	})
	return interp.Tuple{reader, writer.get()}
}

// send reports whether the reader has gone.
func (p *pipe) send(c call) interp.Value {
	if p.abandoned {
		return true
	}
	if p.sent {
		c.Fault("send on closed channel")
	}
	c.Allocate(64)
	p.queue = append(p.queue, interp.Tuple{c.Args[1], c.Args[2]})
	position := len(p.queue)
	fits := func() bool { return position-p.taken <= p.capacity }
	c.Wait(func() bool { return p.abandoned || fits() })
	return !fits()
}

func readerFromArray(c call) interp.Value {
	rest := c.arg(0).elements()
	return newReader(c.result(), &chunkReader{close: func() {}, receive: func() interp.Tuple {
		if len(rest) == 0 {
			return endOfStream(c, 0)
		}
		chunk := rest[0].get()
		rest = rest[1:]
		return interp.Tuple{chunk, interp.Iface{}}
	}})
}

// copyReader returns readers that each see every chunk. Closing them leaves the source open.
func copyReader(c call) interp.Value {
	readers, source := c.result(), c.Box(c.Receiver, c.Args[0])
	if c.Int(1) < 2 {
		readers.push().set(c.Args[0])
		return readers.get()
	}
	var seen []interp.Tuple
	receiving := false
	for range c.Int(1) {
		next := 0
		newReader(readers.push(), &chunkReader{close: func() {}, receive: func() interp.Tuple {
			if c.Wait(func() bool { return next < len(seen) || !receiving }); next == len(seen) {
				receiving = true
				received := c.Invoke(source, "Recv").(interp.Tuple)
				seen, receiving = append(seen, received), false
			}
			next++
			return seen[next-1]
		}})
	}
	return readers.get()
}

func errNoValue(m *interp.Machine, std Standard) interp.Value {
	return m.Static("eino.ErrNoValue", func() interp.Value { return std.Error(m, errors.New("no value")) })
}

func readerWithConvert(c call) interp.Value {
	if len(c.Args) > 2 && c.Len(c.Args[2]) > 0 {
		return c.Unmodelled() // options
	}
	source := c.Box(c.ArgType(0), c.Args[0])
	return newReader(c.result(), &chunkReader{
		close: func() { c.Invoke(source, "Close") },
		receive: func() interp.Tuple {
			for {
				received := c.Invoke(source, "Recv").(interp.Tuple)
				if !interp.IsNil(c.Plain(received[1])) {
					return interp.Tuple{c.Zero(c.TypeArgs[1]), received[1]}
				}
				converted := c.Apply(c.Args[1], received[0]).(interp.Tuple)
				if !c.Equal(converted[1], errNoValue(c.Machine, c.std)) {
					return converted
				}
			}
		},
	})
}

func concatStream(c call) interp.Value {
	source := c.Box(c.ArgType(0), c.Args[0])
	var chunks []ref
	for {
		received := c.Invoke(source, "Recv").(interp.Tuple)
		if interp.IsNil(c.Plain(received[1])) {
			chunks = append(chunks, hold(c.Machine, c.ResultType(0), received[0]))
			continue
		}
		if c.Invoke(source, "Close"); c.Equal(received[1], c.fail(io.EOF)) {
			return concatMessages(c, chunks)
		}
		return interp.Tuple{c.result().get(), received[1]}
	}
}

func concatMessages(c call, chunks []ref) interp.Value {
	whole := c.result()
	whole.made()
	for i, chunk := range chunks {
		if interp.IsNil(c.Plain(chunk.get())) {
			return c.failed(fmt.Errorf("unexpected nil chunk in message stream, index: %d", i))
		}
		if err := concatMessage(whole, chunk); err != nil {
			return c.failed(err)
		}
	}
	slices.SortStableFunc(whole.at("ToolCalls").settled().(interp.Slice), func(a, b interp.Value) int {
		t := interp.Elem(whole.at("ToolCalls").t)
		return cmp.Compare(positionOf(ref{c.Machine, t, &a}), positionOf(ref{c.Machine, t, &b}))
	})
	return interp.Tuple{whole.get(), interp.Iface{}}
}

// positionOf returns a call's index. One that has none is whole, and comes first.
func positionOf(call ref) int64 {
	if call.at("Index").isNil() {
		return math.MinInt64
	}
	return call.at("Index").target().number()
}

func concatMessage(whole, chunk ref) error {
	for _, field := range chunk.members() {
		switch name := field.Name(); name {
		case "Content", "ReasoningContent":
			whole.at(name).join(field.text())
		case "Role", "Name", "ToolCallID", "ToolName":
			if err := agree(whole, chunk, name); err != nil {
				return err
			}
		case "ResponseMeta":
			if !field.isNil() {
				concatMeta(whole.at(name).made(), field.ref)
			}
		case "ToolCalls":
		default:
			if !field.isZero() {
				whole.m.Refuse("messages that are joined with their %s", name)
			}
		}
	}
	for _, piece := range chunk.at("ToolCalls").elements() {
		if err := concatCall(whole.at("ToolCalls"), piece); err != nil {
			return err
		}
	}
	return nil
}

func concatMeta(whole, piece ref) {
	takeUnlessEmpty(whole, piece, "FinishReason")
	if piece.at("Usage").isNil() {
		return
	}
	for _, name := range []string{"PromptTokens", "CompletionTokens", "TotalTokens"} {
		count := whole.at("Usage").made().at(name)
		count.set(max(count.number(), piece.at("Usage", name).number()))
	}
}

func concatCall(calls, piece ref) error {
	i := slices.IndexFunc(calls.elements(), func(call ref) bool { return positionOf(call) == positionOf(piece) })
	if i < 0 || piece.at("Index").isNil() {
		calls.push().set(piece.get())
		return nil
	}
	whole := calls.index(int64(i))
	whole.at("Function", "Arguments").join(piece.at("Function", "Arguments").text())
	return cmp.Or(agree(whole, piece, "ID"), agree(whole, piece, "Type"),
		agree(whole.at("Function"), piece.at("Function"), "Name"))
}

// agree takes a field that any piece may carry, but that no two may differ on.
func agree(whole, piece ref, name string) error {
	old, next := whole.at(name).text(), piece.at(name).text()
	if old != "" && next != "" && old != next {
		return fmt.Errorf("cannot concat chunks with different %s: '%s' '%s'", name, old, next)
	}
	takeUnlessEmpty(whole, piece, name)
	return nil
}
