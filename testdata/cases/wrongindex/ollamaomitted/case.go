package ollamaomitted

import (
	"encoding/json"
	"fmt"
	"io"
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

type outChunk struct {
	Choices []outChoice `json:"choices"`
}

type outChoice struct {
	Index int `json:"index"`
	Delta struct {
		ToolCalls []outCall `json:"tool_calls,omitempty"`
	} `json:"delta"`
}

type outFunction struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

type outCall struct {
	Index    int         `json:"index,omitempty"` // want `wrongindex: omitempty on Index leaves index 0 off the wire`
	ID       string      `json:"id"`
	Type     string      `json:"type"`
	Function outFunction `json:"function"`
}

func Forwarder(w io.Writer) func(ChatResponse) error {
	return func(r ChatResponse) error {
		var choice outChoice
		for _, tc := range r.Message.ToolCalls {
			choice.Delta.ToolCalls = append(choice.Delta.ToolCalls, outCall{
				Index:    tc.Function.Index,
				ID:       tc.ID,
				Type:     "function",
				Function: outFunction{Name: tc.Function.Name, Arguments: string(tc.Function.Arguments)},
			})
		}
		data, err := json.Marshal(outChunk{Choices: []outChoice{choice}})
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(w, "data: %s\n\n", data)
		return err
	}
}
