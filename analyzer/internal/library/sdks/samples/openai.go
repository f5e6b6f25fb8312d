package samples

import (
	"encoding/json"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared/constant"
)

// Chat accumulates a chat stream.
func Chat(body string) (out string) {
	stream := ssestream.NewStream[openai.ChatCompletionChunk](ssestream.NewDecoder(response(body)), nil)
	var acc openai.ChatCompletionAccumulator
	for stream.Next() {
		chunk := stream.Current()
		out += show(chunk, chunk.RawJSON(), acc.AddChunk(chunk))
		out += show(acc.JustFinishedToolCall()) + show(acc.JustFinishedContent())
		for _, choice := range chunk.Choices {
			for _, call := range choice.Delta.ToolCalls {
				out += show(call.JSON.Index.Valid(), call.JSON.ID.Raw(), call.JSON.ExtraFields["extra_content"].Raw())
			}
		}
	}
	for _, choice := range acc.Choices {
		out += show(choice.Message.ToParam())
	}
	return out + show(acc.ChatCompletion, stream.Err(), stream.Close())
}

// ChatReply turns a reply into the next request.
func ChatReply(text string) (out string) {
	var reply openai.ChatCompletion
	out = show(json.Unmarshal([]byte(text), &reply))
	for _, choice := range reply.Choices {
		for _, call := range choice.Message.ToolCalls {
			out += show(call.ToParam(), openai.ToolMessage(call.Function.Name, call.ID), call.AsAny())
		}
	}
	extended := openai.ChatCompletionUserMessageParam{Name: openai.String("")}
	extended.SetExtraFields(map[string]any{"extra": 1})
	return out + show(openai.UserMessage("a"), openai.AssistantMessage(""), extended, openai.TextContentPart("b"),
		param.Null[int](), param.IsOmitted(extended.Content), openai.Int(0).Or(1),
		constant.ValueOf[constant.ChatCompletionChunk]())
}

// ChatHistory decodes a request, and encodes it again.
func ChatHistory(text string) string {
	var request openai.ChatCompletionNewParams
	err := json.Unmarshal([]byte(text), &request)
	var out strings.Builder
	out.WriteString(show(err, request))
	for _, message := range request.Messages {
		out.WriteString(show(message.GetRole(), message.GetName(), message.GetToolCallID()))
		for _, call := range message.GetToolCalls() {
			out.WriteString(show(call.GetID(), call.GetFunction(), call.GetCustom()))
		}
	}
	return out.String()
}

// Responses reads events flat and by variant.
func Responses(body string) (out string) {
	stream := ssestream.NewStream[responses.ResponseStreamEventUnion](ssestream.NewDecoder(response(body)), nil)
	for stream.Next() {
		event := stream.Current()
		out += show(event.Type, event.OutputIndex, event.Delta, event.Item, event.Response.OutputText())
		switch event := event.AsAny().(type) {
		case responses.ResponseFunctionCallArgumentsDeltaEvent:
			out += show(event)
		case responses.ResponseOutputItemDoneEvent:
			call := event.Item.AsFunctionCall()
			out += show(call, call.ToParam(),
				responses.ResponseInputItemParamOfFunctionCall(call.Arguments, call.CallID, call.Name))
		}
	}
	return out + show(stream.Err())
}
