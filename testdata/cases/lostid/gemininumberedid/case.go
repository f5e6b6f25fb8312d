package gemininumberedid

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

type GenerateContentResponse struct {
	Candidates []struct {
		Content struct {
			Parts []Part `json:"parts"`
		} `json:"content"`
	} `json:"candidates"`
}

type Part struct {
	Text         string `json:"text"`
	FunctionCall *struct {
		ID   string          `json:"id"`
		Name string          `json:"name"`
		Args json.RawMessage `json:"args"`
	} `json:"functionCall"`
}

type ToolCall struct {
	ID        string
	Name      string
	Arguments json.RawMessage
}

func Calls(body io.Reader) ([]ToolCall, error) {
	var calls []ToolCall
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev GenerateContentResponse
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		for _, cand := range ev.Candidates {
			for _, part := range cand.Content.Parts {
				if part.FunctionCall == nil {
					continue
				}
				id := fmt.Sprintf("%s-%d", part.FunctionCall.Name, len(calls))
				calls = append(calls, ToolCall{ID: id, Name: part.FunctionCall.Name, Arguments: part.FunctionCall.Args}) // want `lostid: a generated id takes the place of part\.FunctionCall\.ID, which is never read`
			}
		}
	}
	return calls, scanner.Err()
}
