package shapes

type outputItem struct {
	Type      string `json:"type"`
	CallID    string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type itemEvent struct {
	Type        string     `json:"type"`
	OutputIndex int        `json:"output_index"`
	Delta       string     `json:"delta"`
	Arguments   string     `json:"arguments"`
	Item        outputItem `json:"item"`
	Response    struct {
		Output []outputItem `json:"output"`
	} `json:"response"`
}

type itemTable map[int]*outputItem

func (t itemTable) put(index int, item outputItem, extends bool) {
	if t[index] == nil {
		t[index] = &outputItem{}
	}
	if item.CallID != "" {
		t[index].CallID, t[index].Name = item.CallID, item.Name
	}
	if extends {
		t[index].Arguments += item.Arguments
	} else if item.Arguments != "" {
		t[index].Arguments = item.Arguments
	}
}

func RightFlagChoosesToReplace(events <-chan itemEvent, calls itemTable) {
	for event := range events {
		switch event.Type {
		case "response.output_item.added", "response.output_item.done":
			calls.put(event.OutputIndex, event.Item, false)
		case "response.function_call_arguments.delta":
			calls.put(event.OutputIndex, outputItem{Arguments: event.Delta}, true)
		case "response.function_call_arguments.done":
			calls.put(event.OutputIndex, outputItem{Arguments: event.Arguments}, false)
		}
	}
}

func RightPlaceInTheFinalOutput(events <-chan itemEvent, calls itemTable) {
	for event := range events {
		switch event.Type {
		case "response.function_call_arguments.delta":
			calls.put(event.OutputIndex, outputItem{Arguments: event.Delta}, true)
		case "response.completed":
			for i, item := range event.Response.Output {
				calls.put(i, item, false)
			}
		}
	}
}

type writeMode int

const (
	modeExtend writeMode = iota
	modeReplace
)

func (t itemTable) write(index int, text string, mode writeMode) {
	switch mode {
	case modeReplace:
		t[index].Arguments = text
		return
	}
	t[index].Arguments += text
}

func RightModeChoosesToReplace(events <-chan itemEvent, calls itemTable) {
	for event := range events {
		switch event.Type {
		case "response.output_item.added":
			calls[event.OutputIndex] = &outputItem{CallID: event.Item.CallID, Name: event.Item.Name}
		case "response.function_call_arguments.delta":
			calls.write(event.OutputIndex, event.Delta, modeExtend)
		case "response.function_call_arguments.done":
			calls.write(event.OutputIndex, event.Arguments, modeReplace)
		}
	}
}

func (t itemTable) take(index int, text string, whole bool) {
	if whole {
		t[index].Arguments = text
		return
	}
	t[index].Arguments += text
}

func RightFlagReturnsEarly(events <-chan itemEvent, calls itemTable) {
	for event := range events {
		switch event.Type {
		case "response.output_item.added":
			calls[event.OutputIndex] = &outputItem{CallID: event.Item.CallID, Name: event.Item.Name}
		case "response.function_call_arguments.delta":
			calls.take(event.OutputIndex, event.Delta, false)
		case "response.function_call_arguments.done":
			calls.take(event.OutputIndex, event.Arguments, true)
		}
	}
}

func (t itemTable) add(index int, text string, afresh bool) {
	if afresh {
		t[index].Arguments = ""
	}
	t[index].Arguments += text
}

func RightFlagEmptiesFirst(events <-chan itemEvent, calls itemTable) {
	for event := range events {
		switch event.Type {
		case "response.output_item.added":
			calls[event.OutputIndex] = &outputItem{CallID: event.Item.CallID, Name: event.Item.Name}
		case "response.function_call_arguments.delta":
			calls.add(event.OutputIndex, event.Delta, false)
		case "response.function_call_arguments.done":
			calls.add(event.OutputIndex, event.Arguments, true)
		}
	}
}

func (t itemTable) feed(index int, text string, whole bool) {
	if whole {
		t[index].Arguments = text
	} else {
		t[index].Arguments += text
	}
}

func WrongFlagNeverReplaces(events <-chan itemEvent, calls itemTable) {
	for event := range events {
		switch event.Type {
		case "response.output_item.added":
			calls[event.OutputIndex] = &outputItem{CallID: event.Item.CallID, Name: event.Item.Name}
		case "response.function_call_arguments.delta":
			calls.feed(event.OutputIndex, event.Delta, false)
		case "response.function_call_arguments.done":
			calls.feed(event.OutputIndex, event.Arguments, false) // want `replay: event.Arguments is the whole of the arguments`
		}
	}
}

func (t itemTable) note(index int, tc ToolCall, opens bool) {
	if opens {
		t[index] = &outputItem{}
		t[index].CallID, t[index].Name = tc.ID, tc.Function.Name
	}
	t[index].Arguments += tc.Function.Arguments
}

func RightFlagOpensTheCall(chunks <-chan Chunk, calls itemTable) {
	for chunk := range chunks {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			if tc.Index == nil {
				continue
			}
			if calls[*tc.Index] == nil {
				calls.note(*tc.Index, tc, true)
			} else {
				calls.note(*tc.Index, tc, false)
			}
		}
	}
}
