package omittedinput

import "encoding/json"

type Call struct {
	ID, Name  string
	Arguments map[string]any
}

type block struct {
	Type  string         `json:"type"`
	ID    string         `json:"id,omitempty"`
	Name  string         `json:"name,omitempty"`
	Input map[string]any `json:"input,omitempty"`
}

type message struct {
	Role    string  `json:"role"`
	Content []block `json:"content"`
}

type request struct {
	MaxTokens int       `json:"max_tokens"`
	Messages  []message `json:"messages"`
}

func Encode(call Call) ([]byte, error) {
	use := block{Type: "tool_use", ID: call.ID, Name: call.Name, Input: call.Arguments} // want `emptyargs: omitempty leaves Input out`
	return json.Marshal(request{MaxTokens: 99, Messages: []message{{"assistant", []block{use}}}})
}
