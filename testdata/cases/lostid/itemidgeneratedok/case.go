package itemidgeneratedok

import (
	"errors"
	"strconv"

	openai "github.com/sashabaranov/go-openai"
)

type Item struct {
	Type      string `json:"type"`
	ID        string `json:"id"`
	CallID    string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

func (it Item) answering(ref string) Item {
	it.CallID = ref
	return it
}

func Items(calls []openai.ToolCall) ([]Item, error) {
	var items []Item
	for i, tc := range calls {
		if tc.Function.Name == "" {
			return nil, errors.New("unnamed call")
		}
		items = append(items, Item{Type: "function_call", ID: "fc_" + strconv.Itoa(i), Name: tc.Function.Name, Arguments: tc.Function.Arguments}.answering(tc.ID))
	}
	return items, nil
}
