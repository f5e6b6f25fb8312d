package wire

import "cmp"

// ollama decodes Ollama's /api/chat. Every entry is a whole call, even when
// two are alike or share function.index, so it counts them itself.
type ollama struct{ calls int64 }

func (o *ollama) decode(r *response, event value) {
	for entry := range event.get("message").get("tool_calls").each() {
		d, _ := r.toolCall(entry, value{})
		d.Index, d.NoIndex = o.calls, false
		d.Arguments = cmp.Or(d.Arguments, "{}")
		r.add(d)
		o.calls++
	}
	if event.get("done").isTrue() {
		// Older builds give no reason.
		r.finish(0, cmp.Or(r.text(event.get("done_reason")), "stop"))
		r.end()
	}
}
