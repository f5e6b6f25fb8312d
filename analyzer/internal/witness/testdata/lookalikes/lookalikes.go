// Package lookalikes holds correct code whose output looks like a mistake, each beside a twin that makes it.
package lookalikes

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"example.com/witness/wire"
)

type Parsed struct {
	ID, Name  string
	Arguments map[string]any
}

func KeepsTheRawText(body io.Reader) (calls []Parsed) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	for _, call := range slots.Calls() {
		arguments := map[string]any{}
		_ = json.Unmarshal([]byte(call.Arguments), &arguments)
		arguments["_text"] = call.Arguments
		calls = append(calls, Parsed{call.ID, call.Name, arguments})
	}
	return calls
}

type Step struct {
	Name, Arguments, Signature string
	Done                       bool
}

func FlagsTheLast(body io.Reader, emit func(Step)) {
	for chunk := range wire.Events[wire.Generated](body) {
		for _, candidate := range chunk.Candidates {
			for _, part := range candidate.Content.Parts {
				step := Step{Done: candidate.FinishReason != "", Signature: part.Signature}
				if call := part.FunctionCall; call != nil {
					step.Name, step.Arguments = call.Name, string(call.Args)
				}
				emit(step)
			}
		}
	}
}

func SendsOnlyTheFlag(body io.Reader, emit func(Step)) {
	for chunk := range wire.Events[wire.Generated](body) {
		for _, candidate := range chunk.Candidates {
			if candidate.FinishReason != "" { // want lostcall finish-beside
				emit(Step{Done: true})
				return
			}
			for _, part := range candidate.Content.Parts {
				if call := part.FunctionCall; call != nil {
					emit(Step{Name: call.Name, Arguments: string(call.Args), Signature: part.Signature})
				}
			}
		}
	}
}

type Failure struct {
	Text  string
	Cause error
}

func (f *Failure) Error() string { return f.Text }

func fail(text string, cause error) error { return &Failure{text, cause} }

func RefusesGaps(body io.Reader) ([]wire.Call, error) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if tc.Index > len(slots) { // want strict sparseflush index-from-1
					return nil, fail("an index was skipped", nil)
				}
				slots.Add(tc)
			}
		}
	}
	return slots.Calls(), nil
}

func WrapsAFailure(body io.Reader) ([]wire.Call, error) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				var arguments map[string]any
				text := cmp.Or(tc.Function.Arguments, "{}")
				if err := json.Unmarshal([]byte(text), &arguments); err != nil { // want lostcall pieces
					return nil, fail("bad arguments", err)
				}
				slots.Add(tc)
			}
		}
	}
	return slots.Calls(), nil
}

type Event struct {
	Type  string      `json:"type"`
	Index int         `json:"index"`
	Block *wire.Block `json:"content_block,omitempty"`
	Delta *Piece      `json:"delta,omitempty"`
}

type Piece struct {
	Type        string `json:"type"`
	PartialJSON string `json:"partial_json"`
}

// A Frame has one event twice.
type Frame struct {
	Text  []byte
	Event Event
}

func GivesBothForms(body io.Reader, emit func(Frame)) {
	send := func(event Event) {
		text, _ := json.Marshal(event)
		emit(Frame{text, event})
	}
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	for i, call := range slots.Calls() {
		block := wire.Block{Type: "tool_use", ID: call.ID, Name: call.Name, Input: struct{}{}}
		send(Event{Type: "content_block_start", Index: i, Block: &block})
		send(Event{Type: "content_block_delta", Index: i, Delta: &Piece{"input_json_delta", call.Arguments}})
		send(Event{Type: "content_block_stop", Index: i})
	}
}

type Turn struct {
	Role  string
	Parts []struct {
		FunctionCall *struct {
			ID, Name string
			Args     map[string]any
		}
		// Gemini's id does not land in CallID, so no history that is made up has one.
		FunctionResponse *struct {
			Name, CallID string
			Response     map[string]any
		}
	}
}

func KeepsTheLatest(history []Turn) (kept []Turn) {
	for _, turn := range history {
		for _, part := range turn.Parts {
			if part.FunctionCall != nil || part.FunctionResponse != nil || turn.Role == "user" {
				kept = append(kept, turn)
				break
			}
		}
	}
	return kept
}

func post(messages []wire.Message) (*http.Response, error) {
	var plain []map[string]string
	for _, message := range messages {
		plain = append(plain, map[string]string{"role": message.Role, "content": message.Content})
	}
	text, _ := json.Marshal(map[string]any{"messages": plain})
	return http.Post("http://localhost/v1/chat/completions", "application/json", bytes.NewReader(text))
}

// AsksForText is for conversations without tools.
func AsksForText(messages []wire.Message) (string, error) {
	response, err := post(messages)
	if err != nil {
		return "", err
	}
	var reply struct {
		Choices []struct{ Message wire.Message }
	}
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || len(reply.Choices) == 0 {
		return "", err
	}
	if message := reply.Choices[0].Message; len(message.ToolCalls) > 0 {
		return "", fmt.Errorf("a call from %s", message.Role)
	}
	return reply.Choices[0].Message.Content, nil
}

func ChecksItsHistory(messages []wire.Message) ([]wire.Message, error) {
	for _, message := range messages {
		for _, call := range message.ToolCalls {
			if message.Role != "assistant" || !json.Valid([]byte(call.Function.Arguments)) { // want emptyargs no-arguments
				return nil, fail("a bad call", nil)
			}
		}
	}
	return messages, nil
}
