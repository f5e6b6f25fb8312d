package wire

import "cmp"

// cohere decodes Cohere's v2 chat.
type cohere struct{ blocks }

func (c *cohere) decode(r *response, event value) {
	index, delta := event.get("index"), event.get("delta")
	message := delta.get("message")
	switch kind := event.get("type").text(); kind {
	case "message-start":
		r.start()
		r.identify(event.get("id"), value{})
	case "content-start", "content-delta":
		r.muse(0, "thinking", message.get("content").get("thinking").text())
		r.say(0, message.get("content").get("text").text())
	case "tool-plan-delta":
		r.muse(0, "tool_plan", message.get("tool_plan").text())
	case "tool-call-start", "tool-call-delta":
		for entry := range message.get("tool_calls").each() {
			d := r.at(index)
			r.toolCall(&d, entry)
			if position := r.add(d); kind == "tool-call-start" {
				b := c.begin(r, index)
				b.isCall, b.position = true, position
			}
		}
	case "tool-call-end":
		c.stop(r, index)
	case "message-end":
		usage := delta.get("usage")
		tokens := cmp.Or(usage.get("tokens"), usage.get("billed_units"))
		r.reply.Usage = Usage{
			Input:     tokens.get("input_tokens").count(),
			Output:    tokens.get("output_tokens").count(),
			CacheRead: usage.get("cached_tokens").count(),
		}
		r.finish(0, r.text(delta.get("finish_reason")), delta.get("error").clone())
		r.checkError(delta.get("error"))
		r.end()
	}
}
