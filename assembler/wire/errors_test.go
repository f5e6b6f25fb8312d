package wire_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

// unreadable are bodies with the start of their error's message.
var unreadable = []struct{ body, want string }{
	{"", "malformed: the body is empty"},
	{"\uFEFF\r\n \n", "malformed: the body is empty"},
	{"HTTP/2 502\r\nserver: proxy\r\n\r\n", "provider error: HTTP 502: no message"},
	{"HTTP/2 200\r\nserver: proxy\r\n\r\n", `malformed: the body has no events: it starts with "HTTP/2 200"`},
	{
		"HTTP/1.1 100 Continue\n\nHTTP/1.1 503 Unavailable\n\nno healthy upstream\n",
		"provider error: HTTP 503: no healthy upstream",
	},
	{"HTTP/2 502\n\n<html><title>Bad Gateway</title>\n", "provider error: HTTP 502: Bad Gateway"},
	{"HTTP/2 404\n\n{\"found\":false}", `line 3: provider error: HTTP 404: {"found":false}`},
	{"HTTP/2 429\n\n" + `{"error":{"message":"Slow","code":"rate"}}`, "line 3: provider error: HTTP 429: Slow (rate)"},
	{
		"<html>\n<head><title>502 Bad Gateway</title>\n",
		`line 1: malformed: this is an HTML page, not a stream: "502 Bad Gateway"`,
	},
	{"\x1f\x8b\x08\x00", "line 1: malformed: this is not UTF-8 text"},
	{"upstream timed out\n", `line 1: malformed: neither a server-sent event nor JSON: "upstream timed out"`},
	{`{"name":"package.json"}`, "line 1: malformed: no event is in a known streaming format"},
	{sse(wholeCall, `{"choices":[}`, finish), "line 3: malformed: the event is not JSON"},
	{sse(wholeCall + finish), "line 1: malformed: text follows the event's JSON"},
	{
		sse(wholeCall, `{"type":"message_stop"}`),
		"line 3: malformed: an event in Anthropic format follows events in chat completions format",
	},
	{sse(streamgen.Chunk(`{"index":1.5}`)), `line 1: malformed: "index" is not a 64-bit integer`},
	{sse(streamgen.Chunk(`{"index":0,"id":7}`)), `line 1: malformed: "id" is not a string`},
	{"data: {\"choices\":[\r\n", "line 1: truncated: the body ends inside an event"},
	{sse(wholeCall) + `data: {"cho`, "line 3: truncated: the body ends inside an event"},

	{
		sse(wholeCall) + `ices":[{"delta":{}}]}` + "\n" + sse(finish),
		"line 3: malformed: neither a server-sent event nor JSON",
	},
	{wholeCall + "\nupstream died\n" + finish, "line 2: malformed: neither a server-sent event nor JSON"},
	{sse(wholeCall, "upstream died", finish), "line 3: malformed: the event is not JSON"},
	{"event: chunk\ndata: {]\n\n" + complete, "line 2: malformed: the event is not JSON"},
	{
		"event: content_block_delta\ndata: oops\n\n" + sse(messageEnd("end_turn")),
		"line 2: malformed: the event is not JSON",
	},

	{converse[:len(converse)-1] + "?", "line 2: malformed: a binary frame has the wrong checksum"},
	{"\x00d\x00a\x00t\x00a\x00:\x00 ", "line 1: malformed: this is neither UTF-8 text nor a binary frame"},
	{streamgen.Prelude(16, 1) + "rest", "line 1: malformed: the lengths in a binary frame do not add up"},
	{streamgen.Frame("\x01a\x07\x00\x09x", "{}"), "line 1: malformed: the lengths in a binary frame do not add up"},
	{streamgen.EventFrame("chunk", `{"bytes":"?"}`), "line 1: malformed: the bytes of a chunk"},
	{
		streamgen.Frame(streamgen.Header(":message-type", "exception")+streamgen.Header(":exception-type", "busy"),
			`{"Message":"Wait"}`),
		"line 1: provider error: Wait (busy)",
	},
	{
		streamgen.Frame(streamgen.Header(":message-type", "error")+streamgen.Header(":error-message", "Oops"), ""),
		"line 1: provider error: Oops",
	},

	{sse(finish), `line 1: incomplete: the finish reason is "tool_calls", but no call came`},
	{
		sse(toolUse(0, "1"), fallback(1), messageEnd("tool_use")),
		`line 5: incomplete: the finish reason is "tool_use", but no call came`,
	},
	{sse(toolUse(0, "1"), messageEnd("refusal")), "line 3: refused: the finish reason is refusal"},
	{sse(delta(`{"refusal":"I cannot."}`), streamgen.FinishChunk("stop")), "line 3: refused: I cannot. (refusal)"},
	{sse(`{"type":"response.refusal.delta","delta":"No."}`, completed), "line 3: refused: No. (refusal)"},
	{sse(streamgen.FinishChunk("novelty")), "line 1: provider error: the reply is empty (novelty)"},
	{
		sse(`{"choices":[{"finish_reason":"stop","native_finish_reason":"MALFORMED_FUNCTION_CALL"}]}`),
		"line 1: provider error: the finish reason is MALFORMED_FUNCTION_CALL",
	},
	{
		sse(`{"type":"response.completed","response":{"status":"cancelled"}}`),
		"line 1: provider error: the finish reason is cancelled",
	},
	{
		sse(`{"event_type":"interaction.status_update","status":"failed"}`),
		"line 1: provider error: the finish reason is failed",
	},
	{sse(`{"event_type":"error","error":{"code":"quota","message":"Oops"}}`), "line 1: provider error: Oops (quota)"},
	{sse(wholeCall, finish) + "data: {\"message\":\"Busy\"}\nevent: error\n\n", "line 5: provider error: Busy"},
	{"data: try\ndata: later\nevent: error\n\n", "line 1: provider error: try\nlater"},
	{
		sse(toolUse(0, "1"), block(1, `{"type":"new_tool_use","id":"n","input":{}}`), messageEnd("tool_use")),
		`line 5: incomplete: an item of the unknown type "new_tool_use" waits for the client`,
	},
	{
		sse(`{"event_type":"step.start","index":0,"step":{"type":"new_call","id":"n"}}`,
			`{"event_type":"interaction.completed"}`),
		`line 3: incomplete: an item of the unknown type "new_call" waits for the client`,
	},

	{sse(toolUse(0, "1"), `{"type":"message_start"}`), "line 3: replay: a second reply starts"},
	{sse(item("done", "1", "{}"), `{"type":"response.created"}`), "line 3: replay: a second reply starts"},
	{
		sse(withID("a", delta("{}")), withID("a", wholeCall), withID("b", delta(`{"role":"assistant"}`))),
		"line 5: replay: a second reply starts",
	},
	{complete + sse(delta(`{"content":"More"}`)), "line 7: replay: text came after the end"},
	{complete + complete, "line 7: replay: "},
	{complete + "--- second try ---\n" + complete, "line 8: replay: "},
	{
		sse(streamgen.Chunk(`{"index":0,"function":{"name":"f","arguments":"{\"a\":\"\ud83d\"}"}}`), finish),
		`line 1: incomplete: call 0 (name "f", id ""): the call holds part of a character`,
	},

	{sse(wholeCall, `{"error":{"message":"Rate limit","code":429}}`), "line 3: provider error: Rate limit (429)"},
	{sse(`{"choices":[{"error":{"message":"Upstream died"}}]}`), "line 1: provider error: Upstream died"},
	{sse(wholeCall, streamgen.FinishChunk("error")), "line 3: provider error: the finish reason is error"},
	{sse(wholeCall) + `error: {"code":500,"message":"Context full"}`, "line 3: provider error: Context full (500)"},
	{"event: error\ndata: try later\n\n", "line 2: provider error: try later"},
	{
		sse(`{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`),
		"line 1: provider error: Overloaded (overloaded_error)",
	},
	{sse(`{"type":"error","code":"server_error","message":"Oops"}`), "line 1: provider error: Oops (server_error)"},
	{
		sse(`{"type":"response.failed","response":{"error":{"code":"server_error","message":"Oops"}}}`),
		"line 1: provider error: Oops (server_error)",
	},
	{
		"{\n \"error\": {\n  \"message\": \"Bad key\",\n  \"status\": \"INVALID_ARGUMENT\"\n }\n}",
		"line 1: provider error: Bad key (INVALID_ARGUMENT)",
	},
	{sse(`{"promptFeedback":{"blockReason":"SAFETY"}}`), "line 1: provider error: the prompt was blocked: SAFETY"},
	{
		sse(`{"candidates":[{"finishReason":"MALFORMED_FUNCTION_CALL","finishMessage":"Bad call"}]}`),
		"line 1: provider error: Bad call (MALFORMED_FUNCTION_CALL)",
	},
	{`{"error":"model not found"}`, "line 1: provider error: model not found"},
	{`{"message":"invalid api token"}`, "line 1: provider error: invalid api token"},
	{sse(`{"type":"message-end","delta":{"error":"Oops","finish_reason":"ERROR"}}`), "line 1: provider error: Oops"},
	{`{"throttlingException":{"message":"Slow down"}}`, "line 1: provider error: Slow down (throttlingException)"},

	{
		gemini(`{"name":"f","willContinue":true}`),
		`line 3: truncated: call 0 (name "f", id ""): the stream ended before the call was closed`,
	},
	{
		gemini(`{"name":"f","willContinue":true}`, `{"name":"g"}`),
		`line 3: incomplete: a call to "g" starts before the call to "f" is closed`,
	},
	{
		partialArgs(`{"jsonPath":"$.a","numberValue":1}`, `{"jsonPath":"$.a","numberValue":2}`),
		`line 5: ambiguous: "$.a" gives one argument two values`,
	},
	{
		partialArgs(`{"jsonPath":"$.a","numberValue":1}`, `{"jsonPath":"$.a.b","numberValue":2}`),
		`line 5: ambiguous: "$.a.b" gives one argument two types`,
	},
	{partialArgs(`{"jsonPath":"$.a[1099511627776]","numberValue":1}`), "line 5: incomplete: partialArgs skip element 0"},
	{
		partialArgs(`{"jsonPath":"$..a","numberValue":1}`),
		`line 3: malformed: the jsonPath "$..a" does not lead to one argument`,
	},
}

func TestErrors(t *testing.T) {
	for _, c := range unreadable {
		if got, err := wire.Read(strings.NewReader(c.body)); got != nil || err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %+v, %v\nwant %s\nfrom %q", got, err, c.want, c.body)
		}
	}
}

func TestConnectionReset(t *testing.T) {
	reset := errors.New("connection reset")
	read := func(body string) ([]assembler.Call, error) {
		return wire.Read(io.MultiReader(strings.NewReader(body), iotest.ErrReader(reset)))
	}
	_, err := read(sse(wholeCall))
	broken, _ := errors.AsType[*assembler.Error](err)
	if !errors.Is(err, reset) || !errors.Is(err, assembler.ErrTruncated) || !slices.Equal(broken.Partial, oneCall) {
		t.Errorf("before the end: got %#v, want a truncation with its cause and the call", err)
	}
	if got, err := read(complete); err != nil || !slices.Equal(got, oneCall) {
		t.Errorf("after the end: got %+v, %v; want %+v", got, err, oneCall)
	}
}
