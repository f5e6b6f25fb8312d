package wire

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// gemini decodes streamGenerateContent. Calls have no index, and parallel ones
// often share a name, so it counts them itself.
type gemini struct {
	calls int64
	open  map[int]*geminiCall // by candidate
	size  int                 // of all partialArgs, which the assembler sees only later
}

// A geminiCall is a call that willContinue.
type geminiCall struct {
	number   int64
	id, name string
	args     partialArgs
}

func (g *gemini) decode(r *response, event value) {
	if reason := event.get("promptFeedback").get("blockReason"); reason.filled() {
		r.fail(ErrProvider, "the prompt was blocked: %s", reason.text())
	}
	for candidate := range event.get("candidates").each() {
		choice := int(r.integer(candidate.get("index")))
		for part := range candidate.get("content").get("parts").each() {
			if part.get("functionCall").exists() {
				g.addPart(r, choice, part)
			}
		}
		reason := r.text(candidate.get("finishReason"))
		if reason == "FINISH_REASON_UNSPECIFIED" {
			reason = ""
		}
		if message := candidate.get("finishMessage"); isFailure(reason) && message.filled() {
			r.fail(ErrProvider, "%s (%s)", message.text(), reason)
		}
		r.finish(choice, reason)
	}
}

func (g *gemini) addPart(r *response, choice int, part value) {
	call := part.get("functionCall")
	d := assembler.Delta{
		Choice:    choice,
		ID:        r.text(call.get("id")),
		Name:      r.text(call.get("name")),
		Signature: r.text(part.get("thoughtSignature")),
	}
	c := g.open[choice]
	switch {
	case c == nil && !call.filled():
		return // a second close
	case c == nil:
		c = &geminiCall{number: g.calls, id: d.ID, name: d.Name}
		g.calls++
		g.open[choice] = c
	case d.Name != "" && (d.ID == "" || d.ID != c.id):
		r.fail(assembler.ErrIncomplete, "a call to %.80q starts before the call to %.80q is closed", d.Name, c.name)
	}
	d.Index = c.number
	if args := r.arguments(call.get("args")); args != "" && args != "{}" {
		c.args.setWhole(r, args)
	}

	for entry := range call.get("partialArgs").each() {
		if g.size += c.args.set(r, entry); g.size > assembler.MaxBytes {
			r.fail(assembler.ErrLimit, "the calls hold more than %d MiB", assembler.MaxBytes>>20)
		}
	}
	if !call.get("willContinue").isTrue() && r.err == nil {
		d.Arguments = c.args.json(r)
		delete(g.open, choice)
	}
	r.add(d)
}

// abandon fails the calls that were never closed, and hands over what they
// had, less the closing brace that did not come.
func (g *gemini) abandon(r *response) {
	for _, choice := range slices.Sorted(maps.Keys(g.open)) {
		c := g.open[choice]
		text := strings.TrimSuffix(c.args.json(r), "}")
		if text == "{" {
			text = ""
		}
		// The response fails here or has already, so a refusal changes nothing.
		_ = r.assembler.Add(assembler.Delta{Choice: choice, Index: c.number, Arguments: text})
		if r.err == nil && r.events.err == nil {
			r.fail(assembler.ErrTruncated, "the stream ended before the call was closed")
			r.err.Call = int(c.number)
		}
	}
}
