package assembler

// A Delta is one streamed piece of a tool call. Any field may be empty.
type Delta struct {
	ID        string
	Name      string
	Arguments string // a fragment of JSON text
	Signature string // Gemini's thought signature

	Choice  int   // the choice's index, when a request asks for several
	Index   int64 // the index on the wire, not the position in the chunk
	NoIndex bool  // the wire had no index

	// Whole says that Arguments is the entire value, as in a Responses "done"
	// event. It replaces earlier fragments, and later ones replace it.
	Whole bool

	// Freeform says that the tool takes plain text and not JSON, as OpenAI's
	// custom tools do.
	Freeform bool

	// Line is where the delta stood in the body, for errors and repairs to quote.
	Line int

	// Quirk names a deviation that was repaired to decode this delta, so that
	// it is listed, or refused, with the assembler's own repairs.
	Quirk string

	Kind, Namespace string // as in [Call]
}

// A Call is an assembled tool call.
type Call struct {
	Choice    int
	ID        string // empty when the provider sent none
	Name      string
	Arguments string // a JSON object, byte for byte as sent
	Signature string // Gemini rejects a next request that lacks it
	Freeform  bool   // Arguments is plain text

	// Kind is empty for a tool that the request declared by name. Otherwise it
	// is the type of a Responses item that the client must act on, such as
	// "apply_patch_call" or "mcp_approval_request".
	Kind string

	// Namespace tells tools of one name apart, and goes back with the call. It
	// is Responses' namespace or server_label, or Anthropic's toolset_name.
	Namespace string
}

// A BadCall is a call that must not run, as far as it arrived. Answer it with
// its error, so that the model can try again.
type BadCall struct {
	Call
	Err *Error
}

// A State is what a stream has said about one call, beside its pieces.
type State int

// The states, for [Assembler.SetState].
const (
	Closed    State = iota + 1 // the call is whole, even if the reply is cut later
	Cut                        // the call is unfinished, however its arguments look
	Withdrawn                  // the call is not for the client to run, and is left out
)

// A Repair records that a stream broke its format in a way that has one
// sensible reading. Each quirk is listed once for each call.
type Repair struct {
	Quirk string // such as "index-reused"; docs/assembler.md lists them
	Call  int    // the position in [Assembler.Partial], or -1 for the stream as a whole
	Line  int    // from [Delta.Line]
}
