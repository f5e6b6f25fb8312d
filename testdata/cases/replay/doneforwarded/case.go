package doneforwarded

type Event struct {
	Type        string `json:"type"`
	OutputIndex int    `json:"output_index"`
	ItemID      string `json:"item_id"`
	Delta       string `json:"delta"`
	Arguments   string `json:"arguments"`
	Item        struct {
		Type      string `json:"type"`
		ID        string `json:"id"`
		CallID    string `json:"call_id"`
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"item"`
}

type outChunk struct {
	Choices []outChoice `json:"choices"`
}

type outChoice struct {
	Index int `json:"index"`
	Delta struct {
		ToolCalls []outCall `json:"tool_calls,omitempty"`
	} `json:"delta"`
}

type outFunction struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

type outCall struct {
	Index    int         `json:"index"`
	ID       string      `json:"id,omitempty"`
	Function outFunction `json:"function"`
}

func Convert(events <-chan Event, out chan<- outChunk) {
	defer close(out)
	ordinal := map[string]int{}
	send := func(call outCall) {
		var choice outChoice
		choice.Delta.ToolCalls = []outCall{call}
		out <- outChunk{Choices: []outChoice{choice}}
	}
	for ev := range events {
		switch ev.Type {
		case "response.output_item.added":
			if ev.Item.Type == "function_call" {
				n := len(ordinal)
				ordinal[ev.Item.ID] = n
				send(outCall{Index: n, ID: ev.Item.CallID, Function: outFunction{Name: ev.Item.Name}})
			}
		case "response.function_call_arguments.delta":
			send(outCall{Index: ordinal[ev.ItemID], Function: outFunction{Arguments: ev.Delta}})
		case "response.function_call_arguments.done":
			send(outCall{Index: ordinal[ev.ItemID], Function: outFunction{Arguments: ev.Arguments}}) // want `replay: ev\.Arguments is the whole of the arguments, and goes out as one more fragment`
		}
	}
}
