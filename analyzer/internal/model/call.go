package model

import (
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// A Call is a value that is a tool call, a fragment of one, or an event about one.
type Call struct {
	Value   *flow.Value
	Dialect Dialect
	Parts   []Part
	Moves   []*Move
	Builds  []*Build // that it is the source of

	Streamed bool        // it came with one chunk of many
	Fragment bool        // and it may hold only a piece of the arguments
	Raw      bool        // and it is as a provider sent it, where continuations have no id or name
	Chunk    *flow.Scope // runs once for each chunk
	trace    *Trace
}

// List returns the list that the call is an element of, or nil.
func (c *Call) List() *flow.Value {
	if c.Value.Kind == flow.Elem {
		return c.Value.Base
	}
	return nil
}

func (t *Trace) call(v *flow.Value, dialect Dialect) *Call {
	if call := t.calls[v]; call != nil {
		return call
	}
	call := &Call{Value: v, Dialect: dialect, Chunk: t.chunkScope(v), trace: t}
	t.calls[v] = call
	t.ToolCalls = append(t.ToolCalls, call)

	list, root := under(v, "toolcalls"), v.Root()
	pulled := call.Chunk != t.Scope && (root.Kind == flow.Input || slices.Contains(pulls, root.Name) || isDecoded(root))
	switch {
	case dialect == Blocks || dialect == Items:
		call.Streamed, call.Fragment, call.Raw = true, true, true
	case dialect == Gemini:
		call.Streamed = under(v, "contents", "history") == nil && t.perChunk(call)
	case list != nil && named(list.Parent(), "message") && under(v, "choices", "delta") == nil && hasWholeArgs(v):
		call.Dialect, call.Streamed = Ollama, t.perChunk(call)
	case under(v, "delta") == nil && (under(v, "messages") != nil || under(v, "message") != nil && (!pulled || under(v, "choices") != nil)):
	case list != nil && (named(list.Parent(), "delta") || typeSays(list.Owner, "delta")):
		call.Streamed, call.Fragment = true, true
		call.Raw = list.Var == nil || list.Tag != "" || under(v, "choices") != nil
	case typeSays(v.Type, "delta", "fragment"), named(v, "toolcalldelta"):
		call.Streamed, call.Fragment = true, true
		call.Raw = hasWord(flow.PackageOf(v.Type), "openai-go")
	case pulled && root.Name == "Recv" && hasWord(flow.PackageOf(v.Type), fragmentPackages...):
		call.Streamed, call.Fragment, call.Raw = true, true, true
	default:
		call.Streamed = pulled || list != nil && typeSays(list.Owner, "chunk")
	}
	sdk := flow.PackageOf(v.Type)
	if call.Dialect == Chat && (t.Model.plan.hosts.sendWholeCalls() || sdk != t.Model.Pass.Pkg.Path() && hasWord(path.Base(sdk), wholeCallSDKs...)) {
		call.Raw = false
	}
	return call
}

func isDecoded(root *flow.Value) bool {
	return root.Kind == flow.Result && (&flow.Call{Name: root.Name}).Decodes()
}

// hasWholeArgs reports whether the call's arguments are an object, which cannot be split.
func hasWholeArgs(call *flow.Value) bool {
	i := fieldNamed(call.Type, "function")
	if i < 0 {
		return call.Type == nil
	}
	function := flow.StructOf(call.Type).Field(i).Type()
	i = FieldFor(function, Args)
	return i >= 0 && !flow.IsBasic(flow.Pointee(flow.StructOf(function).Field(i).Type()), types.IsString)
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

// Final reports whether part, as the code at p sees it, is the whole of arguments that were streamed before.
func Final(part Part, p flow.Point) bool {
	if part.Role != Args || part.Call.Dialect != Items || named(part.Value, "delta") {
		return false
	}
	return !named(part.Value.Parent(), "item") || Labelled(p, finals...) || typeSays(part.Value.Parent().Owner, finals...)
}

// Opening reports whether part comes from the event that starts a call.
func Opening(part Part, p flow.Point) bool {
	switch part.Call.Dialect {
	case Blocks:
		return under(part.Value, "contentblock", "start") != nil || under(part.Value, "delta", "partialjson") == nil
	case Items:
		return named(part.Value.Parent(), "item") && !Final(part, p)
	}
	return false
}

// Piece reports whether part is a piece of argument text.
func Piece(part Part, p flow.Point) bool {
	return part.Role == Args && part.Call.Fragment && !Final(part, p) && !Opening(part, p)
}

// Escapes reports whether v, or something that holds it, goes where the walk cannot follow.
func (t *Trace) Escapes(v *flow.Value) bool {
	holds := func(arg *flow.Value) bool {
		return arg != nil && slices.ContainsFunc(arg.Options(), func(option *flow.Value) bool {
			if option.Kind == flow.Address && len(option.Base.Stores) > 0 && option.Base.Kind == flow.Variable {
				return v.Within(option.Base) || v.Within(option.Base.Stores[0].Value.Bare())
			}
			return v.Within(option.Bare())
		})
	}
	return slices.ContainsFunc(t.CallsWith(v), func(c *flow.Call) bool {
		return !c.Prints() && !c.Decodes() && (holds(c.Recv) && c.Name != flow.Send || slices.ContainsFunc(c.Args, holds))
	})
}

// A Feed gives a chunk to an SDK's accumulator.
type Feed struct {
	*flow.Call
	Resets bool // the accumulator starts afresh with each stream
}

// Feeds returns the trace's uses of SDK accumulators.
func (t *Trace) Feeds() []Feed { return t.feeds }

func (t *Trace) findFeeds() {
	for _, c := range t.Calls {
		for _, known := range accumulators {
			if c.Name == known.method && c.Recv != nil && len(c.Args) == 1 &&
				(c.Func == nil || flow.TypeName(c.Func.Signature().Recv().Type()) == known.typ) {
				t.feeds = append(t.feeds, Feed{c, known.resets})
			}
		}
	}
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

// AtEnd reports whether, at p, call is known to have come with the last chunk of a library's own stream,
// which is where such streams put the calls that they have joined.
func AtEnd(p flow.Point, call *Call) bool {
	return !call.Raw && call.Dialect == Chat && p.Knows(func(fact *flow.Fact) bool {
		flag := fact.Filled()
		if fact.Holds && fact.Cond.Kind == flow.Field {
			flag = fact.Cond
		}
		return named(flag, "done", "final", "finishreason", "stopreason") && call.Value.Within(flag.Parent())
	})
}

// Relayed reports whether call was handed over by another package of the same project, in that package's
// own type. It may look like the wire and yet have been joined already.
func (t *Trace) Relayed(call *Call) bool {
	project := func(path string) []string {
		elements := strings.Split(path, "/")
		return elements[:min(3, len(elements))]
	}
	own, declaring := t.Model.Pass.Pkg.Path(), flow.PackageOf(call.Value.Type)
	return declaring != own && slices.Equal(project(declaring), project(own)) && !isDecoded(call.Value.Root())
}
