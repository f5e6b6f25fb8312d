package renumberedlaterok

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

type response struct {
	Candidates []struct {
		Content struct {
			Parts []part `json:"parts"`
		} `json:"content"`
	} `json:"candidates"`
}

type part struct {
	FunctionCall *struct {
		ID   string          `json:"id"`
		Name string          `json:"name"`
		Args json.RawMessage `json:"args"`
	} `json:"functionCall"`
}

func convert(parts []part) []openai.ToolCall {
	var calls []openai.ToolCall
	for i, p := range parts {
		if fc := p.FunctionCall; fc != nil {
			calls = append(calls, openai.ToolCall{
				Index:    &i,
				ID:       cmp.Or(fc.ID, "call_"+rand.Text()),
				Type:     openai.ToolTypeFunction,
				Function: openai.FunctionCall{Name: fc.Name, Arguments: string(fc.Args)},
			})
		}
	}
	return calls
}

// Relay rewrites a Gemini stream as chat chunks.
func Relay(r io.Reader, send func(openai.ChatCompletionStreamResponse)) error {
	total := 0
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		data, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var resp response
		if err := json.Unmarshal([]byte(data), &resp); err != nil {
			return err
		}
		if len(resp.Candidates) == 0 {
			continue
		}
		calls := convert(resp.Candidates[0].Content.Parts)
		for i := range calls {
			n := total + i
			calls[i].Index = &n
		}
		total += len(calls)
		send(openai.ChatCompletionStreamResponse{Choices: []openai.ChatCompletionStreamChoice{
			{Index: 0, Delta: openai.ChatCompletionStreamChoiceDelta{ToolCalls: calls}},
		}})
	}
	return sc.Err()
}
