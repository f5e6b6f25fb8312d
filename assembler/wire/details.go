package wire

import (
	"cmp"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// reasoningDetails decodes the reasoning_details of OpenRouter and gateways like
// it. An encrypted entry with a call's id is that call's thought signature, and
// may come before the call or after it.
type reasoningDetails struct {
	current    map[int]detail             // by choice
	signatures map[string]string          // by call id
	calls      map[string]assembler.Delta // that leads to the call with an id
}

type detail struct {
	index string // as it is written
	*thought
}

const encryptedDetail = "reasoning.encrypted"

func newReasoningDetails() reasoningDetails {
	return reasoningDetails{map[int]detail{}, map[string]string{}, map[string]assembler.Delta{}}
}

// addDetails takes a delta's entries, and reports whether they held text.
func (c *reasoningDetails) addDetails(r *response, choice int, details value) (told bool) {
	for entry := range details.each() {
		text := cmp.Or(entry.get("text").text(), entry.get("summary").text())
		signature := cmp.Or(entry.get("signature").clone(), entry.get("data").clone())
		if text == "" && signature == "" {
			continue
		}
		t := c.thoughtOf(r, choice, entry)
		r.think(t, text)
		r.sign(t, signature)
		told = told || text != ""
		if id := t.header.ID; t.header.Type == encryptedDetail && id != "" {
			c.signatures[id] = signature
			if d, ok := c.calls[id]; ok {
				d.Signature = signature
				r.add(d)
			}
		}
	}
	return told
}

// thoughtOf returns the thought that an entry continues or opens.
func (c *reasoningDetails) thoughtOf(r *response, choice int, entry value) *thought {
	header := Reasoning{Type: entry.get("type").clone(), ID: entry.get("id").clone(), Format: entry.get("format").clone()}
	index, d := entry.get("index").raw(), c.current[choice]
	alike := d.thought != nil && d.index == index && d.header.Type == header.Type
	if !alike || d.signature != nil {
		d = detail{index, r.newThought(choice, header)}
		c.current[choice] = d
	}
	d.header.ID, d.header.Format = cmp.Or(d.header.ID, header.ID), cmp.Or(d.header.Format, header.Format)
	return d.thought
}

// signCall gives a call's header its signature, or remembers it for a late one.
func (c *reasoningDetails) signCall(r *response, d *assembler.Delta) {
	d.Signature = cmp.Or(d.Signature, c.signatures[d.ID])
	if _, known := c.calls[d.ID]; !known && d.Name != "" && r.spend(entryBytes+len(d.ID)) {
		c.calls[d.ID] = assembler.Delta{Choice: d.Choice, Index: d.Index, NoIndex: d.NoIndex, ID: d.ID}
	}
}
