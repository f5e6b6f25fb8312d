package wire_test

import (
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
	return `{"type":"response.function_call_arguments.delta","output_index":0,"item_id":"fc_` + id + `","delta":` + streamgen.Quote(fragment) + `}`
}

const completed = `{"type":"response.completed","response":{}}`

// readable are the shapes that the corpus has no stream for.
var readable = []struct {
	name, body string
	want       []assembler.Call
}{
	{"text only", sse(`{"choices":[{"delta":{"content":"hi"},"finish_reason":"stop"}]}`), nil},
	{"comments and other fields", ": ping\nid: 4\nretry: 10\ndata:\n\n" + complete, oneCall},
	{"an event over several data lines", "data: " + strings.ReplaceAll(wholeCall, `,"`, ",\ndata: \"") + "\n\n" + sse(finish), oneCall},
	{"indented JSON", strings.ReplaceAll(wholeCall+"\n"+finish, `,"`, ",\n  \""), oneCall},
	{"a prompt after the end", complete + "user@host $ exit\n", oneCall},
	{"an empty error member", sse(`{"error":null,"choices":[]}`, `{"error":{"code":0,"message":""}}`) + complete, oneCall},
	{"an escape in a member's name", strings.ReplaceAll(complete, `"tool_calls":`, `"tool\u005fcalls":`), oneCall},
	{"an unknown event", sse(`{"type":"ping"}`, wholeCall, `{"novelty":1}`, finish), oneCall},
	{
		"an index as text",
		sse(streamgen.Chunk(`{"index":"7","id":"1","function":{"name":"f"}}`, `{"index":7.0,"function":{"arguments":"{\"a\":1}"}}`), finish),
		oneCall,
	},
	{
		"a reply that was not streamed",
		`{"choices":[{"message":{"tool_calls":[{"id":"1","function":{"name":"f","arguments":"{\"a\":1}"}}]},"finish_reason":"tool_calls"}]}`,
		oneCall,
	},
	{
		"the legacy function_call",
		sse(`{"choices":[{"delta":{"function_call":{"name":"f","arguments":"{"}}}]}`, `{"choices":[{"delta":{"function_call":{"arguments":"}"}}}]}`, finish),
		[]assembler.Call{{Name: "f", Arguments: "{}"}},
	},
	{
		"a custom tool",
		sse(streamgen.Chunk(`{"index":0,"id":"1","custom":{"name":"sh","input":"ls"}}`, `{"index":0,"custom":{"input":" -l"}}`), finish),
		[]assembler.Call{{ID: "1", Name: "sh", Arguments: "ls -l", Freeform: true}},
	},
	{
		"every escape",
		sse(streamgen.Chunk(`{"index":0,"function":{"name":"\/\b\f\r\t\u00e9\ud83d\ude00","arguments":"{\n}"}}`), finish),
		[]assembler.Call{{Name: "/\b\f\r\té😀", Arguments: "{\n}"}},
	},
	{
		"Responses: one output index for two calls",
		sse(item("added", "1", ""), item("added", "2", ""), argumentsDelta("1", `{"a":1}`), argumentsDelta("2", `{"b":2}`), completed),
		append(slices.Clone(oneCall), assembler.Call{ID: "2", Name: "f", Arguments: `{"b":2}`}),
	},
	{
		"Responses: whole arguments, then streamed again",
		sse(item("added", "1", `{"a":1}`), argumentsDelta("1", `{"a"`), argumentsDelta("1", ":1}"), completed),
		oneCall,
	},
	{
		"Responses: a call in the final response only",
		sse(`{"type":"response.completed","response":{"output":[{"type":"function_call","call_id":"1","name":"f","arguments":"{\"a\":1}"}]}}`),
		oneCall,
	},
	{
		"Anthropic: whole input in the start event",
		sse(`{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"1","name":"f","input":{"a": 1}}}`, `{"type":"message_stop"}`),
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
		partialArgs(`{"jsonPath":"$['it\\'s'][1]","nullValue":"NULL_VALUE"}`, `{"jsonPath":"$[\"it's\"][0]","boolValue":false}`),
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
