package shapes

import "fmt"

type pointedChoice struct {
	Delta *Delta `json:"delta"`
}

type pointedChunk struct {
	Choices []pointedChoice `json:"choices"`
}

func WrongBehindAPlaceholder(chunk *pointedChunk, args map[int]string) {
	choice := pointedChoice{Delta: &Delta{}}
	if len(chunk.Choices) > 0 {
		choice = chunk.Choices[0]
	}
	for i, tc := range choice.Delta.ToolCalls {
		args[i] += tc.Function.Arguments // want `wrongindex: args is keyed on i, the position in the chunk`
	}
}

func RightBehindAPlaceholder(chunk *Chunk, args map[int]string) {
	var delta Delta
	if len(chunk.Choices) > 0 {
		delta = chunk.Choices[0].Delta
	}
	for i, tc := range delta.ToolCalls {
		if tc.Index != nil {
			i = *tc.Index
		}
		args[i] += tc.Function.Arguments
	}
}

func WrongStartedByPosition(chunks <-chan Chunk, send func(string)) {
	started := map[int]bool{}
	for chunk := range chunks {
		for i, tc := range chunk.Choices[0].Delta.ToolCalls {
			if !started[i] {
				started[i] = true // want `wrongindex: started is keyed on i, the position in the chunk`
				send(fmt.Sprintf("start %s %s", tc.ID, tc.Function.Name))
			}
			send(tc.Function.Arguments)
		}
	}
}

func RightStartedByEachID(chunks <-chan Chunk, send func(string)) {
	open := map[int]string{}
	for chunk := range chunks {
		for i, tc := range chunk.Choices[0].Delta.ToolCalls {
			if _, ok := open[i]; !ok || tc.ID != "" {
				open[i] = tc.ID
				send("start " + tc.Function.Name)
			}
			send(open[i] + tc.Function.Arguments)
		}
	}
}

func RightForgottenAtEachID(chunks <-chan Chunk, send func(string)) {
	started := map[int]bool{}
	for chunk := range chunks {
		for i, tc := range chunk.Choices[0].Delta.ToolCalls {
			if tc.ID != "" {
				delete(started, i)
			}
			if started[i] {
				send(tc.Function.Arguments)
				continue
			}
			started[i] = true
			send("start " + tc.Function.Name + tc.Function.Arguments)
		}
	}
}

type identifiedFunction struct {
	ID        string `json:"id,omitempty"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type identifiedCall struct {
	Index    int                `json:"index"`
	ID       string             `json:"id"`
	Function identifiedFunction `json:"function"`
}

type identifiedChunk struct {
	Choices []identifiedChoice `json:"choices"`
}

type identifiedChoice struct {
	Delta struct {
		ToolCalls []identifiedCall `json:"tool_calls"`
	} `json:"delta"`
}

func WrongOnceThoughItsFunctionHasAnID(events <-chan Event, out chan<- identifiedChunk) {
	for event := range events {
		var choice identifiedChoice
		choice.Delta.ToolCalls = []identifiedCall{{
			Index:    0, // want `wrongindex: the outgoing index is 0`
			Function: identifiedFunction{Arguments: event.Delta.PartialJSON},
		}}
		out <- identifiedChunk{Choices: []identifiedChoice{choice}}
	}
}
