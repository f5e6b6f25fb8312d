package doneremainderok

import (
	"errors"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Relay turns Responses events into chat fragments.
func Relay(stream *openai.ResponseStream, send func(openai.ToolCall)) error {
	numbers := map[int]int{}
	sent := map[int]string{}
	emit := func(output int, id, name, text string) {
		n := numbers[output]
		sent[output] += text
		send(openai.ToolCall{Index: &n, ID: id, Function: openai.FunctionCall{Name: name, Arguments: text}})
	}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		switch resp.Type {
		case "response.output_item.added":
			if resp.Item.Type == "function_call" {
				next := len(numbers)
				numbers[resp.OutputIndex] = next
				emit(resp.OutputIndex, resp.Item.CallID, resp.Item.Name, "")
			}
		case "response.function_call_arguments.delta":
			emit(resp.OutputIndex, "", "", resp.Delta)
		case "response.function_call_arguments.done":
			if rest, ok := strings.CutPrefix(resp.Arguments, sent[resp.OutputIndex]); ok && rest != "" {
				emit(resp.OutputIndex, "", "", rest)
			}
		}
	}
	return nil
}
