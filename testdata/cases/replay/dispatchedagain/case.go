package dispatchedagain

import (
	"iter"
)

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

type Call struct{ CallID, Name, Arguments string }

type runner struct {
	calls  []*Call
	byItem map[string]*Call
	run    func(Call)
}

func (r *runner) dispatch() {
	for _, c := range r.calls { // want `replay: all of r\.calls is emitted at the end of every block and never pruned`
		r.run(*c)
	}
}

func Run(events iter.Seq[Event], run func(Call)) {
	r := runner{byItem: map[string]*Call{}, run: run}
	for ev := range events {
		switch ev.Type {
		case "response.output_item.added":
			if ev.Item.Type != "function_call" {
				continue
			}
			c := &Call{CallID: ev.Item.CallID, Name: ev.Item.Name}
			r.byItem[ev.Item.ID] = c
			r.calls = append(r.calls, c)
		case "response.function_call_arguments.delta":
			if c, ok := r.byItem[ev.ItemID]; ok {
				c.Arguments += ev.Delta
			}
		case "response.output_item.done":
			r.dispatch()
		}
	}
}
