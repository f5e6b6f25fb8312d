package blockbyposition

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// A Sink takes numbered blocks.
type Sink interface {
	Open(block int, id, name string)
	Write(block int, text string)
}

// Convert sends each of the stream's calls as one block.
func Convert(stream *openai.ChatCompletionStream, sink Sink) error {
	blocks := map[int]int{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		for _, choice := range resp.Choices {
			for i, tc := range choice.Delta.ToolCalls {
				block, known := blocks[i]
				if !known {
					block = len(blocks)
					blocks[i] = block // want `wrongindex: blocks is keyed on i, the position in the chunk`
					sink.Open(block, tc.ID, tc.Function.Name)
				}
				sink.Write(block, tc.Function.Arguments)
			}
		}
	}
}
