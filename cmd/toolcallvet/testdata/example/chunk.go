// Package example holds one mistake that has a fix, and others that only -strict reports.
package example

type Chunk struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Delta Delta `json:"delta"`
}

type Delta struct {
	ToolCalls []ToolCall `json:"tool_calls"`
}

type ToolCall struct {
	Index    int      `json:"index"`
	ID       string   `json:"id"`
	Function Function `json:"function"`
}

type Function struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}
