package wire

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/finish"
)

// gemini decodes streamGenerateContent. Calls have no index, and parallel ones
// often share a name, so it counts them itself.
type gemini struct {
	calls int64
	open  map[int]*geminiCall // by candidate
	size  int                 // of all partialArgs, which the assembler sees only later
	parts []geminiPart        // of candidate 0, for [Reply.Items]
}

// A geminiPart is a part as it came or, without that, a call.
type geminiPart struct {
	raw      json.RawMessage
	position int
}

// A geminiCall is a call that willContinue.
type geminiCall struct {
	number   int64
	id, name string
	args     partialArgs
}

func (g *gemini) decode(r *response, event value) {
	r.identify(event.get("responseId"), event.get("modelVersion"))
	r.reply.Usage = cmp.Or(geminiUsage(event.get("usageMetadata")), r.reply.Usage)
	if reason := event.get("promptFeedback").get("blockReason"); reason.filled() {
		r.class = finish.Refused
		r.report(ProviderError{Code: reason.clone(), Message: "the prompt was blocked: " + reason.text()})
	}
	for candidate := range event.get("candidates").each() {
		choice := int(r.integer(candidate.get("index")))
		for part := range candidate.get("content").get("parts").each() {
			if part.get("functionCall").exists() {
				g.addCall(r, choice, part)
			} else {
				g.addOther(r, choice, part)
			}
		}
		reason := r.text(candidate.get("finishReason"))
		if finish.Classify(reason) != finish.None {
			g.abandon(r, choice)
		}
		r.finish(choice, reason, candidate.get("finishMessage").clone())
	}
}

// addOther takes a part that is no call. Any part may have a signature.
func (g *gemini) addOther(r *response, choice int, part value) {
	kind, text := "thoughtSignature", part.get("text").text()
	if part.get("thought").isTrue() {
		kind = "thought"
		r.muse(choice, kind, text)
	} else {
		r.say(choice, text)
	}
	if signature := part.get("thoughtSignature").text(); signature != "" {
		r.sign(r.currentThought(choice, kind), signature)
	}
	if choice == 0 && part.filled() && r.keeps(part.raw()) {
		g.parts = append(g.parts, geminiPart{raw: json.RawMessage(part.raw())})
	}
}

func geminiUsage(usage value) Usage {
	thoughts := usage.get("thoughtsTokenCount").count()
	return Usage{
		Input:     usage.get("promptTokenCount").count() + usage.get("toolUsePromptTokenCount").count(),
		Output:    usage.get("candidatesTokenCount").count() + thoughts,
		CacheRead: usage.get("cachedContentTokenCount").count(),
		Reasoning: thoughts,
	}
}

func (g *gemini) addCall(r *response, choice int, part value) {
	call := part.get("functionCall")
	d := assembler.Delta{
		Choice:    choice,
		ID:        r.text(call.get("id")),
		Name:      r.text(call.get("name")),
		Signature: r.text(part.get("thoughtSignature")),
	}
	c := g.open[choice]
	opens := c == nil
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
		d.Arguments, d.Whole = c.args.json(r), true
		delete(g.open, choice)
	}
	if position := r.add(d); opens && choice == 0 {
		g.parts = append(g.parts, geminiPart{position: position})
	}
}

func (g *gemini) items(r *response) []json.RawMessage {
	items := make([]json.RawMessage, len(g.parts))
	for i, part := range g.parts {
		if items[i] = part.raw; part.raw != nil {
			continue
		}
		call := r.settled[part.position]
		text := `{"functionCall":{"name":` + quote(wellFormed(call.Name))
		if call.ID != "" {
			text += `,"id":` + quote(wellFormed(call.ID))
		}
		if isObject(call.Arguments) {
			text += `,"args":` + call.Arguments
		}
		if text += "}"; call.Signature != "" {
			text += `,"thoughtSignature":` + quote(wellFormed(call.Signature))
		}
		items[i] = json.RawMessage(text + "}")
	}
	return items
}

// abandon marks a choice's open call as cut, and hands over what it had, less
// the closing brace that did not come.
func (g *gemini) abandon(r *response, choice int) {
	c := g.open[choice]
	if c == nil {
		return
	}
	delete(g.open, choice)
	text := strings.TrimSuffix(c.args.json(r), "}")
	if text == "{" {
		text = ""
	}
	d := assembler.Delta{Choice: choice, Index: c.number, Arguments: text, Line: r.events.start}
	if r.assembler.Add(d) == nil { // else the response has failed already
		position, _ := r.assembler.Latest()
		r.assembler.SetState(position, assembler.Cut)
	}
}

func (g *gemini) abandonAll(r *response) {
	for _, choice := range slices.Sorted(maps.Keys(g.open)) {
		g.abandon(r, choice)
	}
}
