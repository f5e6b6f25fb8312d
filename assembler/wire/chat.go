package wire

import "github.com/toolcallvet/toolcallvet/assembler"

// chat decodes OpenAI's chat completions, and the many servers that imitate them.
type chat struct {
	modern bool // tool_calls have come, so a function_call is only their echo
}

func (c *chat) decode(r *response, event value) {
	for choice := range event.get("choices").each() {
		n := int(r.integer(choice.get("index")))
		delta := choice.get("delta")
		if !delta.exists() {
			delta = choice.get("message") // the server ignored "stream": true
		}
		for entry := range delta.get("tool_calls").each() {
			c.modern = true
			c.addEntry(r, n, entry)
		}
		if legacy := delta.get("function_call"); !c.modern && legacy.exists() {
			d := assembler.Delta{Choice: n, Name: r.text(legacy.get("name")), Arguments: r.arguments(legacy.get("arguments"))}
			if d.Name != "" || d.Arguments != "" {
				r.add(d)
			}
		}
		r.checkError(choice.get("error"))
		r.finish(n, r.text(choice.get("finish_reason")))
	}
}

func (*chat) addEntry(r *response, choice int, entry value) {
	d, arguments := r.toolCall(entry, entry.get("index"))
	d.Choice = choice
	if extra := entry.get("extra_content"); extra.exists() {
		d.Signature = r.text(extra.get("google").get("thought_signature"))
	}
	if arguments != str && d.Arguments != "" {
		d.Quirk = "arguments-object"
	}
	if custom := entry.get("custom"); custom.exists() && d.Name == "" && d.Arguments == "" {
		d.Name, d.Arguments = r.text(custom.get("name")), r.text(custom.get("input"))
		d.Freeform = d.Name != ""
	}
	r.add(d)
}
