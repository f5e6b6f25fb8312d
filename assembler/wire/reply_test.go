package wire_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

func raw(items ...string) (list []json.RawMessage) {
	for _, item := range items {
		list = append(list, json.RawMessage(item))
	}
	return list
}

const (
	reasoningItem = `{"type":"reasoning","id":"rs","summary":[{"text":"A"},{"text":"B"}],"encrypted_content":"sig"}`
	messageItem   = `{"type":"message","id":"msg","content":[{"type":"output_text","text":"Hello"}]}`
)

var (
	// Every provider's way of counting is made to mean this.
	usage = wire.Usage{Input: 10, Output: 7, CacheRead: 4, Reasoning: 2}

	responsesReply = wire.Reply{
		Text:      "Hello",
		Reasoning: []wire.Reasoning{{Type: "reasoning", ID: "rs", Text: "A\n\nB", Signature: "sig"}},
		Items:     raw(reasoningItem, messageItem),
		Finish:    wire.FinishStop, FinishReason: "completed",
	}
)

var replies = []struct {
	name, body string
	want       wire.Reply
}{
	{
		"chat",
		sse(`{"id":"","choices":[]}`,
			`{"id":"r","model":"m","choices":[{"delta":{"reasoning_content":"Hm","reasoning":"Hm"}},{"index":1,`+
				`"delta":{"content":"Other"}}]}`,
			delta(`{"content":"Hi"}`), wholeCall, streamgen.FinishChunk("stop"),
			`{"choices":[{"index":1,"finish_reason":"length"}]}`,
			`{"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":17,`+
				`"prompt_tokens_details":{"cached_tokens":4},"completion_tokens_details":{"reasoning_tokens":2}}}`),
		wire.Reply{
			ID: "r", Model: "m", Text: "Hi", Reasoning: []wire.Reasoning{{Type: "reasoning_content", Text: "Hm"}},
			Calls: oneCall, Finish: wire.FinishCalls, FinishReason: "stop", Usage: usage,
		},
	},
	{
		"chat with reasoning_details and parts",
		sse(delta(`{"reasoning":"H","reasoning_details":[{"type":"reasoning.text","text":"H","index":0,"format":"v1"}]}`),
			delta(`{"reasoning_details":[{"type":"reasoning.text","text":"m","signature":"sig","index":0}]}`),
			encrypted("rs", "data"),
			delta(`{"content":[{"type":"thinking","thinking":[{"text":"So"}]},{"type":"text","text":"Hi"}]}`),
			`{"choices":[{"message":{"content":"Hi"},"finish_reason":"novelty"}]}`),
		wire.Reply{
			Text: "Hi", Finish: wire.FinishOther, FinishReason: "novelty",
			Reasoning: []wire.Reasoning{
				{Type: "reasoning.text", Text: "Hm", Signature: "sig", Format: "v1"},
				{Type: "reasoning.encrypted", Signature: "data", ID: "rs"},
				{Type: "thinking", Text: "So"},
			},
		},
	},
	{
		"Responses, with other ids in every event",
		sse(itemEvent("added", 0, `{"type":"reasoning","id":"a","encrypted_content":"unfinished"}`),
			`{"type":"response.reasoning_summary_text.delta","item_id":"b","summary_index":0,"delta":"A"}`,
			`{"type":"response.reasoning_summary_text.delta","item_id":"c","summary_index":1,"delta":"B"}`,
			itemEvent("done", 0, reasoningItem),
			`{"type":"response.output_text.delta","output_index":1,"item_id":"d","delta":"Hel"}`,
			`{"type":"response.output_text.done","output_index":1,"item_id":"e","text":"Hello"}`,
			itemEvent("done", 1, messageItem), finalOutput(reasoningItem, messageItem)),
		responsesReply,
	},
	{"Responses, all at the end", sse(finalOutput(reasoningItem, messageItem)), responsesReply},
	{
		"Responses, cut by its limit",
		sse(`{"type":"response.incomplete","response":{"id":"r","model":"m",` +
			`"incomplete_details":{"reason":"max_output_tokens"},"usage":` +
			`{"input_tokens":10,"output_tokens":7,"input_tokens_details":{"cached_tokens":4},` +
			`"output_tokens_details":{"reasoning_tokens":2}}}}`),
		wire.Reply{ID: "r", Model: "m", Finish: wire.FinishLength, FinishReason: "max_output_tokens", Usage: usage},
	},
	{
		"Anthropic",
		sse(`{"type":"message_start","message":{"id":"r","model":"m","usage":{"input_tokens":6,`+
			`"cache_read_input_tokens":4}}}`,
			toolUse(0, "x"), fallback(1),
			block(2, `{"type":"thinking","thinking":""}`), blockDelta(2, `"thinking":"Hm"`), blockDelta(2, `"signature":"sig"`),
			block(3, `{"type":"redacted_thinking","data":"data"}`),
			block(4, `{"type":"server_tool_use","id":"s","input":{}}`), inputDelta(4, `{"q":`), inputDelta(4, `"<"}`),
			block(5, `{"type":"compaction","content":null}`), blockDelta(5, `"content":"Sum"`),
			block(6, `{"type":"text","text":""}`),
			block(7, `{"type":"text","text":"H"}`), blockDelta(7, `"text":"i"`), blockDelta(7, `"citation":{"n":1}`),
			toolUse(8, "1"), inputDelta(8, `{"a":1}`),
			`{"type":"message_delta","delta":{"stop_reason":"pause_turn","container":{"id":"c"}},`+
				`"usage":{"output_tokens":7,"output_tokens_details":{"thinking_tokens":2}}}`),
		wire.Reply{
			ID: "r", Model: "other", Container: "c", Text: "Hi", Calls: oneCall, Finish: wire.FinishPaused,
			FinishReason: "pause_turn", Usage: usage,
			Reasoning: []wire.Reasoning{{Type: "thinking", Text: "Hm", Signature: "sig"},
				{Type: "redacted_thinking", Signature: "data"}},
			Items: raw(
				`{"to":{"model":"other"},"type":"fallback"}`,
				`{"signature":"sig","thinking":"Hm","type":"thinking"}`,
				`{"data":"data","type":"redacted_thinking"}`,
				`{"id":"s","input":{"q":"<"},"type":"server_tool_use"}`,
				`{"content":"Sum","type":"compaction"}`,
				`{"citations":[{"n":1}],"text":"Hi","type":"text"}`,
				`{"id":"1","input":{"a":1},"name":"f","type":"tool_use"}`),
		},
	},
	{
		"Gemini",
		sse(`{"responseId":"r","modelVersion":"m","candidates":[{"content":{"parts":[{"text":"Hm","thought":true},`+
			`{"text":"Hi"},{"text":""},`+
			`{"text":"","thoughtSignature":"sig"},{"functionCall":{"id":"1","name":"f","args":{"a":1}}}]},`+
			`"finishReason":"STOP"}]}`,
			`{"usageMetadata":{"promptTokenCount":10,"candidatesTokenCount":5,"thoughtsTokenCount":2,`+
				`"cachedContentTokenCount":4}}`),
		wire.Reply{
			ID: "r", Model: "m", Text: "Hi", Calls: oneCall, Finish: wire.FinishCalls, FinishReason: "STOP", Usage: usage,
			Reasoning: []wire.Reasoning{{Type: "thought", Text: "Hm"}, {Type: "thoughtSignature", Signature: "sig"}},
			Items: raw(`{"text":"Hm","thought":true}`, `{"text":"Hi"}`, `{"text":"","thoughtSignature":"sig"}`,
				`{"functionCall":{"name":"f","id":"1","args":{"a":1}}}`),
		},
	},
	{
		"Interactions",
		sse(`{"event_type":"step.start","index":0,"step":{"type":"thought","summary":[{"text":"Hm"}]}}`,
			`{"event_type":"step.delta","index":0,"delta":{"type":"thought_signature","signature":"sig"}}`,
			`{"event_type":"step.start","index":1,"step":{"type":"model_output","content":[{"text":"Hi"}]}}`,
			`{"event_type":"interaction.completed","interaction":{"id":"r","model":"m","status":"incomplete","usage":`+
				`{"total_input_tokens":10,"total_output_tokens":5,"total_thought_tokens":2,"total_cached_tokens":4}}}`),
		wire.Reply{
			ID: "r", Model: "m", Text: "Hi", Reasoning: []wire.Reasoning{{Type: "thought", Text: "Hm", Signature: "sig"}},
			Finish: wire.FinishLength, FinishReason: "incomplete", Usage: usage,
		},
	},
	{
		"Bedrock",
		streamgen.EventFrame("contentBlockDelta", `{"contentBlockIndex":0,"delta":{"reasoningContent":{"text":"Hm"}}}`) +
			streamgen.EventFrame("contentBlockDelta",
				`{"contentBlockIndex":0,"delta":{"reasoningContent":{"signature":"sig"}}}`) +
			streamgen.EventFrame("contentBlockDelta",
				`{"contentBlockIndex":1,"delta":{"reasoningContent":{"redactedContent":"data"}}}`) +
			streamgen.EventFrame("messageStop", `{"stopReason":"end_turn"}`) +
			streamgen.EventFrame("metadata",
				`{"usage":{"inputTokens":5,"outputTokens":7,"cacheReadInputTokens":4,"cacheWriteInputTokens":1}}`),
		wire.Reply{
			Reasoning: []wire.Reasoning{{Type: "reasoningText", Text: "Hm", Signature: "sig"},
				{Type: "redactedContent", Signature: "data"}},
			Finish: wire.FinishStop, FinishReason: "end_turn",
			Usage: wire.Usage{Input: 10, Output: 7, CacheRead: 4, CacheWrite: 1},
		},
	},
	{
		"Cohere",
		sse(`{"type":"message-start","id":"r"}`,
			`{"type":"message-end","delta":{"finish_reason":"COMPLETE","usage":{"tokens":{"input_tokens":10.0,`+
				`"output_tokens":7}}}}`),
		wire.Reply{ID: "r", Finish: wire.FinishStop, FinishReason: "COMPLETE", Usage: wire.Usage{Input: 10, Output: 7}},
	},
	{
		"Ollama",
		`{"model":"m","response":"Hi","done":true,"done_reason":"length","prompt_eval_count":10,"eval_count":7}`,
		wire.Reply{Model: "m", Text: "Hi", Finish: wire.FinishLength, FinishReason: "length",
			Usage: wire.Usage{Input: 10, Output: 7}},
	},
}

func TestWholeReply(t *testing.T) {
	asText := cmp.Transformer("text", func(item json.RawMessage) string { return string(item) })
	for _, c := range replies {
		got, err := wire.ReadReply(strings.NewReader(c.body), wire.Options{})
		if diff := cmp.Diff(c.want, got, cmpopts.EquateEmpty(), asText); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", c.name, err, diff)
		}
	}
}

func TestOneBadCallLosesNoOther(t *testing.T) {
	const good = `{"id":"1","name":"f","args":{"a":1}}`
	for name, c := range map[string]struct {
		body   string
		kind   error
		finish wire.Finish
	}{
		"not JSON": {
			sse(streamgen.Chunk(`{"index":1,"id":"2","function":{"name":"g","arguments":"{a}"}}`), wholeCall, finish),
			assembler.ErrIncomplete, wire.FinishCalls,
		},
		"the length limit": {
			sse(toolUse(0, "1"), inputDelta(0, `{"a":1}`), toolUse(1, "2"), `{"type":"content_block_stop","index":1}`,
				messageEnd("max_tokens")),
			assembler.ErrTruncated, wire.FinishLength,
		},
		"never closed": {
			strings.Replace(gemini(good, `{"id":"2","name":"g","willContinue":true}`), "STOP", "MAX_TOKENS", 1),
			assembler.ErrTruncated, wire.FinishLength,
		},
	} {
		got, err := wire.ReadReply(strings.NewReader(c.body), wire.Options{})
		if err != nil || !cmp.Equal(got.Calls, oneCall) || len(got.BadCalls) != 1 || got.Finish != c.finish {
			t.Fatalf("%s: got %+v, %v; want one good call and one bad", name, got, err)
		}
		if bad := got.BadCalls[0]; bad.ID != "2" || !errors.Is(bad.Err, c.kind) {
			t.Errorf("%s: got %+v, want call 2 to be %v", name, bad, c.kind)
		}
	}
}

func TestFailedRepliesKeepTheirText(t *testing.T) {
	for _, c := range []struct {
		last, code string
		kind       error
		finish     wire.Finish
	}{
		{"{}", "", assembler.ErrTruncated, ""},
		{`{"error":{"type":"server_error","code":"overloaded"}}`, "overloaded", wire.ErrProvider, wire.FinishFailed},
		{streamgen.FinishChunk("content_filter"), "content_filter", assembler.ErrRefused, wire.FinishRefused},
	} {
		got, err := wire.ReadReply(strings.NewReader(sse(delta(`{"content":"Hi"}`), wholeCall, c.last)), wire.Options{})
		if !errors.Is(err, c.kind) || got.Text != "Hi" || got.Calls != nil || got.Finish != c.finish {
			t.Errorf("%s: got %+v, %v; want the text, no calls, %q and %v", c.last, got, err, c.finish, c.kind)
		}
		if problem, ok := errors.AsType[*wire.ProviderError](err); ok != (c.code != "") || ok && problem.Code != c.code {
			t.Errorf("%s: got %#v, want the code %q", c.last, problem, c.code)
		}
	}
}

// The words are those that the providers' SDKs declare.
func TestFinishReasons(t *testing.T) {
	for want, reasons := range map[wire.Finish]string{
		wire.FinishCalls: "stop tool_calls function_call end_turn stop_sequence tool_use STOP COMPLETE TOOL_CALL " +
			"completed requires_action",
		wire.FinishLength: "length max_tokens model_context_window_exceeded max_output_tokens max_messages MAX_TOKENS " +
			"ERROR_LIMIT incomplete",
		wire.FinishPaused: "pause_turn compaction steered",
		wire.FinishRefused: "content_filter refusal guardrail_intervened content_filtered SAFETY RECITATION LANGUAGE " +
			"BLOCKLIST " +
			"PROHIBITED_CONTENT SPII IMAGE_SAFETY IMAGE_PROHIBITED_CONTENT IMAGE_RECITATION ERROR_TOXIC",
		wire.FinishFailed: "failed cancelled malformed_model_output malformed_tool_use MALFORMED_FUNCTION_CALL " +
			"UNEXPECTED_TOOL_CALL " +
			"TOO_MANY_TOOL_CALLS NO_IMAGE IMAGE_OTHER OTHER ERROR TIMEOUT USER_CANCEL",
	} {
		for reason := range strings.FieldsSeq(reasons) {
			got, err := wire.ReadReply(strings.NewReader(sse(wholeCall, streamgen.FinishChunk(reason))), wire.Options{})
			fails := want == wire.FinishRefused || want == wire.FinishFailed
			if got.Finish != want || (err != nil) != fails || (len(got.Calls) == 0) != fails {
				t.Errorf("%s: got %+v, %v; want %q", reason, got, err, want)
			}
		}
	}
}
