package rangelenflush

import "github.com/tidwall/gjson"

// Item is a finished tool call.
type Item struct {
	CallID    string
	Name      string
	Arguments string
}

// Recorder watches the chunks that a proxy passes on.
type Recorder struct {
	items map[int]Item
}

// NewRecorder returns a Recorder for one reply.
func NewRecorder() *Recorder {
	return &Recorder{items: map[int]Item{}}
}

// Observe takes the JSON of one chunk.
func (r *Recorder) Observe(chunk []byte) {
	for _, tc := range gjson.GetBytes(chunk, "choices.0.delta.tool_calls").Array() {
		index := int(tc.Get("index").Int())
		item := r.items[index]
		if id := tc.Get("id").String(); id != "" {
			item.CallID = id
		}
		if name := tc.Get("function.name").String(); name != "" {
			item.Name = name
		}
		item.Arguments += tc.Get("function.arguments").String()
		r.items[index] = item
	}
}

// Output returns the reply's calls.
func (r *Recorder) Output() []Item {
	out := make([]Item, 0, len(r.items))
	for i := range len(r.items) { // want `sparseflush: r\.items is keyed by wire index but read by counting to its length`
		out = append(out, r.items[i])
	}
	return out
}
