// Package foreign holds types and outputs that only look like those of a format, each beside a twin with a mistake.
package foreign

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"example.com/witness/wire"
)

// A Neutral reply has no tags, so the wire's stop_reason does not land in it.
type Neutral struct {
	Content    []wire.Block
	StopReason string
}

type Tagged struct {
	Content    []wire.Block `json:"content"`
	StopReason string       `json:"stop_reason"`
}

type Completion struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Message      wire.Message `json:"message"`
	FinishReason string       `json:"finish_reason"`
}

func messageOf(blocks []wire.Block) (message wire.Message) {
	for _, block := range blocks {
		if block.Type == "tool_use" {
			input, _ := json.Marshal(block.Input)
			function := wire.Function{Name: block.Name, Arguments: string(input)}
			message.ToolCalls = append(message.ToolCalls, wire.ToolCall{ID: block.ID, Function: function})
		}
	}
	return message
}

func MapsItsOwnReason(reply Neutral) Completion {
	reason := "stop"
	if reply.StopReason == "tool_use" {
		reason = "tool_calls"
	}
	return Completion{[]Choice{{messageOf(reply.Content), reason}}}
}

func ForgetsTheReason(reply Tagged) Completion {
	reason := "stop"
	if reply.StopReason == "max_tokens" { // want protocol one-call
		reason = "length"
	}
	return Completion{[]Choice{{messageOf(reply.Content), reason}}}
}

func PrintsCallsAfterText(body io.Reader) string {
	text, slots := "", wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			text += choice.Delta.Content
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	printed, _ := json.MarshalIndent(slots.Calls(), "", "  ")
	if text == "" {
		return string(printed)
	}
	return text + "\n\n" + string(printed)
}

func PrintsCallsOrText(body io.Reader) string {
	text, slots := "", wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			text += choice.Delta.Content
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	if text != "" { // want lostcall text-first
		return text
	}
	printed, _ := json.MarshalIndent(slots.Calls(), "", "  ")
	return string(printed)
}

type ChatMessage struct {
	Role      string          `json:"role"`
	Content   json.RawMessage `json:"content"`
	ToolCalls []wire.ToolCall `json:"tool_calls"`
	CallID    string          `json:"tool_call_id"`
}

type RawMessage struct {
	Role    string          `json:"role"`
	Content json.RawMessage `json:"content"`
}

type ChatRequest struct {
	Messages []ChatMessage `json:"messages"`
}

// firstText keeps only the text of a content that begins with some.
func firstText(content json.RawMessage) json.RawMessage {
	var parts []struct{ Type, Text string }
	if json.Unmarshal(content, &parts) == nil && len(parts) > 0 && parts[0].Type == "text" {
		content, _ = json.Marshal(parts[0].Text)
	}
	return content
}

func ConvertsChatMessages(request ChatRequest) ([]byte, error) {
	var out []RawMessage
	for _, message := range request.Messages {
		content := firstText(message.Content)
		var blocks []wire.Block
		for _, call := range message.ToolCalls {
			input := map[string]any{}
			_ = json.Unmarshal([]byte(call.Function.Arguments), &input)
			blocks = append(blocks, wire.Block{Type: "tool_use", ID: call.ID, Name: call.Function.Name, Input: input})
		}
		if message.Role == "tool" {
			blocks = append(blocks, wire.Block{Type: "tool_result", ToolUseID: message.CallID, Content: string(content)})
		}
		if len(blocks) > 0 {
			content, _ = json.Marshal(blocks)
		}
		out = append(out, RawMessage{message.Role, content})
	}
	return json.Marshal(map[string]any{"messages": out, "max_tokens": 1024})
}

func SendsChatMessages(request *ChatRequest) (wire.Message, error) {
	body, err := ConvertsChatMessages(*request)
	if err != nil {
		return wire.Message{}, err
	}
	response, err := http.Post("https://example.com", "application/json", bytes.NewReader(body))
	if err != nil {
		return wire.Message{}, err
	}
	var reply Tagged
	err = json.NewDecoder(response.Body).Decode(&reply)
	return messageOf(reply.Content), err
}

type Prose struct {
	Role   string `json:"role"`
	Text   string `json:"content"`
	CallID string `json:"tool_call_id,omitempty"`
}

func TellsCallsInProse(messages []wire.Message) (out []Prose) {
	for _, message := range messages {
		text := message.Content
		if len(message.ToolCalls) > 0 {
			printed, _ := json.Marshal(message.ToolCalls)
			text += "Calls:\n" + string(printed)
		}
		if message.Role == "tool" {
			text = "Result of " + message.ToolCallID + ": " + text
		}
		out = append(out, Prose{Role: "user", Text: text})
	}
	return out
}
