package streamgen

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// Formats stream calls legally, by the name of the format.
var Formats = map[string]func(Generator, []assembler.Call) string{
	"chat":        func(g Generator, calls []assembler.Call) string { return g.Chat(calls, Quirks{}) },
	"responses":   Generator.responses,
	"anthropic":   Generator.anthropic,
	"bedrock":     Generator.bedrock,
	"cohere":      Generator.cohere,
	"ollama":      Generator.ollama,
	"gemini":      Generator.gemini,
	"partialArgs": Generator.partialArgs,

	"interactions":   Generator.interactions,
	"converseFrames": Generator.converseFrames,
	"invokeFrames":   Generator.invokeFrames,
}

// blocks streams each call through templates, in which INDEX, ID, NAME, PIECE
// and WHOLE stand for its parts. Indexes start at first.
func (g Generator) blocks(calls []assembler.Call, first int, start, delta string, stop ...string) []string {
	lists := make([][]string, len(calls))
	for i, c := range calls {
		lists[i] = []string{fill(start, first+i, c, "")}
		for _, piece := range g.cut(c.Arguments) {
			lists[i] = append(lists[i], fill(delta, first+i, c, piece))
		}
		for _, template := range stop {
			lists[i] = append(lists[i], fill(template, first+i, c, ""))
		}
	}
	return g.merge(lists, g.Chance(2))
}

func fill(template string, index int, c assembler.Call, piece string) string {
	return strings.NewReplacer("INDEX", strconv.Itoa(index), "ID", Quote(c.ID), "NAME", Quote(c.Name),
		"PIECE", Quote(piece), "WHOLE", Quote(c.Arguments), "OBJECT", c.Arguments).Replace(template)
}

// fillEach streams each call whole through a template, which may hold OBJECT.
func fillEach(template string, first int, calls []assembler.Call) (filled []string) {
	for i, c := range calls {
		filled = append(filled, fill(template, first+i, c, ""))
	}
	return filled
}

// typed frames events that start with their type as named server-sent events.
func typed(events ...[]string) string {
	var body strings.Builder
	for _, event := range slices.Concat(events...) {
		name, _, _ := strings.Cut(strings.TrimPrefix(event, `{"type":"`), `"`)
		body.WriteString("event: " + name + "\n" + SSE(event))
	}
	return body.String()
}

func (g Generator) responses(calls []assembler.Call) string {
	const item = `{"type":"function_call","id":"fc_INDEX","call_id":ID,"name":NAME,"arguments":`
	const at = `"output_index":INDEX,"item_id":"fc_INDEX"`
	output := strings.Join(fillEach(item+"WHOLE}", 1, calls), ",")
	return typed(
		[]string{`{"type":"response.output_item.added","output_index":0,"item":{"type":"reasoning","id":"rs_0"}}`},
		g.prose(
			`{"type":"response.reasoning_summary_text.delta","output_index":0,"delta":PIECE}`,
			`{"type":"response.output_text.delta","output_index":9,"delta":PIECE}`),
		g.blocks(calls, 1,
			`{"type":"response.output_item.added","output_index":INDEX,"item":`+item+`""}}`,
			`{"type":"response.function_call_arguments.delta",`+at+`,"delta":PIECE}`,
			`{"type":"response.function_call_arguments.done",`+at+`,"arguments":WHOLE}`,
			`{"type":"response.output_item.done","output_index":INDEX,"item":`+item+`WHOLE}}`),
		[]string{`{"type":"response.completed","response":{"status":"completed","output":[` + output + `]}}`})
}

func (g Generator) anthropic(calls []assembler.Call) string {
	return typed(
		[]string{
			`{"type":"message_start","message":{"content":[],"stop_reason":null}}`,
			`{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":""}}`,
			`{"type":"content_block_start","index":1,"content_block":{"type":"text","text":""}}`,
		},
		g.prose(
			`{"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":PIECE}}`,
			`{"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":PIECE}}`),
		g.blocks(calls, 2,
			`{"type":"content_block_start","index":INDEX,"content_block":{"type":"tool_use","id":ID,"name":NAME,"input":{}}}`,
			`{"type":"content_block_delta","index":INDEX,"delta":{"type":"input_json_delta","partial_json":PIECE}}`,
			`{"type":"content_block_stop","index":INDEX}`),
		[]string{`{"type":"message_delta","delta":{"stop_reason":"tool_use"}}`, `{"type":"message_stop"}`})
}

func (g Generator) bedrock(calls []assembler.Call) string {
	events := g.prose(
		`{"contentBlockDelta":{"contentBlockIndex":0,"delta":{"reasoningContent":{"text":PIECE}}}}`,
		`{"contentBlockDelta":{"contentBlockIndex":1,"delta":{"text":PIECE}}}`)
	events = append(events, g.blocks(calls, 2,
		`{"contentBlockStart":{"contentBlockIndex":INDEX,"start":{"toolUse":{"toolUseId":ID,"name":NAME}}}}`,
		`{"contentBlockDelta":{"contentBlockIndex":INDEX,"delta":{"toolUse":{"input":PIECE}}}}`,
		`{"contentBlockStop":{"contentBlockIndex":INDEX}}`)...)
	return NDJSON(append(events, `{"messageStop":{"stopReason":"tool_use"}}`, `{"metadata":{"usage":{}}}`)...)
}

func (g Generator) cohere(calls []assembler.Call) string {
	return typed(
		g.prose(
			`{"type":"tool-plan-delta","delta":{"message":{"tool_plan":PIECE}}}`,
			`{"type":"content-delta","index":0,"delta":{"message":{"content":{"text":PIECE}}}}`),
		g.blocks(calls, 0,
			`{"type":"tool-call-start","index":INDEX,"delta":{"message":{"tool_calls":{"id":ID,"function":{"name":NAME,"arguments":""}}}}}`,
			`{"type":"tool-call-delta","index":INDEX,"delta":{"message":{"tool_calls":{"function":{"arguments":PIECE}}}}}`,
			`{"type":"tool-call-end","index":INDEX}`),
		[]string{`{"type":"message-end","delta":{"finish_reason":"TOOL_CALL"}}`})
}

func (g Generator) interactions(calls []assembler.Call) string {
	return SSE(slices.Concat(
		[]string{`{"event_type":"interaction.created","interaction":{"status":"in_progress"}}`},
		g.prose(
			`{"event_type":"step.delta","index":0,"delta":{"type":"thought_summary","content":{"text":PIECE}}}`,
			`{"event_type":"step.delta","index":1,"delta":{"type":"text","text":PIECE}}`),
		g.blocks(calls, 2,
			`{"event_type":"step.start","index":INDEX,"step":{"type":"function_call","id":ID,"name":NAME,"arguments":{}}}`,
			`{"event_type":"step.delta","index":INDEX,"delta":{"type":"arguments_delta","arguments":PIECE}}`,
			`{"event_type":"step.stop","index":INDEX}`),
		[]string{`{"event_type":"interaction.completed","interaction":{"status":"requires_action"}}`, "[DONE]"})...)
}

func (g Generator) ollama(calls []assembler.Call) string {
	const call = `{"id":ID,"function":{"index":INDEX,"name":NAME,"arguments":OBJECT}}`
	events := g.prose(`{"message":{"thinking":PIECE},"done":false}`, `{"message":{"content":PIECE},"done":false}`)
	events = append(events, fillEach(`{"message":{"tool_calls":[`+call+`]},"done":false}`, 0, calls)...)
	return NDJSON(append(events, `{"message":{"content":""},"done":true,"done_reason":"stop"}`)...)
}

// GeminiStream returns a stream with one functionCall in each event.
func GeminiStream(functionCalls ...string) string {
	var events []string
	for _, call := range functionCalls {
		events = append(events, `{"candidates":[{"content":{"parts":[{"functionCall":`+call+`}]}}]}`)
	}
	return SSE(append(events, `{"candidates":[{"finishReason":"STOP"}]}`)...)
}

func (g Generator) geminiProse() string {
	return SSE(g.prose(
		`{"candidates":[{"content":{"parts":[{"text":PIECE,"thought":true}]}}]}`,
		`{"candidates":[{"content":{"parts":[{"text":PIECE}]}}]}`)...)
}

func (g Generator) gemini(calls []assembler.Call) string {
	return g.geminiProse() + GeminiStream(fillEach(`{"id":ID,"name":NAME,"args":OBJECT}`, 0, calls)...)
}

func (g Generator) partialArgs(calls []assembler.Call) string {
	var parts []string
	for _, c := range calls {
		parts = append(parts, fill(`{"id":ID,"name":NAME,"willContinue":true}`, 0, c, ""))
		for _, entry := range g.leaves("$", json.NewDecoder(strings.NewReader(c.Arguments))) {
			parts = append(parts, `{"partialArgs":[`+entry+`],"willContinue":true}`)
		}
		parts = append(parts, "{}")
	}
	return g.geminiProse() + GeminiStream(parts...)
}

// leaves returns the partialArgs entries for the next value, which lies at path.
func (g Generator) leaves(path string, d *json.Decoder) (entries []string) {
	entry := func(kind, value string) string {
		return fmt.Sprintf(`{"jsonPath":%s,"%sValue":%s}`, Quote(path), kind, value)
	}
	switch token := nextToken(d).(type) {
	case json.Delim:
		for i := 0; d.More(); i++ {
			step := fmt.Sprintf("[%d]", i)
			if token == '{' {
				step = fmt.Sprintf("['%s']", nextToken(d))
			}
			entries = append(entries, g.leaves(path+step, d)...)
		}
		nextToken(d)
	case string:
		for _, piece := range append(g.cut(token), "") {
			entries = append(entries, entry("string", Quote(piece)))
		}
	case json.Number:
		entries = append(entries, entry("number", token.String()))
	case bool:
		entries = append(entries, entry("bool", strconv.FormatBool(token)))
	default:
		entries = append(entries, entry("null", "null"))
	}
	return entries
}

func nextToken(d *json.Decoder) json.Token {
	d.UseNumber()
	token, err := d.Token()
	if err != nil {
		panic(err) // the generator wrote the text
	}
	return token
}
