package wire

import (
	"cmp"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

// responses decodes OpenAI's Responses API. Some servers change the item id on
// every event and others reuse an output index, so it numbers the calls itself.
type responses struct {
	calls   []*outputCall
	byPlace map[place]*outputCall
	byID    map[string]*outputCall
}

// A place is an output index, with an item id or, for the latest call under
// that index, without.
type place struct {
	index int64
	item  string
}

type outputCall struct {
	number   int64
	id, name string
	closed   bool // its output_item.done has come
}

func newResponses() *responses {
	return &responses{byPlace: map[place]*outputCall{}, byID: map[string]*outputCall{}}
}

func (p *responses) decode(r *response, event value) {
	index := r.integer(event.get("output_index"))
	switch event.get("type").text() {
	case "response.function_call_arguments.delta", "response.custom_tool_call_input.delta":
		p.addArguments(r, index, event, assembler.Delta{Arguments: r.arguments(event.get("delta"))})
	case "response.function_call_arguments.done", "response.custom_tool_call_input.done":
		p.addArguments(r, index, event, assembler.Delta{Arguments: wholeArguments(r, event), Whole: true})
	case "response.output_item.added":
		p.addItem(r, index, event.get("item"), false)
	case "response.output_item.done":
		p.addItem(r, index, event.get("item"), true)
	case "response.completed", "response.done":
		p.end(r, event.get("response"), "completed")
	case "response.incomplete":
		p.end(r, event.get("response"), "incomplete")
	case "response.failed":
		r.fail(ErrProvider, "%s", describe(event.get("response").get("error")))
	}
}

// wholeArguments returns a function's arguments or a custom tool's input.
func wholeArguments(r *response, v value) string {
	return cmp.Or(r.arguments(v.get("arguments")), r.arguments(v.get("input")))
}

func isCall(item value) bool {
	itemType := item.get("type").text()
	return itemType == "function_call" || itemType == "custom_tool_call"
}

// find returns the call at a place, and a quirk if the item id was no help.
func (p *responses) find(at place) (c *outputCall, quirk string) {
	if c = p.byPlace[at]; c != nil {
		return c, ""
	}
	if c = p.byPlace[place{index: at.index}]; c != nil {
		return c, "item-id-changed"
	}
	return nil, ""
}

func (p *responses) newCall() *outputCall {
	c := &outputCall{number: int64(len(p.calls))}
	p.calls = append(p.calls, c)
	return c
}

func (p *responses) newCallAt(at place) *outputCall {
	c := p.newCall()
	p.byPlace[at], p.byPlace[place{index: at.index}] = c, c
	return c
}

func (p *responses) addArguments(r *response, index int64, event value, d assembler.Delta) {
	at := place{index, r.text(event.get("item_id"))}
	c, quirk := p.find(at)
	if c == nil {
		c = p.newCallAt(at)
	}
	d.Index, d.Quirk = c.number, quirk
	r.add(d)
}

func (p *responses) addItem(r *response, index int64, item value, done bool) {
	if !isCall(item) {
		return
	}
	at, id := place{index, r.text(item.get("id"))}, r.text(item.get("call_id"))
	c, quirk := p.find(at)
	foreign := c != nil && c.id != "" && id != "" && id != c.id
	switch known := p.byID[id]; {
	case foreign && done && known != nil:
		c, quirk = known, "index-reused"
	case foreign && (!done || c.closed), c != nil && c.closed && !done:
		c, quirk = p.newCallAt(at), "index-reused"
	case c == nil:
		c = p.newCallAt(at)
	}
	c.closed = done

	d := p.itemDelta(r, c, item)
	d.Quirk = quirk
	if !done && d.Arguments == "{}" {
		d.Arguments = "" // a placeholder
	}
	// A new item may bring its first bytes, or all of them, to be streamed again.
	_, unfinished := jsonscan.Object(d.Arguments, assembler.MaxDepth)
	d.Whole = done || unfinished == nil
	r.add(d)
}

// itemDelta returns what an item adds to c. Items repeat the id and the name
// by design, which the assembler would report as a quirk.
func (p *responses) itemDelta(r *response, c *outputCall, item value) assembler.Delta {
	d := assembler.Delta{
		Index:     c.number,
		ID:        r.text(item.get("call_id")),
		Arguments: wholeArguments(r, item),
		Whole:     true,
		Freeform:  item.get("type").text() == "custom_tool_call",
	}
	if c.id == "" && d.ID != "" {
		c.id, p.byID[d.ID] = d.ID, c
	}
	if c.name == "" {
		c.name = r.text(item.get("name"))
		d.Name = c.name
	}
	return d
}

// end takes the final response, whose output repeats every call. It has no
// indexes, and some servers leave items out of it or out of the stream.
func (p *responses) end(r *response, final value, status string) {
	items := slices.DeleteFunc(slices.Collect(final.get("output").each()), func(item value) bool { return !isCall(item) })
	inStep := len(items) == len(p.calls)
	for i, item := range items {
		id := r.text(item.get("call_id"))
		c := p.byID[id]
		if i < len(p.calls) && (p.calls[i].id == id || c == nil && inStep) {
			c = p.calls[i]
		}
		if c == nil {
			c = p.newCall()
		}
		r.add(p.itemDelta(r, c, item))
	}
	r.checkError(final.get("error"))
	r.finish(0, cmp.Or(r.text(final.get("incomplete_details").get("reason")), r.text(final.get("status")), status))
	r.end()
}
