package model

import (
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// This file holds everything that is known about providers and SDKs.
// Names are folded: lower case, no underscores.

// A Role is the part of a call that a value carries.
type Role uint8

// The parts of a call.
const (
	None Role = iota
	Index
	ID
	Name
	Args
	Copy // the call itself, or the struct with its name and arguments
)

func (r Role) String() string { return [...]string{"", "index", "id", "name", "arguments", "call"}[r] }

// roleNames lists the fields that carry each part, the most telling first.
var roleNames = [...][]string{
	Index: {"toolcallindex", "toolindex", "callindex", "outputindex", "contentblockindex", "blockindex", "index", "idx"},
	ID:    {"callid", "toolcallid", "tooluseid", "toolid", "id", "ref"},
	Name:  {"toolcallname", "toolname", "functionname", "name"},
	Args: {
		"arguments", "args", "input", "partialjson", "argumentsdelta", "argsdelta", "inputdelta", "toolinput",
		"toolcallinput", "toolargs", "toolarguments", "argumentsjson", "argsjson", "inputjson", "functionargs",
		"functionarguments", "rawarguments", "rawargs", "argumentdelta", "argumentsfragment", "argsfragment",
	},
}

// RoleOf returns the part that a field of a call carries, going by its folded name.
func RoleOf(name string) Role {
	return roles[name]
}

var roles = func() map[string]Role {
	byName := map[string]Role{}
	for role, names := range &roleNames {
		for _, name := range names {
			byName[name] = Role(role)
		}
	}
	return byName
}()

// A Dialect is a family of streams.
type Dialect uint8

// The dialects.
const (
	Chat   Dialect = iota // chat completions: a list of fragments, each with an index
	Blocks                // Anthropic and Bedrock: a start event, then deltas, numbered with the text
	Items                 // Responses: like Blocks, and the whole call follows its fragments
	Gemini                // whole calls among the parts of a candidate
	Ollama                // whole calls in a message
)

var (
	// wrappers hold a call's name and arguments.
	wrappers = []string{"function", "functioncall", "offunction"}
	// envelopes lie between an event and the parts of the call that it is about.
	envelopes = []string{
		"delta", "start", "value", "item", "contentblock", "tooluse", "contentblockstart", "contentblockdelta", "contentblockstop",
	}
	// pieceWords mark a type or field as holding a piece of a reply.
	pieceWords = []string{"delta", "chunk", "fragment", "stream"}
	// pulls are the methods that take the next chunk from a stream.
	pulls = []string{"Recv", "Current", "Event", "Next", "Receive", "Decode", "Text", "Bytes", "ReadString", "ReadBytes", "ReadLine", flow.Receive}
	// blockEnds are the events that come once for each block of a reply.
	blockEnds = []string{"contentblockstop", "outputitem.done", "outputitemdone", "arguments.done", "argumentsdone"}
	// finals are the events that repeat a whole call.
	finals = []string{"done", "completed"}
	// notCalls are words in the names of types that describe a call without being one.
	notCalls = []string{
		"result", "response", "record", "log", "trace", "span", "metric", "stat", "audit", "info", "summary", "error",
		"definition", "schema", "display", "view", "status", "context", "hook", "approval", "execution", "progress",
	}
)

// isNumbered reports whether list is the whole of a reply, in which an entry's position is its index.
func isNumbered(list *flow.Value) bool {
	return named(list.Bare(), "output") && named(list.Parent(), "response")
}

// An accumulator is an SDK's own assembler.
type accumulator struct {
	typ, method string
	resets      bool // it starts afresh with each stream
}

var accumulators = []accumulator{
	{"ChatCompletionAccumulator", "AddChunk", false},
	{"Message", "Accumulate", true},
	{"BetaMessage", "Accumulate", true},
}

// fragmentPackages declare one type for fragments and finished calls, and stream it with no delta in the path.
var fragmentPackages = []string{"cloudwego/eino/schema"}

// wholeCallHosts serve chat completions but never split a call.
var wholeCallHosts = []string{"api.groq.com", "api.mistral.ai", "api.cerebras.ai", "api.x.ai", "open.bigmodel.cn"}

// wholeCallSDKs are words in the import paths of those providers' SDKs.
var wholeCallSDKs = []string{"mistral", "groq", "cerebras"}

// endpoints counts the API addresses that a package spells out.
type endpoints struct{ whole, other int }

func (e *endpoints) note(literal string) {
	if !strings.HasPrefix(literal[min(1, len(literal)):], "https://") {
		return
	}
	if hasWord(literal, wholeCallHosts...) {
		e.whole++
	} else if hasWord(literal, "api.", "/api", "/v1") {
		e.other++
	}
}

func (e *endpoints) sendWholeCalls() bool { return e.whole > 0 && e.other == 0 }
