package envelopeidok

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Piece is part of a function call.
type Piece struct {
	Name      string
	Arguments string
}

// Event carries one piece.
type Event struct {
	Slot     int
	CallID   string
	ToolCall Piece
}

// Events forwards the stream's fragments.
func Events(stream *openai.ChatCompletionStream, out chan<- Event) error {
	defer close(out)
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		for _, choice := range resp.Choices {
			batch := make([]Event, len(choice.Delta.ToolCalls))
			for i, tc := range choice.Delta.ToolCalls {
				batch[i].ToolCall = Piece{Name: tc.Function.Name, Arguments: tc.Function.Arguments}
				batch[i].CallID = tc.ID
				switch tc.Index {
				case nil:
					batch[i].Slot = i
				default:
					batch[i].Slot = *tc.Index
				}
			}
			for _, ev := range batch {
				out <- ev
			}
		}
	}
	return nil
}
