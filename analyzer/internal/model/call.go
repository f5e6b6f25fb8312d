package model

import (
	"path"
	"slices"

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
		call.Streamed = pulled || list != nil && typeSays(list.Owner, "chunk") || isEvent(v)
	}
	sdk := flow.PackageOf(v.Type)
	if call.Dialect == Chat && (t.Model.plan.hosts.sendWholeCalls() || sdk != t.Model.Pass.Pkg.Path() && hasWord(path.Base(sdk), wholeCallSDKs...)) {
		call.Raw = false
	}
	return call
}
