package main

import (
	"encoding/json"
	"io"
)

type fragment struct {
	Index    int
	ID       string
	Function struct{ Name, Arguments string }
}

func (f fragment) piece() Call { return Call{f.ID, f.Function.Name, f.Function.Arguments} }

type chatChunk struct {
	Choices []struct {
		Delta struct {
			ToolCalls []fragment `json:"tool_calls"`
		}
	}
}

func ChatByIndex(body io.Reader) []Call {
	calls := slots{}
	for chunk := range events[chatChunk](body) {
		for _, choice := range chunk.Choices {
			for _, f := range choice.Delta.ToolCalls {
				calls.add(f.Index, f.piece())
			}
		}
	}
	return calls.inOrder()
}

func ChatByPosition(body io.Reader) []Call {
	calls := slots{}
	for chunk := range events[chatChunk](body) {
		for _, choice := range chunk.Choices {
			for i, f := range choice.Delta.ToolCalls {
				calls.add(i, f.piece())
			}
		}
	}
	return calls.inOrder()
}

func ChatOverwrites(body io.Reader) []Call {
	calls := slots{}
	for chunk := range events[chatChunk](body) {
		for _, choice := range chunk.Choices {
			for _, f := range choice.Delta.ToolCalls {
				calls.add(f.Index, f.piece())
				calls[f.Index] = Call{f.ID, calls[f.Index].Name, calls[f.Index].Arguments}
			}
		}
	}
	return calls.inOrder()
}

type responsesEvent struct {
	Type, Delta string
	OutputIndex int `json:"output_index"`
	Item        struct {
		Type, Name, Arguments string
		CallID                string `json:"call_id"`
	}
}

func ResponsesWhenDone(body io.Reader) (calls []Call) {
	for e := range events[responsesEvent](body) {
		if e.Type == "response.output_item.done" && e.Item.Type == "function_call" {
			calls = append(calls, Call{e.Item.CallID, e.Item.Name, e.Item.Arguments})
		}
	}
	return calls
}

func ResponsesFromPieces(body io.Reader) []Call {
	calls := slots{}
	for e := range events[responsesEvent](body) {
		switch {
		case e.Type == "response.output_item.added" && e.Item.Type == "function_call":
			calls.add(e.OutputIndex, Call{ID: e.Item.CallID, Name: e.Item.Name})
		case e.Type == "response.function_call_arguments.delta":
			calls.add(e.OutputIndex, Call{Arguments: e.Delta})
		}
	}
	return calls.inOrder()
}

type anthropicEvent struct {
	Type  string
	Index int
	Block struct{ Type, ID, Name string } `json:"content_block"`
	Delta struct {
		PartialJSON string `json:"partial_json"`
	}
}

func AnthropicByIndex(body io.Reader) []Call {
	calls := slots{}
	for e := range events[anthropicEvent](body) {
		if _, isCall := calls[e.Index]; isCall || e.Type == "content_block_start" && e.Block.Type == "tool_use" {
			calls.add(e.Index, Call{e.Block.ID, e.Block.Name, e.Delta.PartialJSON})
		}
	}
	return calls.inOrder()
}

func AnthropicKeepsTheLast(body io.Reader) (calls []Call) {
	for e := range events[anthropicEvent](body) {
		if e.Type == "content_block_start" && e.Block.Type == "tool_use" {
			calls = []Call{{ID: e.Block.ID, Name: e.Block.Name}}
		} else if len(calls) > 0 {
			calls[0].Arguments += e.Delta.PartialJSON
		}
	}
	return calls
}

type bedrockEvent struct {
	ContentBlockStart *struct {
		ContentBlockIndex int
		Start             struct {
			ToolUse *struct{ ToolUseID, Name string }
		}
	}
	ContentBlockDelta *struct {
		ContentBlockIndex int
		Delta             struct{ ToolUse *struct{ Input string } }
	}
}

func BedrockByIndex(body io.Reader) []Call {
	calls := slots{}
	for e := range events[bedrockEvent](body) {
		if s := e.ContentBlockStart; s != nil && s.Start.ToolUse != nil {
			calls.add(s.ContentBlockIndex, Call{ID: s.Start.ToolUse.ToolUseID, Name: s.Start.ToolUse.Name})
		}
		if d := e.ContentBlockDelta; d != nil && d.Delta.ToolUse != nil {
			calls.add(d.ContentBlockIndex, Call{Arguments: d.Delta.ToolUse.Input})
		}
	}
	return calls.inOrder()
}

func BedrockOverwrites(body io.Reader) (calls []Call) {
	for e := range events[bedrockEvent](body) {
		if s := e.ContentBlockStart; s != nil && s.Start.ToolUse != nil {
			calls = append(calls, Call{ID: s.Start.ToolUse.ToolUseID, Name: s.Start.ToolUse.Name})
		}
		if d := e.ContentBlockDelta; d != nil && d.Delta.ToolUse != nil {
			calls[len(calls)-1].Arguments = d.Delta.ToolUse.Input
		}
	}
	return calls
}

type cohereEvent struct {
	Type  string
	Index int
	Delta struct {
		Message struct {
			ToolCalls fragment `json:"tool_calls"`
		}
	}
}

func CohereByIndex(body io.Reader) []Call {
	calls := slots{}
	for e := range events[cohereEvent](body) {
		switch e.Type {
		case "message-end":
			return calls.inOrder()
		case "tool-call-start", "tool-call-delta":
			calls.add(e.Index, e.Delta.Message.ToolCalls.piece())
		}
	}
	return nil
}

func CohereInOneSlot(body io.Reader) []Call {
	calls := slots{}
	for e := range events[cohereEvent](body) {
		switch e.Type {
		case "message-end":
			return calls.inOrder()
		case "tool-call-start", "tool-call-delta":
			calls.add(0, e.Delta.Message.ToolCalls.piece())
		}
	}
	return nil
}

type geminiChunk struct {
	Candidates []struct {
		Content struct {
			Parts []struct {
				FunctionCall *struct {
					ID, Name string
					Args     json.RawMessage
				}
			}
		}
	}
}

func GeminiAppends(body io.Reader) (calls []Call) {
	for chunk := range events[geminiChunk](body) {
		for _, candidate := range chunk.Candidates {
			for _, part := range candidate.Content.Parts {
				if c := part.FunctionCall; c != nil {
					calls = append(calls, Call{c.ID, c.Name, string(c.Args)})
				}
			}
		}
	}
	return calls
}

func GeminiKeepsTheLast(body io.Reader) (calls []Call) {
	for chunk := range events[geminiChunk](body) {
		for _, candidate := range chunk.Candidates {
			for _, part := range candidate.Content.Parts {
				if c := part.FunctionCall; c != nil {
					calls = []Call{{c.ID, c.Name, string(c.Args)}}
				}
			}
		}
	}
	return calls
}

type ollamaChunk struct {
	Done    bool
	Message struct {
		ToolCalls []struct {
			ID       string
			Function struct {
				Name      string
				Arguments json.RawMessage
			}
		} `json:"tool_calls"`
	}
}

func OllamaAppends(body io.Reader) (calls []Call) {
	for chunk := range events[ollamaChunk](body) {
		for _, c := range chunk.Message.ToolCalls {
			calls = append(calls, Call{c.ID, c.Function.Name, string(c.Function.Arguments)})
		}
		if chunk.Done {
			break
		}
	}
	return calls
}

func OllamaKeepsTheLast(body io.Reader) (calls []Call) {
	for chunk := range events[ollamaChunk](body) {
		for _, c := range chunk.Message.ToolCalls {
			calls = []Call{{c.ID, c.Function.Name, string(c.Function.Arguments)}}
		}
		if chunk.Done {
			break
		}
	}
	return calls
}
