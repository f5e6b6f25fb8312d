package geminihistoryok

import (
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

// FunctionCall is a call in a Gemini request.
type FunctionCall struct {
	ID   string          `json:"id,omitempty"`
	Name string          `json:"name"`
	Args json.RawMessage `json:"args"`
}

// FunctionResponse is its result.
type FunctionResponse struct {
	Name     string            `json:"name"`
	Response map[string]string `json:"response"`
}

// Part is one part of a request's content.
type Part struct {
	FunctionCall     *FunctionCall     `json:"functionCall,omitempty"`
	FunctionResponse *FunctionResponse `json:"functionResponse,omitempty"`
}

// Content is one turn of a request.
type Content struct {
	Role  string `json:"role"`
	Parts []Part `json:"parts"`
}

// Contents converts the tool traffic of a history for generateContent.
func Contents(history []openai.ChatCompletionMessage) []Content {
	var contents []Content
	names := map[string]string{}
	for _, msg := range history {
		turn := Content{Role: "model"}
		for _, tc := range msg.ToolCalls {
			names[tc.ID] = tc.Function.Name
			turn.Parts = append(turn.Parts, Part{FunctionCall: &FunctionCall{Name: tc.Function.Name, Args: json.RawMessage(tc.Function.Arguments)}})
		}
		if msg.Role == openai.ChatMessageRoleTool {
			result := &FunctionResponse{Name: names[msg.ToolCallID], Response: map[string]string{"output": msg.Content}}
			turn = Content{Role: "user", Parts: []Part{{FunctionResponse: result}}}
		}
		contents = append(contents, turn)
	}
	return contents
}
