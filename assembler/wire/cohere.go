package wire

// cohere decodes Cohere's v2 chat.
type cohere struct{}

func (cohere) decode(r *response, event value) {
	delta := event.get("delta")
	switch string(event.get("type").word()) {
	case "tool-call-start", "tool-call-delta":
		for entry := range delta.get("message").get("tool_calls").each() {
			r.add(r.toolCall(entry, event.get("index")))
		}
	case "message-end":
		r.checkError(delta.get("error"))
		r.finish(0, r.text(delta.get("finish_reason")))
		r.end()
	}
}
