package sdks

import (
	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// FromAnthropic returns the tool calls in a stream from anthropics/anthropic-sdk-go.
func FromAnthropic(stream *ssestream.Stream[anthropic.MessageStreamEventUnion]) ([]assembler.Call, error) {
	var a assembler.Assembler
	isCall := map[int64]bool{} // tools that Anthropic runs itself stream their input too
	for stream.Next() {
		var err error
		switch event := stream.Current(); {
		case event.ContentBlock.Type == "tool_use":
			isCall[event.Index] = true
			block := event.ContentBlock
			err = a.Add(assembler.Delta{Index: event.Index, ID: block.ID, Name: block.Name, Namespace: block.ToolsetName})
		case event.ContentBlock.Type == "fallback":
			a.Reset() // the calls so far are those of a model that declined
		case event.Delta.Type == "input_json_delta" && isCall[event.Index]:
			err = a.Add(assembler.Delta{Index: event.Index, Arguments: event.Delta.PartialJSON})
		case event.Type == "message_delta":
			a.SetFinishReason(0, string(event.Delta.StopReason))
		}
		if err != nil {
			return nil, err
		}
	}
	if err := stream.Err(); err != nil {
		return nil, err
	}
	return a.Finish()
}
