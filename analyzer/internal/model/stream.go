package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

func isDecoded(root *flow.Value) bool {
	return root.Kind == flow.Result && (&flow.Call{Name: root.Name}).Decodes()
}

// perChunk tells a piece of a stream from a whole reply, which have one type in some dialects.
func (t *Trace) perChunk(call *Call) bool {
	root := call.Value.Root()
	// A whole reply is fetched, or read from a body that was opened for it; a chunk is handed in or pulled.
	fetched := slices.ContainsFunc(root.Inputs(), func(input *flow.Value) bool {
		opened := input.Kind == flow.Result && call.Chunk.Contains(input.Born) && !isDecoded(input) && !slices.Contains(pulls, input.Name)
		return opened && (flow.Is[*types.Pointer](input.Type) && !isReaderOfText(input) || input.Name == "ReadAll") ||
			call.Chunk == t.Scope && flow.PackageOf(input.Type) == "io"
	})
	return !fetched && (call.Chunk != t.Scope || root.Kind == flow.Input || isDecoded(root))
}

func isReaderOfText(v *flow.Value) bool { return hasWord(flow.PackageOf(v.Type), "bytes", "strings") }

// chunkScope returns the loop that takes the next chunk, or the whole trace if its caller does.
func (t *Trace) chunkScope(call *flow.Value) *flow.Scope {
	for below, step := call, call.Parent(); step != nil; below, step = step, step.Parent() {
		if step.Kind != flow.Elem || step.Key.Kind != flow.Position || named(step.Parent(), "choices", "candidates", "parts") {
			continue
		}
		// An element of some other list is a chunk, unless its own fields say that it is a part of one.
		if named(below, "choices", "candidates", "message", "toolcalls") {
			return step.Key.Loop
		}
	}
	// A reader's own loop, which skips to the next chunk and returns it, is over when the call is used.
	for loop := call.Root().Born.Scope.Repeater(); loop != nil; loop = loop.Parent.Repeater() {
		if usedIn(call, loop) {
			return loop
		}
	}
	return t.Scope
}

func usedIn(v *flow.Value, scope *flow.Scope) bool {
	if v.Kind == flow.Elem && v.Key.Kind == flow.Position {
		return scope.Contains(v.Key.Born)
	}
	members := slices.DeleteFunc(v.Members(), func(member *flow.Value) bool {
		return RoleOf(member.Name) == None && !named(member, envelopes...) && !named(member, wrappers...)
	})
	if len(members) == 0 {
		return len(v.Uses) == 0 || scope.Contains(v.Uses[len(v.Uses)-1].Point)
	}
	return slices.ContainsFunc(members, func(member *flow.Value) bool { return usedIn(member, scope) })
}

// Opened returns the value that opened the stream from which chunk was taken, or nil.
func Opened(chunk *flow.Value) *flow.Value {
	for _, input := range chunk.Root().Inputs() {
		if input = input.Root(); input.Kind != flow.Result || !slices.Contains(pulls, input.Name) {
			continue
		}
		stream := input.Base
		if stream == nil && len(input.Args) > 0 {
			stream = input.Args[0]
		}
		// A reader around another is as old as the one inside.
		for stream != nil && stream.Kind == flow.Result && hasWord(flow.PackageOf(stream.Type), "bufio", "encoding/json") && len(stream.Args) > 0 {
			stream = stream.Args[0]
		}
		if stream == nil || stream.Kind == flow.Choice && len(stream.Args) > 2 {
			return nil
		}
		if stream = stream.Options()[0].Root(); stream.Kind == flow.Result && !isReaderOfText(stream) {
			return stream
		}
	}
	return nil
}

// Relayed reports whether call was handed over, through a channel or an interface, in a type of the
// project's own. It may look like the wire and yet have been joined already.
func (t *Trace) Relayed(call *Call) bool {
	project := func(path string) []string {
		elements := strings.Split(path, "/")
		return elements[:min(3, len(elements))]
	}
	root := call.Value.Root()
	own, declaring := t.Model.Pass.Pkg.Path(), flow.PackageOf(call.Value.Type)
	return declaring != own && slices.Equal(project(declaring), project(own)) && !isDecoded(root) &&
		(len(root.Args) == 0 || !flow.Is[*types.Pointer](root.Args[0].Type))
}

// isEvent reports whether call is, or is the one call of, an event that its function is handed.
func isEvent(call *flow.Value) bool {
	root := call.Root()
	return root.Kind == flow.Input && (call == root || call.Kind == flow.Field && call.Parent() == root) &&
		(typeSays(root.Type, "event") || IsPieceType(root.Type))
}
