package wire

import (
	"cmp"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// reasoningDetails decodes the reasoning_details of OpenRouter and gateways like
// it. An encrypted entry with a call's id is that call's thought signature, and
// may come before the call or after it.
type reasoningDetails struct {
	current    map[int]detail // by choice
	signatures map[callKey]string
	calls      map[callKey]assembler.Delta // that leads to the call
}

type detail struct {
	index string // as it is written
	*thought
}

// A callKey with no id stands for a choice's first call, which is the one that Gemini signs.
type callKey struct {
	choice int
	id     string
}

const (
	encryptedDetail = "reasoning.encrypted"
	geminiDetail    = "google-gemini-v1"
)

func newReasoningDetails() reasoningDetails {
	return reasoningDetails{map[int]detail{}, map[callKey]string{}, map[callKey]assembler.Delta{}}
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
		if t.header.Type == encryptedDetail && (t.header.ID != "" || t.header.Format == geminiDetail) {
			c.offer(r, callKey{choice, t.header.ID}, signature)
		}
	}
	return told
}

// offer gives a signature to its call, now or when that comes.
func (c *reasoningDetails) offer(r *response, key callKey, signature string) {
	d, ok := c.calls[key]
	if !ok {
		c.signatures[key] = signature
		return
	}
	d.Signature = signature
	r.add(d)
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
	for _, key := range []callKey{{d.Choice, d.ID}, {d.Choice, ""}} {
		if _, known := c.calls[key]; !known && r.spend(entryBytes+len(d.ID)) {
			d.Signature = cmp.Or(d.Signature, c.signatures[key])
			c.calls[key] = assembler.Delta{Choice: d.Choice, Index: d.Index, NoIndex: d.NoIndex, ID: d.ID}
		}
	}
}
