package bedrockunset

import (
	"encoding/json"
	"io"
)

type converseEvent struct {
	Start *struct {
		ContentBlockIndex int `json:"contentBlockIndex"`
		Start             struct {
			ToolUse *struct {
				ToolUseId string `json:"toolUseId"`
				Name      string `json:"name"`
			} `json:"toolUse"`
		} `json:"start"`
	} `json:"contentBlockStart"`
	Delta *struct {
		ContentBlockIndex int `json:"contentBlockIndex"`
		Delta             struct {
			Text    string `json:"text"`
			ToolUse *struct {
				Input string `json:"input"`
			} `json:"toolUse"`
		} `json:"delta"`
	} `json:"contentBlockDelta"`
}

type ChatChunk struct {
	Choices []ChatChoice `json:"choices"`
}

type ChatChoice struct {
	Index int       `json:"index"`
	Delta ChatDelta `json:"delta"`
}

type ChatDelta struct {
	Content   string         `json:"content,omitempty"`
	ToolCalls []ChatToolCall `json:"tool_calls,omitempty"`
}

type ChatToolCall struct {
	Index    int          `json:"index"`
	ID       string       `json:"id,omitempty"`
	Type     string       `json:"type,omitempty"`
	Function ChatFunction `json:"function"`
}

type ChatFunction struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

// Translate converts decoded Converse payloads to chat-completion chunks.
func Translate(payloads io.Reader) ([]ChatChunk, error) {
	var chunks []ChatChunk
	dec := json.NewDecoder(payloads)
	for dec.More() {
		var ev converseEvent
		if err := dec.Decode(&ev); err != nil {
			return nil, err
		}
		var out ChatDelta
		switch {
		case ev.Start != nil && ev.Start.Start.ToolUse != nil:
			use := ev.Start.Start.ToolUse
			out.ToolCalls = append(out.ToolCalls, ChatToolCall{ // want `wrongindex: ChatToolCall leaves Index unset`
				ID:       use.ToolUseId,
				Type:     "function",
				Function: ChatFunction{Name: use.Name},
			})
		case ev.Delta != nil && ev.Delta.Delta.ToolUse != nil:
			out.ToolCalls = append(out.ToolCalls, ChatToolCall{ // want `wrongindex: ChatToolCall leaves Index unset`
				Function: ChatFunction{Arguments: ev.Delta.Delta.ToolUse.Input},
			})
		case ev.Delta != nil:
			out.Content = ev.Delta.Delta.Text
		default:
			continue
		}
		chunks = append(chunks, ChatChunk{Choices: []ChatChoice{{Delta: out}}})
	}
	return chunks, nil
}
