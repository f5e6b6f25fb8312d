package requestref

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type modelChunk struct {
	Candidates []struct {
		Content struct {
			Parts []modelPart `json:"parts"`
		} `json:"content"`
	} `json:"candidates"`
}

type modelPart struct {
	Text         string `json:"text"`
	FunctionCall *struct {
		ID   string          `json:"id"`
		Name string          `json:"name"`
		Args json.RawMessage `json:"args"`
	} `json:"functionCall"`
}

// ToolRequest asks the flow to run a tool. The response quotes Ref.
type ToolRequest struct {
	Ref   string `json:"ref,omitempty"`
	Name  string `json:"name"`
	Input any    `json:"input"`
}

// Requests returns the tool requests in a streamed Gemini reply.
func Requests(body io.Reader) ([]*ToolRequest, error) {
	var requests []*ToolRequest
	sc := bufio.NewScanner(body)
	for sc.Scan() {
		raw, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok {
			continue
		}
		var chunk modelChunk
		if err := json.Unmarshal([]byte(raw), &chunk); err != nil {
			return nil, err
		}
		for _, cand := range chunk.Candidates {
			for _, part := range cand.Content.Parts {
				if req := requestIn(part); req != nil {
					requests = append(requests, req)
				}
			}
		}
	}
	return requests, sc.Err()
}

func requestIn(part modelPart) *ToolRequest {
	if part.FunctionCall == nil {
		return nil
	}
	return &ToolRequest{ // want `lostid: the call is rebuilt without part\.FunctionCall\.ID`
		Name:  part.FunctionCall.Name,
		Input: part.FunctionCall.Args,
	}
}
