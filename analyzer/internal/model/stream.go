package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

func isDecoded(v *Value) bool { return v.Does == libcall.Decodes }

// isPulled reports whether v is what a stream, a channel or a decoder gave next.
func isPulled(v *Value) bool { return isDecoded(v) || isReceived(v) }

func isReceived(v *Value) bool {
	return v.Kind == flow.Result && (v.Op == token.ARROW || slices.Contains(dialect.PullMethods, v.Name))
}

func isReaderOfText(v *Value) bool { return v.Does == libcall.OpensText || gotype.IsBuilder(v.Type) }

// perChunk tells a piece of a stream from a whole reply, which have one type in some formats.
// A whole reply is fetched, or read from a body that was opened for it; a chunk is handed in or pulled.
func (t *Trace) perChunk(call *Call) bool {
	root := call.Value.Root()
	fetched := root.MayUseSince(call.Chunk.Start, func(input *Value) bool {
		if input.Kind == flow.Result && call.Chunk.Contains(input.Born) && !isPulled(input) {
			if input.Does == libcall.Drains || gotype.Is[*types.Pointer](input.Type) && !isReaderOfText(input) {
				return true
			}
		}
		return call.Chunk == t.Scope && libcall.ClassOf(input.Type) == libcall.Reader
	})
	return !fetched && (call.Chunk != t.Scope || root.Kind == flow.Input || isDecoded(root))
}

// chunkScope returns the loop that takes the next chunk, or the whole trace if its caller does.
func (t *Trace) chunkScope(call *Value) *Scope {
	// In chunks[n].Choices[i], chunks is a list of chunks because its elements have a chunk's fields.
	for below, step := call, call.Parent(); step != nil; below, step = step, step.Parent() {
		walked := step.Kind == flow.Elem && step.Key.Kind == flow.Position
		if walked && !named(step.Parent(), dialect.ChunkListFields...) && named(below, dialect.ChunkFields...) {
			return step.Key.Loop
		}
	}
	// A reader's own loop, which skips to the next chunk and returns it, is over when the call is used.
	for loop := call.Root().Born.Scope.Repeater(); loop != nil; loop = loop.Parent.Repeater() {
		if isReadIn(call, loop) {
			return loop
		}
	}
	return t.Scope
}

func isReadIn(v *Value, scope *Scope) bool {
	if v.Kind == flow.Elem && v.Key.Kind == flow.Position {
		return scope.Contains(v.Key.Born)
	}
	members := slices.DeleteFunc(v.Members(), func(member *Value) bool {
		return !namesPart(member.Name) && !named(member, dialect.EnvelopeFields...)
	})
	if len(members) == 0 {
		return len(v.Uses) == 0 || scope.Contains(v.Uses[len(v.Uses)-1].Point)
	}
	return slices.ContainsFunc(members, func(member *Value) bool { return isReadIn(member, scope) })
}

// Opened returns the value that opened the stream from which chunk was taken, or nil.
func Opened(chunk *Value) *Value {
	for _, input := range chunk.Root().Inputs() {
		if input = input.Root(); !isReceived(input) {
			continue
		}
		stream := input.Base
		if stream == nil && len(input.Args) > 0 {
			stream = input.Args[0]
		}
		// A reader around another is as old as the one inside.
		for stream != nil && stream.Does == libcall.Wraps {
			stream = stream.Args[0]
		}
		if stream == nil || len(stream.Options()) > 2 {
			return nil
		}
		if stream = stream.Options()[0].Root(); stream.Kind == flow.Result && !isReaderOfText(stream) {
			return stream
		}
	}
	return nil
}

// Turns returns the loop that opens one stream after another, each of which reading takes chunk from; or nil.
func Turns(chunk *Value, reading *Scope) *Scope {
	stream := Opened(chunk)
	if stream == nil || !reading.Repeats() {
		return nil
	}
	turns := stream.Born.Scope.Repeater()
	if turns == nil || turns == reading || turns.Kind != flow.Loop || !turns.Contains(reading.Start) {
		return nil
	}
	// A retry that is made only while nothing has arrived, as under "if !started", leaves nothing behind.
	nothingCame := func(fact *Fact) bool {
		if fact.Lacks != nil && fact.Lacks.Type != nil {
			return !gotype.IsError(fact.Lacks.Type)
		}
		return !fact.Holds && !fact.Cond.Is(flow.Operation, flow.Result, flow.Present)
	}
	for _, again := range turns.Again {
		if again.Seq > reading.Start.Seq && !again.KnowsSince(reading.Start, nothingCame) {
			return turns
		}
	}
	return nil
}

// A Feed gives a chunk to an SDK's accumulator.
type Feed struct {
	Point
	Node               ast.Node
	Accumulator, Chunk *Value
	Resets             bool // the accumulator starts afresh with each stream
}

func (t *Trace) findFeeds() {
	for _, c := range t.Calls {
		for _, known := range dialect.SDKAccumulators {
			feeds := c.Name == known.Method && c.Recv != nil && len(c.Args) == 1
			if feeds && (c.Func == nil || gotype.TypeName(c.Func.Signature().Recv().Type()) == known.Type) {
				t.Feeds = append(t.Feeds, Feed{c.Point, c.Node, t.Deref(c.Recv), c.Args[0], known.Resets})
				break
			}
		}
	}
}

func accumulatorOf(t types.Type) *dialect.SDKAccumulator {
	for i, known := range dialect.SDKAccumulators {
		if gotype.TypeName(t) == known.Type {
			return &dialect.SDKAccumulators[i]
		}
	}
	return nil
}

// Labelled reports whether the code at p handles an event or a block whose type has one of the folded words.
func Labelled(p Point, words ...string) bool {
	return p.Knows(func(fact *Fact) bool {
		return slices.ContainsFunc(fact.Labels, func(label string) bool { return hasWord(label, words...) })
	})
}

// AtBlockEnd reports whether the code at p runs once for each block of a reply.
func AtBlockEnd(p Point) bool { return Labelled(p, dialect.BlockEndLabel...) }

// AtCall reports whether the code at p handles an event that is known to be about a call, and not about text.
func AtCall(p Point) bool {
	return Labelled(p, dialect.CallLabel...) || Labelled(p, dialect.BlockPieceLabel...) ||
		p.Knows(func(fact *Fact) bool { return named(fact.Exists, dialect.ToolUseField) })
}

// Dispatch returns the branch that was taken for the start of a block on the way to p, or p's own scope.
func Dispatch(p Point) *Scope {
	scope := p.Scope
	for s := p.Scope; s.Parent != nil; s = s.Parent {
		if Labelled(s.Start, dialect.BlockStartLabel...) {
			scope = s.Parent
		}
	}
	return scope
}
