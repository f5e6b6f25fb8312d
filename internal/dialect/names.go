package dialect

// This file is the patterns' vocabulary: all that they know of providers and SDKs by name.
// Fields, labels and type words are folded, which is to say in lower case with no underscores.

// The fields that carry each part of a call, the most telling first.
var (
	IndexFields = []string{
		"toolcallindex", "toolindex", "callindex", "outputindex", "contentblockindex", "blockindex", IndexField, "idx",
	}
	IDFields   = []string{CallIDField, ToolCallIDField, ToolUseIDField, "toolid", IDField, "ref"}
	NameFields = []string{"toolcallname", "toolname", "functionname", NameField}
	ArgsFields = []string{
		ArgumentsField, ArgsField, InputField, PartialJSONField, "argumentsdelta", "argsdelta", "inputdelta",
		"toolinput", "toolcallinput", "toolargs", "toolarguments", "argumentsjson", "argsjson", "inputjson",
		"functionargs", "functionarguments", "rawarguments", "rawargs", "argumentdelta", "argumentsfragment",
		"argsfragment",
	}
)

// Fields with a meaning of their own.
const (
	ArgsField             = "args" // Gemini's
	ArgumentsField        = "arguments"
	CallIDField           = "callid" // in a Responses item, where id is the item's own
	CandidatesField       = "candidates"
	ChoicesField          = "choices"
	ContentBlockField     = "contentblock"
	ContentField          = "content"
	DeltaField            = "delta"
	FinishReasonField     = "finishreason"
	FunctionField         = "function"
	FunctionCallField     = "functioncall" // Gemini's call, or the single one of legacy chat completions
	FunctionResponseField = "functionresponse"
	IDField               = "id"
	IndexField            = "index"
	InputField            = "input"
	ItemField             = "item"
	ItemIDField           = "itemid"
	MessageField          = "message"
	MessagesField         = "messages"
	NameField             = "name"
	OfStringField         = "ofstring" // the text in one of openai-go's unions
	OutputField           = "output"
	OutputIndexField      = "outputindex"
	PartialArgsField      = "partialargs" // Gemini splits a call when it is asked for these
	PartialJSONField      = "partialjson"
	ResponseField         = "response"
	RoleField             = "role"
	StartField            = "start"
	ToolCallDeltaField    = "toolcalldelta"
	ToolCallIDField       = "toolcallid"
	ToolCallsField        = "toolcalls"
	ToolUseField          = "tooluse"
	ToolUseIDField        = "tooluseid" // in a result block, where id is not the call's
	TypeField             = "type"

	// CallIDKey is CallIDField as the wire spells it.
	CallIDKey = "call_id"
)

// The types of events, blocks and items, as the wire spells them.
const (
	BlockStartType   = "content_block_start"
	FunctionCallType = "function_call"
	TextDeltaType    = "text_delta"
	ToolUseType      = "tool_use"

	// DoneData is the data of the event that ends a chat stream.
	DoneData = "[DONE]"
)

// Groups of fields.
var (
	// WrapperFields hold a call's name and arguments.
	WrapperFields = []string{FunctionField, FunctionCallField, "offunction"}
	// EnvelopeFields lie between an event and the parts of the call that it is about.
	EnvelopeFields = []string{
		DeltaField, StartField, "value", ItemField, ContentBlockField, ToolUseField,
		"contentblockstart", "contentblockdelta", "contentblockstop",
	}
	// CallFields hold one call, and CallListFields several.
	CallFields = []string{
		"toolcall", ToolCallDeltaField, ToolUseField, "toolrequest", "oftooluse", "offunctioncall",
	}
	CallListFields = []string{ToolCallsField, "toolcalldeltas", "tooluses"}
	// CallIDFields and CallNameFields can belong to nothing but a call.
	CallIDFields   = []string{ToolCallIDField, ToolUseIDField, "toolid"}
	CallNameFields = []string{"toolname", "toolcallname"}
	// ChunkFields are in a chunk, and ChunkListFields are the lists inside one.
	ChunkFields     = []string{ChoicesField, CandidatesField, MessageField, ToolCallsField}
	ChunkListFields = []string{ChoicesField, CandidatesField, "parts"}
	// HistoryFields hold the turns of a Gemini request.
	HistoryFields = []string{"contents", "history"}
	// MessageFields are in Anthropic's request or in its reply.
	MessageFields = []string{"maxtokens", "stopreason"}
	// KindFields say what kind of event or block a value is.
	KindFields = []string{TypeField, "kind"}
	// LastChunkFields are set in the last chunk of a stream.
	LastChunkFields = []string{"done", "final", FinishReasonField, "stopreason"}
	// OutcomeFields tell of a call that has run.
	OutcomeFields = []string{"result", OutputField, "duration", "elapsed"}
	// ArgsWordFields are parts of the names that may lead to a call's arguments.
	ArgsWordFields = []string{"arg", "input", "partial", DeltaField, FunctionField}
)

// Labels are the constants and type names that tell events and blocks apart. Most are matched as parts of one.
var (
	CallLabel         = []string{"tooluse", "functioncall", "customtoolcall"}
	CallEventLabel    = []string{"tooluse", "toolcall"}
	ToolUseLabel      = []string{"tooluse"}
	FunctionLabel     = []string{"function"}
	FunctionCallLabel = []string{"functioncall"}
	BlockStartLabel   = []string{"contentblockstart"}
	BlockPieceLabel   = []string{"inputjson"}
	BlockEndLabel     = []string{
		"contentblockstop", "outputitem.done", "outputitemdone", "arguments.done", "argumentsdone",
	}
	ItemLabel          = []string{"outputitem"}
	ItemArgumentsLabel = []string{"functioncallarguments", "customtoolcallinput"}
	ItemPieceLabel     = []string{"arguments.delta", "input.delta"}
	FinalLabel         = []string{"done", "completed"} // these events repeat a whole call
	PieceLabel         = []string{"delta", "chunk", "partial", "fragment"}
)

// Words in the names of types.
var (
	ChunkWords    = []string{"chunk"}
	EventWords    = []string{"event"}
	FragmentWords = []string{"delta", "fragment"}
	PieceWords    = []string{"delta", "chunk", "fragment", "stream"}
	ToolUseWords  = []string{"tooluseblock"}
	// RecordWords describe a call, in a type that is none.
	RecordWords = []string{
		"result", "response", "record", "log", "trace", "span", "metric", "stat", "audit", "info", "summary", "error",
		"definition", "schema", "display", "view", "status", "context", "hook", "approval", "execution", "progress",
	}
)

// Methods, as Go spells them.
var (
	// RecvMethods return a chunk whose fragments may be passed on whole.
	RecvMethods = []string{"Recv", "RecvRaw"}
	// StreamMethods belong to nothing but a stream.
	StreamMethods = []string{"Recv", "Current", "Event", "Scan"}
	// PullMethods take the next chunk from a stream.
	PullMethods = []string{
		"Recv", "Current", "Event", "Scan", "Next", "Receive", "Decode", "Text", "Bytes",
		"ReadString", "ReadBytes", "ReadLine",
	}
	// EncoderMethod replaces the encoding that a type's tags describe.
	EncoderMethod = "MarshalJSON"
)

// An SDKAccumulator is an SDK's own assembler.
type SDKAccumulator struct {
	Type, Method string
	Resets       bool // it starts afresh with each stream
}

// SDKAccumulators lists those that are known.
var SDKAccumulators = []SDKAccumulator{
	{"ChatCompletionAccumulator", "AddChunk", false},
	{"Message", "Accumulate", true},
	{"BetaMessage", "Accumulate", true},
}

// Words in import paths.
var (
	// FragmentSDK declares one type for fragments and finished calls, and streams it with no delta in the path.
	FragmentSDK = []string{"cloudwego/eino/schema"}
	// RawDeltaSDK hands on a provider's fragments as they came.
	RawDeltaSDK = []string{"openai-go"}
	GeminiSDK   = []string{"genai"}
	// WholeCallSDK talks to a provider in WholeCallHost.
	WholeCallSDK = []string{"groq", "cerebras", "xai"}
)

// Words in addresses.
var (
	// WholeCallHost serves chat completions and never splits a call.
	WholeCallHost = []string{"api.groq.com", "api.cerebras.ai", "api.x.ai"}
	// APIHost marks the address of any other service.
	APIHost = []string{"api.", "/api", "/v1"}
)

// HostScheme starts every address of a provider.
const HostScheme = "https://"

// PlaceholderInput opens each of Anthropic's tool blocks, and is no part of the arguments.
const PlaceholderInput = "{}"
