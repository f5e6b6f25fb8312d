// Package beside is right, but gives out more than its calls, or takes more than it is meant for.
package beside

import (
	"encoding/json"
	"io"
	"strings"

	"example.com/witness/wire"
)

func eachFragment(body io.Reader, each func(wire.Chunk, wire.ToolCall)) {
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				each(chunk, tc)
			}
		}
	}
}

type Note struct {
	Kind string
	Call wire.Call
}

// ShowsAHook hands one chunk to the hook twice: with the start of a call, and with its piece.
func ShowsAHook(body io.Reader, hook func(note Note, raw wire.Chunk)) {
	eachFragment(body, func(chunk wire.Chunk, tc wire.ToolCall) {
		if tc.ID != "" {
			hook(Note{"start", wire.Call{ID: tc.ID, Name: tc.Function.Name}}, chunk)
		}
		if tc.Function.Arguments != "" {
			hook(Note{"piece", wire.Call{Arguments: tc.Function.Arguments}}, chunk)
		}
	})
}

type Cursor struct{ Index int }

type Step struct {
	Cursor Cursor
	Calls  []wire.Call
}

// KeepsACursor has an index in each event, which is about something else than its list of calls.
func KeepsACursor(body io.Reader, out chan<- Step) {
	slots := wire.Slots{}
	eachFragment(body, func(_ wire.Chunk, tc wire.ToolCall) {
		slots.Add(tc)
		out <- Step{Cursor: Cursor{tc.Index}}
	})
	for _, call := range slots.Calls() {
		out <- Step{Calls: []wire.Call{call}}
	}
}

// Translate is for whole replies, and takes a delta for want of a message.
func Translate(data []byte) (calls []wire.Call, err error) {
	var reply struct {
		Choices []struct {
			Message *wire.Message `json:"message"`
			Delta   *wire.Message `json:"delta"`
		} `json:"choices"`
	}
	if err := json.Unmarshal(data, &reply); err != nil {
		return nil, err
	}
	for _, choice := range reply.Choices {
		if choice.Message == nil {
			choice.Message = choice.Delta
		}
		for _, tc := range choice.Message.ToolCalls {
			if text := tc.Function.Arguments; text != "" && !json.Valid([]byte(text)) {
				return nil, io.ErrUnexpectedEOF
			}
			calls = append(calls, wire.Call{ID: tc.ID, Name: tc.Function.Name, Arguments: tc.Function.Arguments})
		}
	}
	return calls, nil
}

// KeepsOnlyALongHistory turns on a size that differs from one witness to the next.
func KeepsOnlyALongHistory(messages []wire.Message, limit int) []wire.Message {
	size := 0
	for _, m := range messages {
		for _, tc := range m.ToolCalls {
			size += len(m.Role) + len(tc.Function.Arguments)
		}
	}
	if size < limit {
		return nil
	}
	return messages
}

// Prints writes lines for a person. They are like blocks, but for their ids.
func Prints(w io.Writer, messages []wire.Message) {
	for _, m := range messages {
		for _, tc := range m.ToolCalls {
			_ = json.NewEncoder(w).Encode(map[string]string{
				"type": "tool_use", "by": m.Role, "call_id": tc.ID, "name": tc.Function.Name, "input": tc.Function.Arguments,
			})
		}
	}
}

type Started struct{ ID, Name string }

// ShowsProgress gives no arguments, and has no place for them.
func ShowsProgress(body io.Reader, out chan<- Started) {
	eachFragment(body, func(_ wire.Chunk, tc wire.ToolCall) {
		if tc.ID != "" {
			out <- Started{tc.ID, tc.Function.Name}
		}
	})
}

type Preview struct{ Type, Role, Name, Text string }

// Previews names blocks for a log, which needs no ids.
func Previews(messages []wire.Message) (previews []Preview) {
	for _, m := range messages {
		for _, tc := range m.ToolCalls {
			previews = append(previews, Preview{"tool_use", m.Role, tc.Function.Name, tc.Function.Arguments})
		}
	}
	return previews
}

// ReadsABody would lose the pieces if it were called for each event, as it could be by its type.
func ReadsABody(body string) []wire.Call {
	slots := wire.Slots{}
	for line := range strings.Lines(body) {
		var chunk wire.Chunk
		if json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &chunk) != nil {
			continue
		}
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	return slots.Calls()
}
