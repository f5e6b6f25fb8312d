package onenvelope

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"example.com/fixtures/cases/wrongindex/onenvelope/bus"
)

type wireChunk struct {
	Choices []struct {
		Delta struct {
			Content   string     `json:"content"`
			ToolCalls []wireCall `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

type wireCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// Publish sends the stream's tool-call pieces to out and closes it.
func Publish(body io.Reader, out chan<- bus.Event) error {
	defer close(out)
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, found := bytes.CutPrefix(scanner.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(data) == "[DONE]" {
			break
		}
		var chunk wireChunk
		if err := json.Unmarshal(data, &chunk); err != nil {
			return err
		}
		for _, choice := range chunk.Choices {
			for _, wc := range choice.Delta.ToolCalls {
				piece := bus.ToolCall{Name: wc.Function.Name, Arguments: wc.Function.Arguments}
				out <- bus.Event{Index: wc.Index, ToolCallID: wc.ID, Call: piece}
			}
		}
	}
	return scanner.Err()
}
