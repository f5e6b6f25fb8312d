package statuspeekok

import (
	"errors"
	"fmt"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Forward passes chunks on, and tells the user which tool is being called.
func Forward(stream *openai.ChatCompletionStream, status io.Writer, send func(openai.ChatCompletionStreamResponse)) error {
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if len(resp.Choices) > 0 && len(resp.Choices[0].Delta.ToolCalls) > 0 {
			first := resp.Choices[0].Delta.ToolCalls[0]
			if first.Function.Name != "" {
				fmt.Fprintf(status, "calling %s %.20s\n", first.Function.Name, first.Function.Arguments)
			}
		}
		send(resp)
	}
	return nil
}
