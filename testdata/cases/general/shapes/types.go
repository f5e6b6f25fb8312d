package shapes

import "encoding/json"

type Function struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type ToolCall struct {
	Index    *int     `json:"index"`
	ID       string   `json:"id"`
	Function Function `json:"function"`
}

type Delta struct {
	ToolCalls []ToolCall `json:"tool_calls"`
}

type Chunk struct {
	Choices []struct {
		Delta Delta `json:"delta"`
	} `json:"choices"`
}

type Block struct {
	Type  string         `json:"type"`
	ID    string         `json:"id"`
	Name  string         `json:"name"`
	Input map[string]any `json:"input"`
}

type Event struct {
	Type         string `json:"type"`
	Index        int    `json:"index"`
	ContentBlock Block  `json:"content_block"`
	Delta        struct {
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type Line struct {
	Message struct {
		ToolCalls []struct {
			Function struct {
				Name      string          `json:"name"`
				Arguments json.RawMessage `json:"arguments"`
			} `json:"function"`
		} `json:"tool_calls"`
	} `json:"message"`
}

type Notice struct {
	ToolID, ToolName string
	ToolInput        json.RawMessage
}
