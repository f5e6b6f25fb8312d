package storedtranscript

import (
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

type StoredCall struct {
	CallID    string          `json:"call_id"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

type StoredMessage struct {
	Role      string       `json:"role"`
	Text      string       `json:"text"`
	ToolCalls []StoredCall `json:"tool_calls"`
	ReplyTo   string       `json:"reply_to"`
}

func Restore(rows []StoredMessage) []openai.ChatCompletionMessage {
	history := make([]openai.ChatCompletionMessage, len(rows))
	for i, row := range rows {
		history[i] = openai.ChatCompletionMessage{Role: row.Role, Content: row.Text, ToolCallID: row.ReplyTo}
		for _, sc := range row.ToolCalls {
			fn := openai.FunctionCall{Name: sc.Name, Arguments: string(sc.Arguments)}
			history[i].ToolCalls = append(history[i].ToolCalls, openai.ToolCall{Type: openai.ToolTypeFunction, Function: fn}) // want `lostid: the call is rebuilt without sc\.CallID`
		}
	}
	return history
}
