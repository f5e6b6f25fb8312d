package samples

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/protocol/eventstream"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/document"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/cloudwego/eino/schema"
)

// Event names the types that the tests decode into.
type Event struct {
	Output  types.ConverseStreamOutput
	Message *schema.Message
}

// Describe writes out the parts of an event that carry a call.
func Describe(event types.ConverseStreamOutput) string {
	switch event := event.(type) {
	case *types.ConverseStreamOutputMemberContentBlockStart:
		return show(aws.ToInt32(event.Value.ContentBlockIndex),
			event.Value.Start.(*types.ContentBlockStartMemberToolUse))
	case *types.ConverseStreamOutputMemberContentBlockDelta:
		return show(event.Value)
	}
	return show(event)
}

// Frames reads each frame of a body.
func Frames(body string) (out string) {
	reader, decoder := strings.NewReader(body), eventstream.NewDecoder()
	for {
		message, err := decoder.Decode(reader, nil)
		if err != nil {
			return out + err.Error()
		}
		out += show(message.Headers.Get(":event-type").String(), message.Headers.Get("none"), string(message.Payload))
	}
}

// Document encodes text as a tool's input.
func Document(text string) string {
	data, err := document.NewLazyDocument(map[string]any{"a": aws.ToString(aws.String(text))}).MarshalSmithyDocument()
	return show(string(data), err, aws.ToString(nil))
}
