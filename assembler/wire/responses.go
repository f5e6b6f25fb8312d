package wire

import (
	"cmp"
	"encoding/json"
	"strings"
)

// responses decodes OpenAI's Responses API. An item's text comes in deltas and
// then whole, up to three times, and a server may leave out any of these.
type responses struct {
	calls outputCalls

	all     []*outputItem
	byID    map[string]*outputItem
	byIndex map[int64]*outputItem
	final   []json.RawMessage
}

type outputItem struct {
	kind    string
	done    json.RawMessage // is kept only for [Reply.Items]
	closed  bool
	text    strings.Builder // what has been passed on
	summary int64           // the index of the latest part of a summary
	thought *thought
}

// summaryBreak joins the parts of a reasoning summary, each of which is a paragraph.
const summaryBreak = "\n\n"

func newResponses() *responses {
	return &responses{calls: newOutputCalls(), byID: map[string]*outputItem{}, byIndex: map[int64]*outputItem{}}
}

func (p *responses) decode(r *response, event value) {
	index := r.integer(event.get("output_index"))
	itemOf := func(kind string) *outputItem { return p.find(r, index, event.get("item_id").text(), kind) }
	switch name := strings.TrimPrefix(event.get("type").text(), "response."); name {
	case "created":
		r.start()
		r.identify(event.get("response").get("id"), event.get("response").get("model"))
		p.calls.hostedCustom = hostsCustomCalls(event.get("response").get("tools"))
	case "function_call_arguments.delta", "custom_tool_call_input.delta":
		p.calls.addArguments(r, index, event, r.arguments(event.get("delta")), false)
	case "function_call_arguments.done", "custom_tool_call_input.done":
		p.calls.addArguments(r, index, event, wholeArguments(r, event), true)
	case "output_text.delta":
		itemOf("message").add(r, event.get("delta").text())
	case "output_text.done":
		itemOf("message").catchUp(r, event.get("text").text())
	case "refusal.delta":
		r.decline()
		itemOf("message").add(r, event.get("delta").text())
	case "reasoning_summary_text.delta", "reasoning_text.delta", "reasoning.delta":
		item, part := itemOf("reasoning"), r.integer(event.get("summary_index"))
		if part != item.summary && item.text.Len() > 0 {
			item.add(r, summaryBreak)
		}
		item.summary = part
		item.add(r, event.get("delta").text())
	case "output_item.added", "output_item.done":
		p.addItem(r, index, event.get("item"), name == "output_item.done")
	case "completed", "done":
		p.end(r, event.get("response"), "completed")
	case "incomplete", "failed", "cancelled":
		p.end(r, event.get("response"), strings.Clone(name))
	}
}

// find returns the item that an event is about, by its id or else its index.
func (p *responses) find(r *response, index int64, id, kind string) *outputItem {
	byID, byIndex := p.byID[id], p.byIndex[index]
	switch {
	case byID != nil && byID.kind == kind && !byID.closed:
		return byID
	case byIndex != nil && byIndex.kind == kind && !byIndex.closed:
		return byIndex
	case byID != nil && byID.kind == kind:
		return byID // the event is a repeat
	}
	return p.open(r, index, id, kind)
}

func (p *responses) open(r *response, index int64, id, kind string) *outputItem {
	item := &outputItem{kind: strings.Clone(kind)}
	if kind == "reasoning" {
		item.thought = r.newThought(0, Reasoning{Type: item.kind})
	}
	if r.spend(entryBytes + len(id) + len(kind)) {
		p.all, p.byIndex[index] = append(p.all, item), item
		if id != "" {
			p.byID[strings.Clone(id)] = item
		}
	}
	return item
}

func (p *responses) addItem(r *response, index int64, v value, done bool) {
	p.calls.addItem(r, index, v, done)
	id, kind := v.get("id").text(), v.get("type").text()
	if !done {
		p.open(r, index, id, kind)
		return
	}
	item := p.find(r, index, id, kind)
	item.close(r, v)
	if r.keeps(v.raw()) {
		item.done = json.RawMessage(v.raw())
	}
}

func (item *outputItem) add(r *response, piece string) {
	item.text.WriteString(piece)
	if item.thought != nil {
		r.think(item.thought, piece)
	} else {
		r.say(0, piece)
	}
}

// catchUp passes on what the whole text has beyond the deltas.
func (item *outputItem) catchUp(r *response, whole string) {
	if rest, ok := strings.CutPrefix(whole, item.text.String()); ok {
		item.add(r, rest)
	}
}

// close takes the item as it is when done.
func (item *outputItem) close(r *response, v value) {
	item.closed = true
	if item.kind != "message" && item.thought == nil {
		return
	}
	var summary, content []string
	for part := range v.get("summary").each() {
		summary = append(summary, part.get("text").text())
	}
	for part := range v.get("content").each() {
		if part.get("refusal").filled() {
			r.decline()
		}
		content = append(content, part.get("text").text(), part.get("refusal").text())
	}
	item.catchUp(r, cmp.Or(strings.Join(summary, summaryBreak), strings.Join(content, "")))
	if t := item.thought; t != nil && t.signature == nil {
		t.header.ID = v.get("id").clone()
		r.sign(t, v.get("encrypted_content").text())
	}
}

// end takes the final response, whose output repeats every item.
func (p *responses) end(r *response, final value, status string) {
	r.identify(final.get("id"), final.get("model"))
	r.reply.Usage = responsesUsage(final.get("usage"))
	r.checkError(final.get("error"))
	if r.events.ended {
		p.calls.end(r, final.get("output")) // the end came twice, and a call in it is a replay
	} else {
		p.closeAll(r, final.get("output"))
		p.calls.end(r, final.get("output"))
		p.calls.useEarlyIDs(r)
	}
	if status == "completed" {
		status = cmp.Or(r.text(final.get("status")), status)
	}
	if status == "completed" {
		p.calls.closeUnsure(r)
	}
	r.finish(0, cmp.Or(r.text(final.get("incomplete_details").get("reason")), status), "")
	r.end()
}

// closeAll matches the final output to the streamed items by id or, since some
// servers change the ids, by their order within each type.
func (p *responses) closeAll(r *response, output value) {
	streamed := map[string][]*outputItem{}
	for _, item := range p.all {
		streamed[item.kind] = append(streamed[item.kind], item)
	}
	p.final = nil
	for v := range output.each() {
		id, kind := v.get("id").text(), v.get("type").text()
		item := p.byID[id]
		if item != nil && item.kind != kind {
			item = nil
		}
		if queue := streamed[kind]; len(queue) > 0 {
			item, streamed[kind] = cmp.Or(item, queue[0]), queue[1:]
		}
		if item == nil {
			item = p.open(r, -1, id, kind)
		}
		item.close(r, v)
		if r.wantsItems { // no more than one event holds
			p.final = append(p.final, json.RawMessage(v.raw()))
		}
	}
}

// items returns the items as their done events had them, or the final output if that has more.
func (p *responses) items(*response) (items []json.RawMessage) {
	for _, item := range p.all {
		if item.done != nil {
			items = append(items, item.done)
		}
	}
	if len(p.final) > len(items) {
		return p.final
	}
	return items
}

func responsesUsage(usage value) Usage {
	input := usage.get("input_tokens_details")
	return Usage{
		Input:      usage.get("input_tokens").count(),
		Output:     usage.get("output_tokens").count(),
		CacheRead:  input.get("cached_tokens").count(),
		CacheWrite: input.get("cache_write_tokens").count(),
		Reasoning:  usage.get("output_tokens_details").get("reasoning_tokens").count(),
	}
}
