package genericmapper

import (
	"encoding/json"
)

type ChatResponse struct {
	Message struct {
		Content   string     `json:"content"`
		ToolCalls []ToolCall `json:"tool_calls"`
	} `json:"message"`
	Done bool `json:"done"`
}

type ToolCall struct {
	ID       string `json:"id"`
	Function struct {
		Index     int             `json:"index"`
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

type ToolRequest struct {
	ToolCallID string
	ToolName   string
	Input      string
}

func mapSlice[A, B any](in []A, f func(A) B) []B {
	out := make([]B, len(in))
	for i, a := range in {
		out[i] = f(a)
	}
	return out
}

func Requests(chat func(func(ChatResponse) error) error) ([]ToolRequest, error) {
	var requests []ToolRequest
	err := chat(func(r ChatResponse) error {
		requests = append(requests, mapSlice(r.Message.ToolCalls, func(tc ToolCall) ToolRequest {
			fn := tc.Function
			return ToolRequest{ToolName: fn.Name, Input: string(fn.Arguments)} // want `lostid: the call is rebuilt without a\.ID`
		})...)
		return nil
	})
	return requests, err
}
