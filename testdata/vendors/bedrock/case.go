package bedrock

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
)

type ToolCall struct{ ID, Name, Arguments string }

func Wrong(stream *bedrockruntime.ConverseStreamEventStream) map[int32]*ToolCall {
	calls := map[int32]*ToolCall{}
	for event := range stream.Events() {
		switch event := event.(type) {
		case *types.ConverseStreamOutputMemberContentBlockStart:
			if start, ok := event.Value.Start.(*types.ContentBlockStartMemberToolUse); ok {
				calls[aws.ToInt32(event.Value.ContentBlockIndex)] = &ToolCall{Name: aws.ToString(start.Value.Name)}
			}
		case *types.ConverseStreamOutputMemberContentBlockDelta:
			if delta, ok := event.Value.Delta.(*types.ContentBlockDeltaMemberToolUse); ok {
				call := calls[aws.ToInt32(event.Value.ContentBlockIndex)]
				call.Arguments += aws.ToString(delta.Value.Input) // want `lostid: call never gets start\.Value\.ToolUseId`
			}
		}
	}
	return calls
}

type ToolUse struct{ ID, Name, Input string }

func Right(stream *bedrockruntime.ConverseStreamEventStream) map[int32]*ToolUse {
	calls := map[int32]*ToolUse{}
	for event := range stream.Events() {
		switch event := event.(type) {
		case *types.ConverseStreamOutputMemberContentBlockStart:
			if start, ok := event.Value.Start.(*types.ContentBlockStartMemberToolUse); ok {
				call := &ToolUse{ID: aws.ToString(start.Value.ToolUseId), Name: aws.ToString(start.Value.Name)}
				calls[aws.ToInt32(event.Value.ContentBlockIndex)] = call
			}
		case *types.ConverseStreamOutputMemberContentBlockDelta:
			if delta, ok := event.Value.Delta.(*types.ContentBlockDeltaMemberToolUse); ok {
				calls[aws.ToInt32(event.Value.ContentBlockIndex)].Input += aws.ToString(delta.Value.Input)
			}
		}
	}
	return calls
}
