package model

import (
	"go/types"
	"path"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A Format is a family of streams.
type Format uint8

// The formats.
const (
	Chat   Format = iota // chat completions: a list of fragments, each with an index
	Blocks               // Anthropic and Bedrock: a start event, then deltas, numbered with the text
	Items                // Responses: like Blocks, and the whole call follows its fragments
	Gemini               // whole calls among the parts of a candidate
	Ollama               // whole calls in a message
)

func (f Format) String() string { return [...]string{"chat", "blocks", "items", "Gemini", "Ollama"}[f] }

// HasEvents reports whether each event is about one call, so that a call spans events of several kinds.
func (f Format) HasEvents() bool { return f == Blocks || f == Items }

// SendsWhole reports whether each call comes in one piece. The ids of these formats are optional.
func (f Format) SendsWhole() bool { return f == Gemini || f == Ollama }

// An Arrival says how a call came. Each implies those before it.
type Arrival uint8

// The ways to arrive.
const (
	Finished Arrival = iota // in a reply or a history
	Streamed                // with one chunk of many
	Fragment                // and it may hold only a piece of the arguments
	Raw                     // and it is as a provider sent it, where continuations have no id or name
)

func (a Arrival) String() string { return [...]string{"finished", "streamed", "fragment", "raw"}[a] }

// A Call is a value that is a tool call, a fragment of one, or an event about one.
type Call struct {
	Value     *Value
	Format    Format
	Arrival   Arrival
	Chunk     *Scope // runs once for each chunk; the whole trace if its caller takes the chunks
	Index, ID *Value // where these are, whether the code reads them or not; nil if it has none
	Parts     []Part // that the code reads
	Moves     []*Move
	Builds    []*Build // that it is the source of
}

// Is reports whether the call arrives in the given way, or one that implies it.
func (c *Call) Is(arrival Arrival) bool { return c.Arrival >= arrival }

// HasContinuations reports whether the call may be a piece that only its index ties to the others.
// A type of the program's own that has no index is made for pieces that come in turn, or that all have an id.
func (c *Call) HasContinuations() bool {
	return c.Format == Chat && (c.Is(Raw) || c.Is(Fragment) && c.Index != nil)
}

// List returns the list that the call is an element of, or nil.
func (c *Call) List() *Value {
	if c.Value.Kind == flow.Elem {
		return c.Value.Base
	}
	return nil
}

// Loop returns the loop that walks the call's list, or nil.
func (c *Call) Loop() *Scope {
	if c.Value.Key.Is(flow.Position) {
		return c.Value.Key.Loop
	}
	return nil
}

// Moved reports whether some write of the call's parts passes test.
func (c *Call) Moved(test func(*Move) bool) bool { return slices.ContainsFunc(c.Moves, test) }

// Keeps reports whether one of the parts is written to stream state.
func (c *Call) Keeps(roles ...Role) bool {
	return c.Moved(func(move *Move) bool { return move.Kept && slices.Contains(roles, move.Role) })
}

// Uses returns where the source spells the given part of the call.
func (c *Call) Uses(role Role) (uses []Use) {
	for _, part := range c.Parts {
		if part.Role == role {
			uses = append(uses, part.Value.Uses...)
		}
	}
	return uses
}

func (t *Trace) call(v *Value, format Format) *Call {
	if call := t.calls[v]; call != nil {
		return call
	}
	call := &Call{Value: v, Format: format, Chunk: t.chunkScope(v)}
	if format.HasEvents() && call.Loop() != nil {
		call.Chunk = call.Loop() // it walks a list of events
	}
	t.calls[v], t.ToolCalls = call, append(t.ToolCalls, call)
	if format == Chat && isOllama(v) {
		call.Format = Ollama
	}
	switch {
	case format.HasEvents():
		call.Arrival = Raw
	case call.Format == Chat:
		call.Arrival = t.chatArrival(call)
	case under(v, dialect.HistoryFields...) == nil && t.perChunk(call):
		call.Arrival = Streamed
	}
	return call
}

// isOllama matches line.Message.ToolCalls[i], whose arguments are an object.
func isOllama(v *Value) bool {
	list := under(v, dialect.ToolCallsField)
	inMessage := list != nil && named(list.Parent(), dialect.MessageField)
	return inMessage && under(v, dialect.ChoicesField, dialect.DeltaField) == nil &&
		(v.Type == nil || hasWholeArgs(v.Type))
}

// chatArrival goes by the path to the call, and where that says nothing by its type and its source.
func (t *Trace) chatArrival(call *Call) Arrival {
	v, root := call.Value, call.Value.Root()
	list, sdk := under(v, dialect.ToolCallsField), gotype.PackageOf(v.Type)
	inChoice := under(v, dialect.ChoicesField) != nil
	pulled := call.Chunk != t.Scope && (root.Kind == flow.Input || isPulled(root))
	inReply := under(v, dialect.MessageField) != nil && (inChoice || !pulled)
	raw := false
	switch {
	case under(v, dialect.DeltaField) == nil && (inReply || under(v, dialect.MessagesField) != nil):
		return Finished
	case isDeltaList(list):
		raw = list.Var == nil || list.Tag != "" || inChoice
	case typeSays(v.Type, dialect.FragmentWords...), named(v, dialect.ToolCallDeltaField):
		raw = hasWord(sdk, dialect.RawDeltaSDK...)
	case pulled && slices.Contains(dialect.RecvMethods, root.Name) && hasWord(sdk, dialect.FragmentSDK...):
		raw = true
	case pulled, isEvent(v), list != nil && typeSays(list.Owner, dialect.ChunkWords...):
		return Streamed
	default:
		return Finished
	}
	wholeSDK := sdk != t.Model.Pass.Pkg.Path() && hasWord(path.Base(sdk), dialect.WholeCallSDK...)
	if raw && !wholeSDK && !t.Model.plan.wholeCalls {
		return Raw
	}
	return Fragment
}

// isDeltaList reports whether list is the tool calls of a delta.
func isDeltaList(list *Value) bool {
	if list == nil {
		return false
	}
	return named(above(list), dialect.DeltaField) || typeSays(list.Owner, dialect.DeltaField)
}

// isEvent reports whether call is, or is the one call of, an event that its function is handed.
func isEvent(call *Value) bool {
	root := call.Root()
	isTop := call == root || call.Kind == flow.Field && call.Parent() == root
	return root.Kind == flow.Input && isTop && (typeSays(root.Type, dialect.EventWords...) || IsPieceType(root.Type))
}

// IsPieceType reports whether the name of t says that it holds a piece of a reply.
func IsPieceType(t types.Type) bool { return typeSays(t, dialect.PieceWords...) }

// IsSplit reports whether the code asks a format that sends whole calls for them in pieces.
func (c *Call) IsSplit() bool {
	return slices.ContainsFunc(c.Value.Members(), func(v *Value) bool { return named(v, dialect.PartialArgsField) })
}

// ComesWithAll reports whether, at p, the call may have come in one list with all the calls of its reply:
// in an event that is no delta, or in the last chunk of a library's own stream.
func (c *Call) ComesWithAll(p Point) bool {
	if c.Format != Chat || c.Is(Raw) {
		return false
	}
	return !c.Is(Fragment) && isDecoded(c.Value.Root()) || p.Knows(func(fact *Fact) bool {
		flag := fact.Filled
		if fact.Holds && fact.Cond.Kind == flow.Field {
			flag = fact.Cond
		}
		return named(flag, dialect.LastChunkFields...) && c.Value.Within(flag.Parent())
	})
}

// Relayed reports whether call was handed over, through a channel or an interface, in a type from another package of
// the same module. It may look like the wire and yet have been joined already.
func (t *Trace) Relayed(call *Call) bool {
	root, declaring := call.Value.Root(), gotype.PackageOf(call.Value.Type)
	if declaring == t.Model.Pass.Pkg.Path() || !t.Model.InModule(declaring) {
		return false
	}
	return !isDecoded(root) && (len(root.Args) == 0 || !gotype.Is[*types.Pointer](root.Args[0].Type))
}
