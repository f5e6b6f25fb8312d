package embeddedheaderok

import (
	"cmp"
	"encoding/json"
	"fmt"

	openai "github.com/sashabaranov/go-openai"
)

type Header struct {
	ID   string `json:"id"`
	Type string `json:"type"`
}

type ToolUse struct {
	Header
	Name  string          `json:"name"`
	Input json.RawMessage `json:"input"`
}

func headerOf(tc openai.ToolCall) Header { return Header{tc.ID, "tool_use"} }

func Blocks(calls []openai.ToolCall) ([]ToolUse, error) {
	var blocks []ToolUse
	for _, tc := range calls {
		use := ToolUse{Name: tc.Function.Name, Input: json.RawMessage(cmp.Or(tc.Function.Arguments, "{}"))}
		if !json.Valid(use.Input) {
			return nil, fmt.Errorf("%s: bad input", use.Name)
		}
		use.Header = headerOf(tc)
		blocks = append(blocks, use)
	}
	return blocks, nil
}
