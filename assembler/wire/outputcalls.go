package wire

import (
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

// outputCalls follows the calls of a Responses stream. Some servers change the
// item id on every event, and others reuse or change an output index, so it
// numbers the calls itself.
type outputCalls struct {
	all     []*outputCall
	byPlace map[place]*outputCall
	byItem  map[string]*outputCall
	byID    map[string]*outputCall
	unsure  []*outputCall // are done, but did not say whether they are whole

	hostedCustom bool // the provider runs each custom_tool_call itself
}

// A place is an output index, with an item id or, for the latest call under
// that index, without.
type place struct {
	index int64
	item  string
}

type outputCall struct {
	number         int64
	position       int // in the assembler
	id, item, name string
	earlyID        string // stands in for id until the item is done
	closed         bool   // its output_item.done has come
	listed         bool   // the final output has it
	cut            bool   // an item said that it is incomplete
}

func newOutputCalls() outputCalls {
	return outputCalls{
		byPlace: map[place]*outputCall{},
		byItem:  map[string]*outputCall{},
		byID:    map[string]*outputCall{},
	}
}

func (p *outputCalls) isCall(item value) bool {
	d := dutyOf(item)
	return d == act || d == runTool && !p.isHosted(item)
}

// isHosted reports whether an item or event belongs to a custom call that is not the client's.
func (p *outputCalls) isHosted(v value) bool {
	return p.hostedCustom && strings.Contains(v.get("type").text(), "custom_tool_call")
}

// find returns the call at a place, and a quirk if only half of the place fits.
func (p *outputCalls) find(at place) (c *outputCall, quirk string) {
	if c = p.byPlace[at]; c != nil {
		return c, ""
	}
	if c = p.byItem[at.item]; c != nil {
		return c, "index-changed"
	}
	if c = p.byPlace[place{index: at.index}]; c != nil {
		return c, "item-id-changed"
	}
	return nil, ""
}

func (p *outputCalls) open(at place) *outputCall {
	c := &outputCall{number: int64(len(p.all)), item: at.item}
	p.all = append(p.all, c)
	p.byPlace[at], p.byPlace[place{index: at.index}] = c, c
	if at.item != "" {
		p.byItem[at.item] = c
	}
	return c
}

func (p *outputCalls) addArguments(r *response, index int64, event value, arguments string, whole bool) {
	if p.isHosted(event) {
		return
	}
	at := place{index, r.text(event.get("item_id"))}
	c, quirk := p.find(at)
	if c == nil {
		c = p.open(at)
	}
	c.position = r.add(assembler.Delta{Index: c.number, Arguments: arguments, Whole: whole, Quirk: quirk})
}

// route returns the call that an item's event is about.
func (p *outputCalls) route(at place, id string, done bool) (*outputCall, string) {
	c, quirk := p.find(at)
	known := p.byID[id]
	sameID := c != nil && id != "" && c.id == id
	foreign := c != nil && id != "" && c.id != "" && !sameID
	switch {
	case sameID && (done || quirk == ""):
		return c, quirk
	case known != nil && known.isRepeatedBy(at, done):
		return known, "index-changed"
	case c == nil, foreign && quirk == "index-changed": // all items may share one id
		return p.open(at), ""
	case foreign && (c.closed || !done), c.closed && !done:
		return p.open(at), "index-reused"
	case !done && c.earlyID != "" && c.earlyID != id:
		return p.open(at), "index-reused"
	}
	return c, quirk
}

// isRepeatedBy reports whether an item with the call id of c, at another place,
// is c again and not a second call that shares the id.
func (c *outputCall) isRepeatedBy(at place, done bool) bool {
	if done {
		return !c.closed || c.item == at.item
	}
	return at.item != "" && c.item == at.item
}

func (p *outputCalls) addItem(r *response, index int64, item value, done bool) {
	if !done {
		p.closeUnsure(r) // the model went on after them
	}
	if !p.isCall(item) {
		p.addOther(r, item)
		// A shell_call may say only when it is done that it ran in a container.
		if c := p.byID[item.get("call_id").text()]; c != nil && c.name == item.get("type").text() {
			r.withdraw(c.position)
		}
		return
	}
	d := readCall(r, item)
	var c *outputCall
	c, d.Quirk = p.route(place{index, r.text(item.get("id"))}, d.ID, done)
	c.closed = done
	if done {
		p.addWhole(r, c, item, d)
		return
	}
	if d.Kind != "" {
		// Until it is done, its arguments are a sketch, and OpenAI may change its id.
		if d.ID != "" {
			c.earlyID, p.byID[d.ID] = d.ID, c
		}
		d.ID, d.Arguments = "", ""
		p.add(r, c, d)
		r.assembler.SetState(c.position, assembler.Cut)
		return
	}

	if d.Arguments == "{}" {
		d.Arguments = "" // a placeholder
	}
	// A new item may bring its first bytes, or all of them, to be streamed again.
	_, unfinished := jsonscan.Object(d.Arguments, assembler.MaxDepth)
	d.Whole = unfinished == nil
	p.add(r, c, d)
}

// addOther takes an item that is no call of a known type.
func (p *outputCalls) addOther(r *response, item value) {
	switch dutyOf(item) {
	case takeResult:
		id := callID(r, item)
		r.answer(id)
		if c := p.byID[id]; c != nil {
			r.withdraw(c.position)
		}
	case unknownDuty:
		r.await(callID(r, item), item.get("type").clone())
	default:
	}
}

// add passes on what d adds to c. Items repeat the name by design, which the
// assembler would report as a quirk.
func (p *outputCalls) add(r *response, c *outputCall, d assembler.Delta) {
	if c.id == "" && d.ID != "" {
		c.id, p.byID[d.ID] = d.ID, c
	}
	if c.name == "" {
		c.name = d.Name
	} else {
		d.Name = ""
	}
	d.Index = c.number
	c.position = r.add(d)
}

// addWhole takes an item that is done, whether or not the model finished it.
func (p *outputCalls) addWhole(r *response, c *outputCall, item value, d assembler.Delta) {
	p.add(r, c, d)
	switch status := item.get("status").text(); {
	case status == "incomplete":
		c.cut = true
		r.assembler.SetState(c.position, assembler.Cut)
	case c.cut:
	case status == "completed", d.Kind != "" && status == "":
		r.assembler.SetState(c.position, assembler.Closed)
	case r.spend(entryBytes):
		if p.unsure = append(p.unsure, c); d.Kind != "" {
			r.assembler.SetState(c.position, assembler.Cut) // its arguments always look whole
		}
	}
}

func (p *outputCalls) closeUnsure(r *response) {
	for _, c := range p.unsure {
		if !c.cut {
			r.assembler.SetState(c.position, assembler.Closed)
		}
	}
	p.unsure = nil
}

// end takes the final output. It has no indexes, and some servers leave items
// out of it or out of the stream.
func (p *outputCalls) end(r *response, output value) {
	items := slices.DeleteFunc(slices.Collect(output.each()), func(item value) bool { return !p.isCall(item) })
	inStep := len(items) == len(p.all)
	for i, item := range items {
		d, itemID := readCall(r, item), r.text(item.get("id"))
		c := p.byID[d.ID]
		switch {
		case i < len(p.all) && (p.all[i].id == d.ID || c == nil && inStep):
			c = p.all[i]
		case c == nil && p.byItem[itemID] != nil && !p.byItem[itemID].listed:
			c = p.byItem[itemID]
		case c == nil:
			c = p.open(place{-1, itemID})
		}
		c.listed = true
		p.addWhole(r, c, item, d)
	}
	for item := range output.each() {
		p.addOther(r, item)
	}
}

// useEarlyIDs lets the calls that were never done be answered.
func (p *outputCalls) useEarlyIDs(r *response) {
	for _, c := range p.all {
		if c.id == "" && c.earlyID != "" {
			p.add(r, c, assembler.Delta{ID: c.earlyID})
		}
	}
}
