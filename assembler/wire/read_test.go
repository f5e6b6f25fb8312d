package wire_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

var (
	sse    = streamgen.SSE
	gemini = streamgen.GeminiStream

	wholeCall = streamgen.Chunk(`{"index":0,"id":"1","function":{"name":"f","arguments":"{\"a\":1}"}}`)
	finish    = streamgen.FinishChunk("tool_calls")
	complete  = sse(wholeCall, finish, "[DONE]")
	oneCall   = []assembler.Call{{ID: "1", Name: "f", Arguments: `{"a":1}`}}

	noArguments = []assembler.Call{{Name: "f", Arguments: "{}"}}
	converse    = streamgen.EventFrame("contentBlockStart", `{"start":{"toolUse":{"name":"f"}},"contentBlockIndex":0}`) +
		streamgen.EventFrame("messageStop", `{"stopReason":"tool_use"}`)
)

// partialArgs returns a Gemini stream of one call, with an event for each entry.
func partialArgs(entries ...string) string {
	parts := []string{`{"name":"f","willContinue":true}`}
	for _, entry := range entries {
		parts = append(parts, `{"partialArgs":[`+entry+`],"willContinue":true}`)
	}
	return gemini(append(parts, "{}")...)
}

// item returns a Responses event about a call at output index 0.
func item(stage, id, arguments string) string {
	return `{"type":"response.output_item.` + stage + `","output_index":0,"item":{"type":"function_call",` +
		`"id":"fc_` + id + `","call_id":"` + id + `","name":"f","arguments":` + streamgen.Quote(arguments) + `}}`
}

func argumentsDelta(id, fragment string) string {
	return `{"type":"response.function_call_arguments.delta","output_index":0,"item_id":"fc_` + id + `",` +
		`"delta":` + streamgen.Quote(fragment) + `}`
}

func delta(members string) string { return `{"choices":[{"delta":` + members + `}]}` }

func withID(id, chunk string) string {
	return `{"id":"` + id + `",` + chunk[strings.Index(chunk, `"choices"`):]
}

func encrypted(id, data string) string {
	return delta(`{"reasoning_details":[{"type":"reasoning.encrypted","id":"` + id + `","data":"` + data + `"}]}`)
}

func block(index int, content string) string {
	return fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":%s}`, index, content)
}

func blockDelta(index int, members string) string {
	return fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":{%s}}`, index, members)
}

func toolUse(index int, id string) string {
	return block(index, `{"type":"tool_use","id":"`+id+`","name":"f","input":{}}`)
}

func inputDelta(index int, fragment string) string {
	return blockDelta(index, `"partial_json":`+streamgen.Quote(fragment))
}

func fallback(index int) string { return block(index, `{"type":"fallback","to":{"model":"other"}}`) }

func messageEnd(reason string) string {
	return `{"type":"message_delta","delta":{"stop_reason":"` + reason + `"}}`
}

const completed = `{"type":"response.completed","response":{}}`

// readable are the shapes that the corpus has no stream for.
var readable = []struct {
	name, body string
	want       []assembler.Call
}{
	{"text only", sse(`{"choices":[{"delta":{"content":"hi"},"finish_reason":"stop"}]}`), nil},
	{"comments and other fields", ": ping\nid: 4\nretry: 10\ndata:\n\n" + complete, oneCall},
	{
		"an event over several data lines",
		"data: " + strings.ReplaceAll(wholeCall, `,"`, ",\ndata: \"") + "\n\n" + sse(finish), oneCall,
	},
	{"indented JSON", strings.ReplaceAll(wholeCall+"\n"+finish, `,"`, ",\n  \""), oneCall},
	{"a prompt after the end", complete + "user@host $ exit\n", oneCall},
	{"an empty error member", sse(`{"error":null,"choices":[]}`, `{"error":{"code":0,"message":""}}`) + complete, oneCall},
	{"an escape in a member's name", strings.ReplaceAll(complete, `"tool_calls":`, `"tool\u005fcalls":`), oneCall},
	{
		"fields that the standard does not know",
		"x.trace: 1\nsome words\n" + sse(wholeCall) + "a b: {}\n" + sse(finish), oneCall,
	},
	{
		"pings that are not JSON",
		"event: ping\ndata: {\n\ndata: 12:00\nevent: tick\n\ndata: keep-alive\n\n" + complete, oneCall,
	},
	{"a ping with a message", "event: ping\n" + sse(`{"message":"pong"}`) + complete, oneCall},
	{"a ping with no blank line after it", "event: tick\ndata: now\n" + complete, oneCall},
	{
		"null for no arguments",
		sse(streamgen.Chunk(`{"index":0,"function":{"name":"f","arguments":"null"}}`), finish), noArguments,
	},
	{"Ollama: /api/generate", `{"response":"","tool_calls":[{"function":{"name":"f"}}],"done":true}`, noArguments},
	{"frames after the head that curl -i prints", "HTTP/2 200\r\n\r\n" + converse, noArguments},
	{
		"a signature in reasoning_details, before its call or after it",
		sse(encrypted("1", "early"), wholeCall, streamgen.Chunk(`{"index":1,"id":"2","function":{"name":"g"}}`),
			encrypted("2", "late"), finish),
		[]assembler.Call{{ID: "1", Name: "f", Arguments: `{"a":1}`, Signature: "early"},
			{ID: "2", Name: "g", Arguments: "{}", Signature: "late"}},
	},
	{
		"Gemini's signature in reasoning_details, with no id",
		sse(delta(`{"reasoning_details":[{"type":"reasoning.encrypted","format":"google-gemini-v1","data":"sig"}]}`),
			wholeCall, streamgen.Chunk(`{"index":1,"id":"2","function":{"name":"g"}}`), finish),
		[]assembler.Call{{ID: "1", Name: "f", Arguments: `{"a":1}`, Signature: "sig"}, {ID: "2", Name: "g", Arguments: "{}"}},
	},
	{
		"an id that changes with every chunk, as the role repeats",
		sse(withID("a", wholeCall), withID("b", delta(`{"role":"assistant"}`)), withID("c", delta(`{"role":"assistant"}`)),
			finish),
		oneCall,
	},
	{
		"Anthropic: a toolset",
		sse(block(0, `{"type":"tool_use","name":"f","toolset_name":"browser","input":{}}`), messageEnd("tool_use")),
		[]assembler.Call{{Name: "f", Arguments: "{}", Namespace: "browser"}},
	},
	{
		"Anthropic: only the calls after the last fallback",
		sse(toolUse(0, "x"), fallback(1), toolUse(2, "y"), inputDelta(2, `{"cut`), fallback(3), toolUse(4, "1"),
			inputDelta(4, `{"a":1}`), messageEnd("tool_use")),
		oneCall,
	},
	{
		"Anthropic: a call with no arguments before a cut in the text",
		sse(toolUse(0, ""), `{"type":"content_block_stop","index":0}`, block(1, `{"type":"text","text":"So"}`),
			messageEnd("max_tokens")),
		noArguments,
	},
	{
		"Anthropic: a new kind of tool that the provider runs",
		sse(block(0, `{"type":"new_tool_use","id":"n","input":{}}`),
			block(1, `{"type":"new_tool_result","tool_use_id":"n"}`), messageEnd("end_turn")),
		nil,
	},
	{
		"Interactions: a search, then a call in one delta",
		sse(`{"event_type":"step.start","index":0,"step":{"type":"google_search_call","id":"s"}}`,
			`{"event_type":"content.delta","index":1,"delta":{"type":"function_call","id":"1","name":"f","arguments":{"a":1}}}`,
			`{"event_type":"interaction.complete","interaction":{"status":"requires_action"}}`),
		oneCall,
	},
	{"an unknown event", sse(`{"type":"ping"}`, wholeCall, `{"novelty":1}`, finish), oneCall},
	{
		"an index as text",
		sse(streamgen.Chunk(`{"index":"7","id":"1","function":{"name":"f"}}`,
			`{"index":7.0,"function":{"arguments":"{\"a\":1}"}}`), finish),
		oneCall,
	},
	{
		"a reply that was not streamed",
		`{"choices":[{"message":{"tool_calls":[{"id":"1","function":{"name":"f","arguments":"{\"a\":1}"}}]},` +
			`"finish_reason":"tool_calls"}]}`,
		oneCall,
	},
	{
		"the legacy function_call",
		sse(`{"choices":[{"delta":{"function_call":{"name":"f","arguments":"{"}}}]}`,
			`{"choices":[{"delta":{"function_call":{"arguments":"}"}}}]}`, finish),
		[]assembler.Call{{Name: "f", Arguments: "{}"}},
	},
	{
		"a custom tool",
		sse(streamgen.Chunk(`{"index":0,"id":"1","custom":{"name":"sh","input":"ls"}}`,
			`{"index":0,"custom":{"input":" -l"}}`), finish),
		[]assembler.Call{{ID: "1", Name: "sh", Arguments: "ls -l", Freeform: true}},
	},
	{
		"every escape",
		sse(streamgen.Chunk(`{"index":0,"function":{"name":"\/\b\f\r\t\u00e9\ud83d\ude00","arguments":"{\n}"}}`), finish),
		[]assembler.Call{{Name: "/\b\f\r\té😀", Arguments: "{\n}"}},
	},
	{
		"Responses: one output index for two calls",
		sse(item("added", "1", ""), item("added", "2", ""), argumentsDelta("1", `{"a":1}`), argumentsDelta("2", `{"b":2}`),
			completed),
		append(slices.Clone(oneCall), assembler.Call{ID: "2", Name: "f", Arguments: `{"b":2}`}),
	},
	{
		"Responses: whole arguments, then streamed again",
		sse(item("added", "1", `{"a":1}`), argumentsDelta("1", `{"a"`), argumentsDelta("1", ":1}"), completed),
		oneCall,
	},
	{
		"Responses: a call in the final response only",
		sse(`{"type":"response.completed","response":{"output":[{"type":"function_call","call_id":"1","name":"f",` +
			`"arguments":"{\"a\":1}"}]}}`),
		oneCall,
	},
	{
		"Anthropic: whole input in the start event",
		sse(`{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"1","name":"f",`+
			`"input":{"a": 1}}}`, `{"type":"message_stop"}`),
		oneCall,
	},
	{
		"Gemini: one array of events",
		"[{\"candidates\":[{\"content\":{\"parts\":[{\"functionCall\":{\"id\":\"1\",\"name\":\"f\",\"args\":{\"a\":1}}}]}}]}\n,\n" +
			"{\"candidates\":[{\"finishReason\":\"STOP\"}]}\n]",
		oneCall,
	},
	{
		"Gemini: a surrogate pair in two partialArgs",
		partialArgs(`{"jsonPath":"$.a","stringValue":"\ud83d"}`, `{"jsonPath":"$.a","stringValue":"\ude00\"\u0001"}`),
		[]assembler.Call{{Name: "f", Arguments: `{"a":"😀\"\u0001"}`}},
	},
	{
		"Gemini: quoted names, and elements out of order",
		partialArgs(`{"jsonPath":"$['it\\'s'][1]","nullValue":"NULL_VALUE"}`,
			`{"jsonPath":"$[\"it's\"][0]","boolValue":false}`),
		[]assembler.Call{{Name: "f", Arguments: `{"it's":[false,null]}`}},
	},
}

func TestRead(t *testing.T) {
	for _, c := range readable {
		if got, err := wire.Read(strings.NewReader(c.body)); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %+v, %v; want %+v", c.name, got, err, c.want)
		}
	}
}

func TestFeedShowsProgress(t *testing.T) {
	body := sse(
		streamgen.Chunk(`{"index":0,"function":{"name":"f","arguments":"{\"a\":\"\ud83d"}}`),
		streamgen.Chunk(`{"index":0,"function":{"arguments":"\ude00\"}"}}`),
		finish)
	var a assembler.Assembler
	var got []string
	var last string
	_, err := wire.Feed(&a, strings.NewReader(body), func(event []byte) {
		got, last = append(got, a.Partial()[0].Arguments), string(event)
	})
	if want := []string{`{"a":"`, `{"a":"😀"}`, `{"a":"😀"}`}; err != nil || !slices.Equal(got, want) || last != finish {
		t.Errorf("got %q, %v, and last the event %s; want %q", got, err, last, want)
	}
}
