package ollamaslots

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
)

type response struct {
	Message struct {
		Content   string     `json:"content"`
		ToolCalls []toolCall `json:"tool_calls"`
	} `json:"message"`
	Done bool `json:"done"`
}

type toolCall struct {
	ID       string `json:"id"`
	Function struct {
		Index     int             `json:"index"`
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

// Action is a finished tool call.
type Action struct {
	ID        string
	Name      string
	Arguments string
}

func each(body io.Reader, fn func(response) error) error {
	dec := json.NewDecoder(body)
	for dec.More() {
		var resp response
		if err := dec.Decode(&resp); err != nil {
			return err
		}
		if err := fn(resp); err != nil {
			return err
		}
	}
	return nil
}

// Chat prints the reply's text to w and returns the actions that it asks for.
func Chat(body io.Reader, w io.Writer) ([]Action, error) {
	seen := map[int]Action{}
	err := each(body, func(resp response) error {
		for i, tc := range resp.Message.ToolCalls {
			seen[i] = Action{ID: tc.ID, Name: tc.Function.Name, Arguments: string(tc.Function.Arguments)} // want `wrongindex: seen is keyed on i, the position in the chunk`
		}
		_, err := io.WriteString(w, resp.Message.Content)
		return err
	})
	if err != nil {
		return nil, err
	}
	var actions []Action
	for _, k := range slices.Sorted(maps.Keys(seen)) {
		actions = append(actions, seen[k])
	}
	return actions, nil
}
