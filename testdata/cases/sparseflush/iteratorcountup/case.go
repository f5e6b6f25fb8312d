package iteratorcountup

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

type Call struct {
	ID        string
	Name      string
	Arguments string
}

type Output struct{ items map[int]*Call }

func NewOutput() *Output { return &Output{items: map[int]*Call{}} }

func (o *Output) Add(ev *Event) {
	if ev.Type == "response.output_item.added" && ev.Item.Type == "function_call" {
		o.items[ev.OutputIndex] = &Call{ID: ev.Item.CallID, Name: ev.Item.Name}
	}
	if c, ok := o.items[ev.OutputIndex]; ok && ev.Type == "response.function_call_arguments.delta" {
		c.Arguments += ev.Delta
	}
}

func (o *Output) All() iter.Seq[Call] {
	return func(yield func(Call) bool) {
		for i := range len(o.items) { // want `sparseflush: o\.items is keyed by wire index but read by counting to its length`
			if c, ok := o.items[i]; ok && !yield(*c) {
				return
			}
		}
	}
}
