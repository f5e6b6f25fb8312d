package dialect

import (
	"fmt"
	"slices"
	"strings"
)

// Gemini is generateContent, on the Gemini API or Vertex AI.
var Gemini = Format{
	Name:       "gemini",
	Title:      "Gemini",
	Maker:      "gemini",
	Signs:      []string{"candidates", "functioncall", "streamgeneratecontent generatecontentstream sendmessagestream"},
	WholeCalls: true,
	Stream: Input{
		Words:     []string{"functioncall functioncalls", "candidates functioncalls"},
		Witnesses: append(geminiChunks.witnesses(), signed(geminiChunks.stream([]Call{first.signed()}))),
		NoCalls:   geminiChunks.stream(),
	},
	Reply: Input{
		Words:     []string{"functioncall functioncalls", "candidates functioncalls"},
		Witnesses: append(wholeWitnesses(true, geminiReply), signed([]string{geminiReply("", []Call{first.signed()})})),
		NoCalls:   []string{geminiChunk("Hello.", nil, true)},
	},
	History: Input{
		Words:     []string{"functioncall", "functionresponse", "parts"},
		Parts:     []string{"contents"},
		Witnesses: wholeWitnesses(true, geminiHistory),
	},
	sends: func(event *Node) bool { return event.Get("candidates").Is(List) },
}

// Ollama is its own /api/chat.
var Ollama = Format{
	Name:       "ollama",
	Title:      "Ollama",
	Maker:      "ollama",
	Signs:      []string{"/api/chat ollama/api", "toolcalls"},
	Lines:      true,
	WholeCalls: true,
	Stream: Input{
		Words:     []string{"toolcalls", "message", "done donereason chatresponse"},
		Telling:   "donereason",
		Everyday:  true,
		Witnesses: ollamaChunks.witnesses(),
		NoCalls:   ollamaChunks.stream(),
	},
	sends: func(event *Node) bool { return event.Get("done").Is(Bool) && event.Get("message").Is(Object) },
}

// A wholeFormat sends each call in one piece.
type wholeFormat struct {
	servers string
	chunk   func(text string, calls []Call, last bool) string
}

var (
	geminiChunks = wholeFormat{"Gemini", geminiChunk}
	ollamaChunks = wholeFormat{"Ollama", ollamaChunk}
)

// stream starts with text, so that code which reads only one reply sees no call.
func (f wholeFormat) stream(chunks ...[]Call) []string {
	events := []string{f.chunk("Hello.", nil, false)}
	for _, calls := range chunks {
		events = append(events, f.chunk("", calls, false))
	}
	return append(events, f.chunk("", nil, true))
}

func (f wholeFormat) witnesses() []*Witness {
	anonymous := []Call{first.withoutID(), second.withoutID().named(first.Name)}
	empty := []Call{first.withoutArguments()}
	return sentBy(f.servers, []*Witness{{
		Name: "one-call", About: "a call, and the finish reason in a later chunk",
		Shows:  []string{LostCall, Replay, LostID},
		Events: f.stream(one), Calls: one,
	}, {
		Name: FinishBeside, About: "the finish reason in the chunk of a call",
		Shows:  []string{LostCall, Replay, LostID},
		Events: []string{f.chunk("Hello.", nil, false), f.chunk("", one, true)}, Calls: one,
	}, {
		Name: "two-calls", About: "two calls in separate chunks", Base: "one-call",
		Shows:  []string{LostCall, WrongIndex, Replay, LostID},
		Events: f.stream(one, []Call{second}), Calls: both,
	}, {
		Name: "one-chunk", About: "two calls in one chunk", Base: "one-call",
		Shows:  []string{FirstOnly, WrongIndex, LostCall},
		Events: f.stream(both), Calls: both,
	}, {
		Name: "no-ids", About: "two calls of one tool, without ids", Base: "one-call",
		Shows:  []string{LostCall, SameID, LostID, WrongIndex},
		Events: f.stream(anonymous[:1], anonymous[1:]), Calls: anonymous,
	}, {
		Name: "no-arguments", About: "a call without arguments", Base: "one-call", Shows: []string{EmptyArgs},
		Events: f.stream(empty), Calls: empty,
	}, {
		Name: LongLine, About: "a line over 64 KiB", Base: "one-call", Shows: []string{LostCall}, Strict: true,
		Events: f.stream([]Call{first.long()}), Calls: []Call{first.long()},
	}})
}

func signed(events []string) *Witness {
	return &Witness{
		Name: "signature", About: "a thought signature on a call", Base: "one-call", Servers: "Gemini 3",
		Shows: []string{LostSignature}, Events: events, Calls: []Call{first.signed()},
	}
}

func geminiReply(text string, calls []Call) string { return geminiChunk(text, calls, true) }

func geminiPart(c Call) string {
	signature := ""
	if c.Signature != "" {
		signature = `,"thoughtSignature":` + quote(c.Signature)
	}
	return fmt.Sprintf(`{"functionCall":{%s"name":%q,"args":%s}%s}`, c.idMember(), c.Name, c.Arguments, signature)
}

func geminiParts(text string, calls []Call) []string {
	return withText(text, `{"text":`+quote(text)+`}`, each(calls, geminiPart))
}

func geminiChunk(text string, calls []Call, last bool) string {
	parts, finish := geminiParts(text, calls), ""
	if len(calls) == 0 {
		parts = []string{`{"text":` + quote(text) + `}`}
	}
	if last {
		finish = `,"finishReason":"STOP"`
	}
	return `{"candidates":[{"content":{"role":"model","parts":` + list(parts...) + `},"index":0` + finish + `}],` +
		`"usageMetadata":{"promptTokenCount":3,"candidatesTokenCount":4,"totalTokenCount":7},"modelVersion":"m"}`
}

func geminiHistory(text string, calls []Call) string {
	results := each(calls, func(c Call) string {
		return fmt.Sprintf(`{"functionResponse":{%s"name":%q,"response":{"result":%q}}}`, c.idMember(), c.Name, c.Result)
	})
	return `{"contents":[{"role":"user","parts":[{"text":"Hello."}]},{"role":"model","parts":` +
		list(geminiParts(text, calls)...) + `},{"role":"user","parts":` + list(results...) + `}]}`
}

func ollamaChunk(text string, calls []Call, last bool) string {
	members := []string{`"role":"assistant"`, `"content":` + quote(text)}
	if len(calls) > 0 {
		members = append(members, `"tool_calls":`+list(each(calls, func(c Call) string {
			index := slices.IndexFunc(both, func(sample Call) bool { return sample.Result == c.Result })
			return fmt.Sprintf(`{%s"function":{"index":%d,"name":%q,"arguments":%s}}`, c.idMember(), index, c.Name, c.Arguments)
		})...))
	}
	done := "false"
	if last {
		done = `true,"done_reason":"stop","prompt_eval_count":3,"eval_count":4`
	}
	return `{"model":"m","message":{` + strings.Join(members, ",") + `},"done":` + done + `}`
}
