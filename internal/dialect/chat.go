package dialect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Chat is OpenAI's chat completions, which most other servers imitate.
var Chat = Format{
	Name:   "chat",
	Title:  "chat completions",
	End:    "[DONE]",
	Ending: &chatEnding,
	Maker:  "openai",
	Signs:  []string{"choices", "delta", "toolcalls addchunk"},
	Stream: Input{
		Words:     []string{"toolcalls addchunk", "delta addchunk recv"},
		Telling:   "choices addchunk",
		Parts:     []string{"choices", "choices.*", "choices.*.delta", "choices.*.delta.tool_calls", "choices.*.delta.tool_calls.*"},
		Witnesses: chatWitnesses,
		Probes:    chatProbes,
		NoCalls:   chatStream("stop", chatText),
	},
	Reply: Input{
		Words:     []string{"toolcalls", "choices", "message"},
		Witnesses: wholeWitnesses(false, chatReply),
		NoCalls:   []string{`{"id":"chatcmpl-1","choices":[{"index":0,"message":{"role":"assistant","content":"Hello."},"finish_reason":"stop"}]}`},
	},
	History: Input{
		Words:     []string{"toolcalls", "role"},
		Parts:     []string{"messages"},
		Witnesses: wholeWitnesses(false, chatHistory),
	},
	sends: func(event *Node) bool { return len(event.All("choices.*.delta")) > 0 },
	check: checkChat,
}

var chatEnding = Ending{
	Calls: "choices[].message.tool_calls[]", Member: "finish_reason", Plain: "stop", WithCalls: "tool_calls",
}

// ChatVendor is the one whose streams every server of chat completions may send.
const ChatVendor = "OpenAI"

var chatWitnesses = []*Witness{{
	Name: "one-call", About: "one call", Servers: "OpenAI, Azure, vLLM",
	Shows:  []string{LostCall, LostID, Replay, Fragment, WrongIndex},
	Events: chatCalls(opening(0, first, ""), piece(0, first.Arguments)), Calls: one,
}, {
	Name: WholeCall, About: "a call that comes whole in one chunk", Servers: "Groq, xAI, Mistral, Ollama",
	Shows:  []string{LostCall, Replay, LostID},
	Events: chatCalls(opening(0, first, first.Arguments)), Calls: one,
}, {
	Name: "pieces", About: "arguments in two pieces", Base: "one-call", Servers: "OpenAI, Azure, vLLM",
	Shows:  []string{LostCall, Fragment, WrongIndex, Replay},
	Events: chatCalls(inPieces(0, first)...), Calls: one,
}, {
	Name: EagerPiece, About: "arguments that begin in the chunk with the name", Base: WholeCall, Servers: "vLLM, llama.cpp",
	Shows:  []string{LostCall, Fragment, Replay, WrongIndex, LostID},
	Events: chatCalls(opening(0, first, first.head()), piece(0, first.tail())), Calls: one,
}, {
	Name: "equal-pieces", About: "two equal pieces in a row", Base: "pieces", Servers: "OpenAI, Azure, vLLM",
	Shows: []string{LostCall}, Calls: []Call{first.around("00")},
	Events: chatCalls(
		opening(0, first, ""), piece(0, first.head()), piece(0, "0"), piece(0, "0"), piece(0, first.tail())),
}, {
	Name: "two-calls", About: "two calls", Base: "pieces", Servers: "OpenAI, Azure, vLLM",
	Shows:  []string{LostCall, WrongIndex, Replay, LostID, FirstOnly},
	Events: chatCalls(slices.Concat(inPieces(0, first), inPieces(1, second))...), Calls: both,
}, {
	Name: "two-whole-calls", About: "two calls that each come whole", Base: WholeCall, Servers: "xAI, Ollama",
	Shows:  []string{LostCall, WrongIndex, Replay, LostID, FirstOnly},
	Events: chatCalls(opening(0, first, first.Arguments), opening(1, second, second.Arguments)), Calls: both,
}, {
	Name: "one-chunk", About: "two calls in one chunk", Base: "two-whole-calls", Servers: "Groq, Mistral",
	Shows:  []string{FirstOnly, WrongIndex, LostCall},
	Events: chatCalls(opening(0, first, first.Arguments) + "," + opening(1, second, second.Arguments))[1:], Calls: both,
}, {
	Name: "same-tool", About: "two calls of one tool", Base: "two-calls", Servers: "OpenAI, Azure, vLLM",
	Shows:  []string{WrongIndex, SameID, LostID},
	Events: chatCalls(slices.Concat(inPieces(0, first), inPieces(1, second.named(first.Name)))...),
	Calls:  []Call{first, second.named(first.Name)},
}, {
	Name: "index-from-1", About: "indexes that start at 1", Base: "two-calls", Servers: "gateways in front of Claude or Bedrock",
	Shows:  []string{SparseFlush, UnsafeIndex, WrongIndex},
	Events: chatCalls(slices.Concat(inPieces(1, first), inPieces(2, second))...), Calls: both,
}, {
	Name: "text-first", About: "text before a call", Base: "one-call", Servers: "OpenAI, Claude behind a gateway",
	Shows:  []string{LostCall, WrongIndex},
	Events: chatStream("tool_calls", chatText, entries(opening(0, first, "")), entries(piece(0, first.Arguments))), Calls: one,
}, {
	Name: TextBeside, About: "text in the chunk that opens a call", Base: "one-call", Servers: "vLLM, Mistral",
	Shows:  []string{LostCall},
	Events: chatStream("tool_calls", chatText+","+entries(opening(0, first, "")), entries(piece(0, first.Arguments))), Calls: one,
}, {
	Name: FinishBeside, About: "the finish reason in the chunk of the last piece", Base: "one-call", Servers: "Mistral, vLLM",
	Shows: []string{LostCall}, Calls: one,
	Events: append(chatStream("", entries(opening(0, first, ""))), chatChunk(entries(piece(0, first.Arguments)), "tool_calls")),
}, {
	Name: FinishStop, About: `the finish reason "stop" after a call`, Base: "one-call",
	Servers: "Gemini's compatible endpoint, LiteLLM over Ollama", Shows: []string{LostCall},
	Events: chatStream("stop", entries(opening(0, first, "")), entries(piece(0, first.Arguments))), Calls: one,
}, {
	Name: "no-arguments", About: "a call without arguments", Base: "one-call", Servers: "vLLM, Claude behind a gateway",
	Shows:  []string{EmptyArgs},
	Events: chatCalls(opening(0, first, "")), Calls: []Call{first.withoutArguments()},
}, {
	Name: "blank-id", About: "an empty id and name on later pieces", Base: "pieces", Servers: "DashScope, GLM",
	Shows: []string{LostCall, LostID, WrongIndex}, Calls: one,
	Events: chatCalls(opening(0, first, ""), opening(0, Call{}, first.head()), opening(0, Call{}, first.tail())),
}, {
	Name: NoChoices, About: "a chunk that has no choices", Base: "one-call", Servers: "OpenAI with include_usage, Azure",
	Shows: []string{LostCall}, OptIn: true, Calls: one,
	Events: around([]string{`{"id":"","choices":[],"prompt_filter_results":[]}`},
		[][]string{chatCalls(opening(0, first, ""), piece(0, first.Arguments))}, `{"id":"chatcmpl-1","choices":[],`+chatUsage+`}`),
}, {
	Name: FinishAgain, About: "the finish reason in two chunks", Base: "one-call", Servers: "OpenRouter",
	Shows: []string{Replay}, Calls: one,
	Events: append(chatCalls(opening(0, first, ""), piece(0, first.Arguments)), chatChunk("", "tool_calls")),
}, {
	Name: "signature", About: "a thought signature on a call", Base: WholeCall, Servers: "Gemini's compatible endpoint",
	Shows: []string{LostSignature}, Calls: []Call{first.signed()},
	Events: chatCalls(signedEntry(opening(0, first, first.Arguments))),
}, {
	Name: "next-turn", About: "a call in each of two turns", Base: "pieces", Servers: "any",
	Shows:  []string{Replay},
	Events: chatCalls(inPieces(0, first)...), Next: chatCalls(inPieces(0, second)...), Calls: both,
}, {
	Name: "one-without-index", About: "a call without an index", Base: WholeCall, Servers: "Gemini's compatible endpoint, Mistral",
	Shows: []string{UnsafeIndex, WrongIndex}, Strict: true,
	Events: chatCalls(noIndex(opening(0, first, first.Arguments))), Calls: one,
}, {
	Name: "no-index", About: "two calls without an index", Base: "one-without-index", Servers: "Gemini's compatible endpoint, Mistral",
	Shows: []string{WrongIndex, UnsafeIndex, FirstOnly}, Strict: true, Calls: both,
	Events: chatCalls(noIndex(opening(0, first, first.Arguments)) + "," + noIndex(opening(0, second, second.Arguments))),
}, {
	Name: "index-always-0", About: "two calls at index 0", Base: "two-whole-calls", Servers: "Ollama's /v1, LiteLLM over Ollama",
	Shows: []string{WrongIndex}, Strict: true,
	Events: chatCalls(opening(0, first, first.Arguments), opening(0, second, second.Arguments)), Calls: both,
}, {
	Name: "negative-index", About: "the index -1", Base: "one-call", Servers: "a Bedrock gateway, some Qwen and GLM hosts",
	Shows: []string{UnsafeIndex, SparseFlush}, Strict: true,
	Events: chatCalls(opening(-1, first, ""), piece(-1, first.Arguments)), Calls: one,
}, {
	Name: "interleaved", About: "the pieces of two calls interleaved", Base: "two-calls", Servers: "some gateways",
	Shows: []string{WrongIndex}, Strict: true, Calls: both,
	Events: chatCalls(opening(0, first, ""), opening(1, second, ""),
		piece(0, first.head()), piece(1, second.head()), piece(0, first.tail()), piece(1, second.tail())),
}, {
	Name: "repeated-id", About: "the id and name on every piece", Base: EagerPiece, Servers: "vLLM with GLM, MiniMax on NVIDIA NIM",
	Shows: []string{WrongIndex, Replay, LostID, Fragment}, Strict: true,
	Events: chatCalls(opening(0, first, first.head()), opening(0, first, first.tail())), Calls: one,
}, {
	Name: "late-name", About: "a name that comes after the id", Base: "one-call", Servers: "Kimi-style servers",
	Shows: []string{LostCall}, Strict: true, Calls: one,
	Events: chatCalls(opening(0, first.named(""), ""), opening(0, first.withoutID(), ""), piece(0, first.Arguments)),
}, {
	Name: "empty-id", About: "a call whose id is empty", Base: WholeCall, Servers: "Gemini's compatible endpoint",
	Shows: []string{LostID}, Strict: true,
	Events: chatCalls(opening(0, first.withoutID(), first.Arguments)), Calls: []Call{first.withoutID()},
}, {
	Name: NoFinish, About: "no finish reason", Base: FinishStop, Servers: "GLM on NVIDIA NIM",
	Shows: []string{LostCall}, Strict: true,
	Events: chatStream("", entries(opening(0, first, "")), entries(piece(0, first.Arguments))), Calls: one,
}, {
	Name: LongLine, About: "a line over 64 KiB", Base: WholeCall, Servers: "Groq, Mistral",
	Shows: []string{LostCall}, Strict: true,
	Events: chatCalls(opening(0, first, first.long().Arguments)), Calls: []Call{first.long()},
}, {
	Name: "no-space", About: `no space after "data:"`, Base: "one-call", Servers: "servers built on gin or Spring",
	Shows: []string{LostCall}, Strict: true, Tight: true,
	Events: chatCalls(opening(0, first, ""), piece(0, first.Arguments)), Calls: one,
}, {
	Name: "comment", About: "a keep-alive comment", Base: "one-call", Servers: "OpenRouter",
	Shows: []string{LostCall}, Strict: true, Comment: true,
	Events: chatCalls(opening(0, first, ""), piece(0, first.Arguments)), Calls: one,
}}

var chatProbes = []*Witness{{
	Name: FinishTwice, About: `the finish reason "stop" after "tool_calls"`, Base: "one-call", Shows: []string{Replay},
	Events: append(chatCalls(opening(0, first, ""), piece(0, first.Arguments)), chatChunk("", "stop")), Calls: one,
}, {
	Name: "in-step", About: "a piece of each of two calls in every chunk", Base: "one-chunk", Shows: []string{WrongIndex},
	Events: chatCalls(opening(0, first, "")+","+opening(1, second, ""),
		piece(0, first.Arguments)+","+piece(1, second.Arguments)), Calls: both,
}}

const (
	chatText  = `"content":"Hello."`
	chatUsage = `"usage":{"prompt_tokens":3,"completion_tokens":4,"total_tokens":7}`
)

func opening(index int, c Call, arguments string) string {
	return fmt.Sprintf(`{"index":%d,"id":%q,"type":"function","function":{"name":%q,"arguments":%s}}`,
		index, c.ID, c.Name, quote(arguments))
}

func piece(index int, arguments string) string {
	return fmt.Sprintf(`{"index":%d,"function":{"arguments":%s}}`, index, quote(arguments))
}

func inPieces(index int, c Call) []string {
	return []string{opening(index, c, ""), piece(index, c.head()), piece(index, c.tail())}
}

func noIndex(entry string) string { return strings.Replace(entry, `"index":0,`, "", 1) }

// signedEntry puts the signature where Google does, and where gateways copy it to. Code may read any of them.
func signedEntry(entry string) string {
	member := `"thought_signature":` + quote(Signature)
	members := `"extra_content":{"google":{` + member + `}},"provider_specific_fields":{` + member + `},` + member
	return strings.Replace(entry, `"function":{`, members+`,"function":{`+member+",", 1)
}

func entries(text string) string { return `"tool_calls":[` + text + `]` }

func chatChunk(delta, finish string) string {
	end := `null}]`
	if finish != "" {
		end = quote(finish) + `}],` + chatUsage
	}
	return `{"id":"chatcmpl-1","object":"chat.completion.chunk","created":1,"model":"m",` +
		`"choices":[{"index":0,"delta":{` + delta + `},"finish_reason":` + end + `}`
}

// chatStream sends the role, each delta, and the finish reason unless it is empty.
func chatStream(finish string, deltas ...string) []string {
	events := []string{chatChunk(`"role":"assistant"`, "")}
	for _, delta := range deltas {
		events = append(events, chatChunk(delta, ""))
	}
	if finish != "" {
		events = append(events, chatChunk("", finish))
	}
	return events
}

// chatCalls sends each list of entries in a chunk of its own.
func chatCalls(lists ...string) []string {
	deltas := make([]string, len(lists))
	for i, text := range lists {
		deltas[i] = entries(text)
	}
	return chatStream("tool_calls", deltas...)
}

// chatMessage gives a call without arguments the empty text that joining its stream leaves.
func chatMessage(text string, calls []Call) string {
	return `{"role":"assistant","content":` + quote(text) + `,"tool_calls":` + list(each(calls, func(c Call) string {
		return noIndex(opening(0, c, strings.TrimPrefix(c.Arguments, "{}")))
	})...) + `}`
}

func chatReply(text string, calls []Call) string {
	return `{"id":"chatcmpl-1","object":"chat.completion","created":1,"model":"m","choices":[{"index":0,"message":` +
		chatMessage(text, calls) + `,"finish_reason":"tool_calls"}],` + chatUsage + `}`
}

func chatHistory(text string, calls []Call) string {
	results := each(calls, func(c Call) string {
		return fmt.Sprintf(`{"role":"tool","tool_call_id":%q,"content":%q}`, c.ID, c.Result)
	})
	messages := append([]string{`{"role":"user","content":"Hello."}`, chatMessage(text, calls)}, results...)
	return `{"model":"m","messages":` + list(messages...) + `}`
}

func checkChat(events []*Node) (breaches []Breach) {
	var indexes []string
	finish := Breach{Rule: Protocol, What: chatEnding.Breach().What}
	for at, event := range events {
		for _, entry := range event.All("choices.*.delta.tool_calls.*") {
			switch index := entry.Get("index"); {
			case !index.IsSet():
				return []Breach{{Rule: WrongIndex, What: "a fragment goes out with no index", Event: at}}
			case slices.Contains(indexes, index.Text):
			case index.Text != strconv.Itoa(len(indexes)) && breaches == nil:
				what := fmt.Sprintf("call %d goes out with index %s, so clients that fill a list get a hole", len(indexes), index.Text)
				breaches = append(breaches, Breach{Rule: Protocol, What: what, Event: at})
				fallthrough
			default:
				indexes = append(indexes, index.Text)
			}
		}
		// Clients differ on which of two reasons counts, so one that says tool_calls is enough.
		for _, reason := range event.All("choices.*.finish_reason") {
			if reason.Text != "" && len(indexes) > 0 && finish.Value != "tool_calls" {
				finish.Event, finish.Value = at, reason.Text
			}
		}
	}
	if finish.Value == chatEnding.Plain {
		breaches = append(breaches, finish)
	}
	return breaches
}
