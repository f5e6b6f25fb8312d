package samples

import (
	"encoding/json"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"
)

// Anthropic accumulates a stream, and turns the message into the next request.
func Anthropic(body string) (out string) {
	stream := ssestream.NewStream[anthropic.MessageStreamEventUnion](ssestream.NewDecoder(response(body)), nil)
	var message anthropic.Message
	for stream.Next() {
		event := stream.Current()
		out += show(event, event.AsAny(), event.ContentBlock.AsAny(), event.Delta.JSON.PartialJSON.Valid())
		out += show(message.Accumulate(event), message.Content, message.StopReason)
	}
	for _, block := range message.Content {
		if call, ok := block.AsAny().(anthropic.ToolUseBlock); ok {
			out += show(call, call.ToParam(),
				anthropic.NewAssistantMessage(anthropic.NewToolUseBlock(call.ID, call.Input, call.Name)))
			out += show(anthropic.NewUserMessage(anthropic.NewToolResultBlock(call.ID, "ok", false),
				anthropic.NewTextBlock("a")))
		}
	}
	return out + show(message.ToParam(), stream.Err())
}

// Beta does the same with the beta types.
func Beta(body string) (out string) {
	stream := ssestream.NewStream[anthropic.BetaRawMessageStreamEventUnion](ssestream.NewDecoder(response(body)), nil)
	var message anthropic.BetaMessage
	for stream.Next() {
		out += show(stream.Current().AsAny(), message.Accumulate(stream.Current()))
	}
	return out + show(message.Content, message.ToParam(), anthropic.NewBetaUserMessage(anthropic.NewBetaTextBlock("a")))
}

// AnthropicHistory decodes a request, and encodes it again.
func AnthropicHistory(text string) string {
	var request anthropic.MessageNewParams
	err := json.Unmarshal([]byte(text), &request)
	return show(err, request, anthropic.NewCacheControlEphemeralParam().Type)
}
