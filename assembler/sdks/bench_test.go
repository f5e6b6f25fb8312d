//go:build unix

package sdks_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/cloudwego/eino/schema"
	"github.com/openai/openai-go/v3"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

// BenchmarkDecoded starts from fragments that are already in each one's own type.
func BenchmarkDecoded(b *testing.B) {
	race(b,
		contender{"strings.Builder", builder},
		contender{"assembler", ours},
		contender{"anthropic", anthropicAccumulate},
		contender{"eino", einoConcat},
		contender{"openai-go", openAIAddChunk})
}

// BenchmarkRaw starts from the bytes of chat completions events.
func BenchmarkRaw(b *testing.B) {
	race(b, contender{"wire", oursRaw}, contender{"openai-go", openAIRaw})
}

func builder(_ *testing.B, n int) func() string {
	w := newWorkload(func(_, _, arguments string) string { return arguments })
	return func() string {
		var text strings.Builder
		w.each(n, func(fragment *string) { text.WriteString(*fragment) })
		return text.String()
	}
}

func ours(b *testing.B, n int) func() string {
	w := newWorkload(func(id, name, arguments string) assembler.Delta {
		return assembler.Delta{ID: id, Name: name, Arguments: arguments}
	})
	return func() string {
		var a assembler.Assembler
		w.each(n, func(d *assembler.Delta) { check(b, a.Add(*d)) })
		a.SetFinishReason(0, "tool_calls")
		calls, err := a.Finish()
		check(b, err)
		return calls[0].Arguments
	}
}

func decode[T any](b *testing.B, event string) (decoded T) {
	check(b, json.Unmarshal([]byte(event), &decoded))
	return decoded
}

func anthropicAccumulate(b *testing.B, n int) func() string {
	type event = anthropic.MessageStreamEventUnion
	start := decode[event](b, `{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"call_1","name":"write_file","input":{}}}`)
	stop := decode[event](b, `{"type":"content_block_stop","index":0}`)
	w := newWorkload(func(_, _, arguments string) event {
		return decode[event](b, fmt.Sprintf(`{"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":%s}}`, streamgen.Quote(arguments)))
	})
	return func() string {
		var message anthropic.Message
		check(b, message.Accumulate(start))
		w.each(n, func(e *event) { check(b, message.Accumulate(*e)) })
		check(b, message.Accumulate(stop))
		return string(message.Content[0].Input)
	}
}

func einoConcat(b *testing.B, n int) func() string {
	w := newWorkload(func(id, name, arguments string) schema.Message {
		call := schema.ToolCall{Index: new(0), ID: id, Function: schema.FunctionCall{Name: name, Arguments: arguments}}
		return schema.Message{Role: schema.Assistant, ToolCalls: []schema.ToolCall{call}}
	})
	var chunks []*schema.Message
	w.each(n, func(m *schema.Message) { chunks = append(chunks, m) })
	return func() string {
		message, err := schema.ConcatMessages(chunks)
		check(b, err)
		return message.ToolCalls[0].Function.Arguments
	}
}

func openAIAddChunk(b *testing.B, n int) func() string {
	w := newWorkload(func(id, name, arguments string) openai.ChatCompletionChunk {
		return decode[openai.ChatCompletionChunk](b, chatEvent(id, name, arguments))
	})
	return func() string {
		var acc openai.ChatCompletionAccumulator
		w.each(n, func(chunk *openai.ChatCompletionChunk) { acc.AddChunk(*chunk) })
		return acc.Choices[0].Message.ToolCalls[0].Function.Arguments
	}
}

func chatEvents(n int) (events []string) {
	w := newWorkload(chatEvent)
	w.each(n, func(event *string) { events = append(events, *event) })
	return append(events, streamgen.FinishChunk("tool_calls"))
}

func oursRaw(b *testing.B, n int) func() string {
	body := []byte(streamgen.SSE(chatEvents(n)...))
	return func() string {
		reply, err := wire.ReadReply(bytes.NewReader(body), wire.Options{})
		check(b, err)
		return reply.Calls[0].Arguments
	}
}

// openAIRaw is handed the events one by one, so it does not pay for framing.
func openAIRaw(b *testing.B, n int) func() string {
	var events [][]byte
	for _, event := range chatEvents(n) {
		events = append(events, []byte(event))
	}
	return func() string {
		var acc openai.ChatCompletionAccumulator
		for _, event := range events {
			var chunk openai.ChatCompletionChunk
			check(b, json.Unmarshal(event, &chunk))
			acc.AddChunk(chunk)
		}
		return acc.Choices[0].Message.ToolCalls[0].Function.Arguments
	}
}
