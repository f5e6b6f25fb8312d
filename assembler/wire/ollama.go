package wire

import (
	"cmp"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// ollama decodes Ollama's /api/chat and /api/generate. Every entry is a whole
// call, even when two are alike or share function.index, so it counts them itself.
type ollama struct{ calls int64 }

func (o *ollama) decode(r *response, event value) {
	r.identify(value{}, event.get("model"))
	message, text := event, event.get("response")
	if event.get("message").kind() == object {
		message = event.get("message")
		text = message.get("content")
	}
	r.muse(0, "thinking", message.get("thinking").text())
	r.say(0, text.text())
	for entry := range message.get("tool_calls").each() {
		d := assembler.Delta{Index: o.calls, Whole: true}
		r.toolCall(&d, entry)
		d.Arguments = cmp.Or(d.Arguments, "{}")
		r.add(d)
		o.calls++
	}
	if event.get("done").isTrue() {
		r.reply.Usage = Usage{Input: event.get("prompt_eval_count").count(), Output: event.get("eval_count").count()}
		// Older builds give no reason.
		r.finish(0, cmp.Or(r.text(event.get("done_reason")), "stop"), "")
		r.end()
	}
}
