package wire

import (
	"cmp"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/finish"
)

// chat decodes OpenAI's chat completions, and the many servers that imitate them.
type chat struct {
	modern   bool // tool_calls have come, so a function_call is only their echo
	streamed bool // a delta has come, so the text of a message is only its echo
	reasoningDetails

	id      string // of the latest chunk, as it is written
	settled bool   // that chunk had no role, and the id of the one before
}

func newChat() *chat { return &chat{reasoningDetails: newReasoningDetails()} }

// A chatDelta holds the members of a delta. Most are missing from any one, and
// a single pass finds that out sooner than a search for each.
type chatDelta struct {
	role, content, refusal  value
	reasoning, details      value
	signature               value
	toolCalls, functionCall value
}

func (d *chatDelta) scan(delta value) {
	for member := range delta.members() {
		switch member.name() {
		case "tool_calls":
			d.toolCalls = member
		case "content":
			d.content = member
		case "role":
			d.role = member
		case "refusal":
			d.refusal = member
		case "function_call":
			d.functionCall = member
		case "reasoning_content", "reasoning":
			if !d.reasoning.filled() { // some servers send the same text under both
				d.reasoning = member
			}
		case "reasoning_details":
			d.details = member
		case "extra_content":
			d.signature = googleSignature(member)
		}
	}
}

func googleSignature(extraContent value) value {
	return extraContent.get("google").get("thought_signature")
}

func (c *chat) decode(r *response, event value) {
	var id, model, choices value
	for member := range event.members() {
		switch member.name() {
		case "id":
			id = member
		case "model":
			model = member
		case "choices":
			choices = member
		case "usage":
			addChatUsage(r, member)
		case "x_groq":
			addChatUsage(r, member.get("usage"))
			r.checkError(member.get("error"))
		}
	}
	if r.reply.ID == "" || r.reply.Model == "" {
		r.identify(id, model)
	}
	for choice := range choices.each() {
		c.addChoice(r, id, choice)
	}
}

func (c *chat) addChoice(r *response, id, choice value) {
	var index, delta, message, problem, reason, native value
	var d chatDelta
	for member := range choice.members() {
		switch member.name() {
		case "index":
			index = member
		case "delta":
			delta = member
		case "message":
			message = member
		case "error":
			problem = member
		case "finish_reason":
			reason = member
		case "native_finish_reason":
			native = member
		case "usage":
			addChatUsage(r, member)
		case "text": // of the older completions
			d.content = member
		}
	}
	n := int(r.integer(index))
	if delta.exists() {
		d = chatDelta{}
		d.scan(delta)
		c.streamed = true
		c.checkSplice(r, id, d.role)
		c.addContent(r, n, &d)
	} else if d.scan(message); !c.streamed { // the server ignored "stream": true
		c.addContent(r, n, &d)
	}
	c.addCalls(r, n, &d)

	if problem.exists() {
		r.checkError(problem)
	}
	r.finish(n, r.text(reason), "")
	// A gateway may pass a failure off as "stop", with the truth beside it.
	if native.exists() && finish.Classify(native.text()) >= finish.Refused {
		r.finish(n, native.clone(), "")
	}
}

// checkSplice looks for the start of a second reply after calls. Some servers
// change the id or repeat the role all the time, so it takes both at once,
// after a chunk with neither.
func (c *chat) checkSplice(r *response, id, role value) {
	if id.raw() == c.id {
		c.settled = !role.exists()
		return
	}
	if c.modern && c.settled && id.filled() && role.filled() {
		r.start()
	}
	c.id, c.settled = id.raw(), false
}

func (c *chat) addContent(r *response, choice int, d *chatDelta) {
	// The details repeat the plain reasoning, and add to it.
	if told := d.details.exists() && c.addDetails(r, choice, d.details); !told && d.reasoning.exists() {
		kind := "reasoning"
		if d.reasoning.name() != kind {
			kind = "reasoning_content"
		}
		r.muse(choice, kind, d.reasoning.text())
	}
	if d.signature.exists() {
		r.sign(r.currentThought(choice, "extra_content"), d.signature.text())
	}
	if d.refusal.isString() && d.refusal.filled() {
		r.decline()
		r.say(choice, d.refusal.text())
	}
	for part := range d.content.each() {
		if part.isString() {
			r.say(choice, part.text())
			continue
		}
		// Mistral sends parts, with a list of parts inside "thinking".
		for thinking := range part.get("thinking").each() {
			r.muse(choice, "thinking", cmp.Or(thinking.text(), thinking.get("text").text()))
		}
		r.say(choice, part.get("text").text())
	}
}

func (c *chat) addCalls(r *response, choice int, delta *chatDelta) {
	for entry := range delta.toolCalls.each() {
		c.modern = true
		c.addEntry(r, choice, entry)
	}
	if legacy := delta.functionCall; !c.modern && legacy.exists() {
		d := assembler.Delta{Choice: choice, Name: r.text(legacy.get("name"))}
		if d.Arguments = r.arguments(legacy.get("arguments")); d.Name != "" || d.Arguments != "" {
			r.add(d)
		}
	}
}

func (c *chat) addEntry(r *response, choice int, entry value) {
	d := r.at(entry.get("index"))
	d.Choice = choice
	if r.toolCall(&d, entry) != str && d.Arguments != "" {
		d.Quirk = "arguments-object"
	}
	if d.Name == "" && d.Arguments == "" {
		custom := entry.get("custom")
		d.Name, d.Arguments = r.text(custom.get("name")), r.text(custom.get("input"))
		d.Freeform = d.Name != ""
	}
	if d.ID != "" && d.ID != "null" {
		c.signCall(r, &d)
	}
	r.add(d)
}

func addChatUsage(r *response, usage value) {
	if !usage.filled() {
		return
	}
	input := usage.get("prompt_tokens_details")
	u := Usage{
		Input:      usage.get("prompt_tokens").count(),
		Output:     usage.get("completion_tokens").count(),
		CacheRead:  cmp.Or(input.get("cached_tokens").count(), usage.get("cached_tokens").count()),
		CacheWrite: input.get("cache_write_tokens").count(),
		Reasoning:  usage.get("completion_tokens_details").get("reasoning_tokens").count(),
	}
	if usage.get("total_tokens").count() == u.Input+u.Output+u.Reasoning {
		u.Output += u.Reasoning // xAI counts it apart
	}
	r.reply.Usage = u
}
