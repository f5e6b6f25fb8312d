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
}

// A Call is an assembled tool call.
type Call struct {
	Choice    int
	ID        string // empty when the provider sent none
	Name      string
	Arguments string // a JSON object, byte for byte as sent
	Signature string // Gemini rejects a next request that lacks it
	Freeform  bool   // Arguments is plain text
}

// A Repair records that a stream broke its format in a way that has one
// sensible reading. Each quirk is listed once for each call.
type Repair struct {
	Quirk string // such as "index-reused"; docs/assembler.md lists them
	Call  int    // the position in the result, or -1 for the stream as a whole
	Line  int    // from [Delta.Line]
}
