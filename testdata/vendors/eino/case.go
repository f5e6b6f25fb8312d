package eino

import "github.com/cloudwego/eino/schema"

func Wrong(stream *schema.StreamReader[*schema.Message]) []schema.ToolCall {
	var calls []schema.ToolCall
	for {
		message, err := stream.Recv()
		if err != nil {
			return calls
		}
		calls = append(calls, message.ToolCalls...) // want `fragment: every fragment is added to calls as a call of its own`
	}
}

func Right(stream *schema.StreamReader[*schema.Message]) ([]schema.ToolCall, error) {
	var messages []*schema.Message
	for {
		message, err := stream.Recv()
		if err != nil {
			break
		}
		messages = append(messages, message)
	}
	whole, err := schema.ConcatMessages(messages)
	if err != nil {
		return nil, err
	}
	return whole.ToolCalls, nil
}
