package nonzeroguard

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

type vendorChunk struct {
	Choices []struct {
		Delta struct {
			Content   string       `json:"content"`
			ToolCalls []vendorCall `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

type vendorCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// Forward passes a vendor's stream to a handler written for go-openai.
func Forward(body io.Reader, handle func(openai.ChatCompletionStreamResponse)) error {
	sc := bufio.NewScanner(body)
	for sc.Scan() {
		data, found := bytes.CutPrefix(sc.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(data) == "[DONE]" {
			break
		}
		var in vendorChunk
		if err := json.Unmarshal(data, &in); err != nil {
			return err
		}
		var out openai.ChatCompletionStreamResponse
		for _, choice := range in.Choices {
			delta := openai.ChatCompletionStreamChoiceDelta{Content: choice.Delta.Content}
			for _, vc := range choice.Delta.ToolCalls {
				delta.ToolCalls = append(delta.ToolCalls, toSDK(vc))
			}
			out.Choices = append(out.Choices, openai.ChatCompletionStreamChoice{
				Delta:        delta,
				FinishReason: openai.FinishReason(choice.FinishReason),
			})
		}
		handle(out)
	}
	return sc.Err()
}

func toSDK(vc vendorCall) openai.ToolCall {
	tc := openai.ToolCall{
		ID:       vc.ID,
		Type:     openai.ToolTypeFunction,
		Function: openai.FunctionCall{Name: vc.Function.Name, Arguments: vc.Function.Arguments},
	}
	if vc.Index != 0 { // want `wrongindex: vc\.Index is copied only when it is not 0`
		index := vc.Index
		tc.Index = &index
	}
	return tc
}
