package sharedindex

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

type geminiChunk struct {
	Candidates []struct {
		Content struct {
			Parts []geminiPart `json:"parts"`
		} `json:"content"`
	} `json:"candidates"`
}

type geminiPart struct {
	Text         string `json:"text"`
	FunctionCall *struct {
		ID   string          `json:"id"`
		Name string          `json:"name"`
		Args json.RawMessage `json:"args"`
	} `json:"functionCall"`
}

// Buffer reads a Gemini stream into chunks that can be served again from a cache.
func Buffer(body io.Reader) ([]openai.ChatCompletionStreamResponse, error) {
	var cached []openai.ChatCompletionStreamResponse
	callNo := 0
	sc := bufio.NewScanner(body)
	for sc.Scan() {
		line := sc.Text()
		if !strings.HasPrefix(line, "data:") {
			continue
		}
		payload := strings.TrimSpace(line[len("data:"):])
		var in geminiChunk
		if err := json.Unmarshal([]byte(payload), &in); err != nil {
			return nil, fmt.Errorf("decode event: %w", err)
		}
		var delta openai.ChatCompletionStreamChoiceDelta
		for _, cand := range in.Candidates {
			for _, p := range cand.Content.Parts {
				delta.Content += p.Text
				if fc := p.FunctionCall; fc != nil {
					delta.ToolCalls = append(delta.ToolCalls, openai.ToolCall{
						Index:    &callNo, // want `wrongindex: every fragment points at the one variable callNo, which goes on counting`
						ID:       fc.ID,
						Type:     openai.ToolTypeFunction,
						Function: openai.FunctionCall{Name: fc.Name, Arguments: string(fc.Args)},
					})
					callNo++
				}
			}
		}
		cached = append(cached, openai.ChatCompletionStreamResponse{
			Choices: []openai.ChatCompletionStreamChoice{{Delta: delta}},
		})
	}
	return cached, sc.Err()
}
