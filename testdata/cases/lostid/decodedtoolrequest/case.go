package decodedtoolrequest

import (
	"encoding/json"
	"fmt"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

type ToolRequest struct {
	Ref   string         `json:"ref,omitempty"`
	Name  string         `json:"name"`
	Input map[string]any `json:"input"`
}

type Part struct {
	Text        string
	ToolRequest *ToolRequest
}

func Parts(msg openai.ChatCompletionMessage) ([]Part, error) {
	var parts []Part
	if msg.Content != "" {
		parts = append(parts, Part{Text: msg.Content})
	}
	for _, tc := range msg.ToolCalls {
		req := &ToolRequest{Name: tc.Function.Name} // want `lostid: the call is rebuilt without tc\.ID`
		if raw := strings.TrimSpace(tc.Function.Arguments); raw != "" {
			if err := json.Unmarshal([]byte(raw), &req.Input); err != nil {
				return nil, fmt.Errorf("arguments of %s: %w", req.Name, err)
			}
		}
		parts = append(parts, Part{ToolRequest: req})
	}
	return parts, nil
}
