package wire

// cohere decodes Cohere's v2 chat.
type cohere struct{}

func (cohere) decode(r *response, event value) {
	index, delta := event.get("index"), event.get("delta")
	switch event.get("type").text() {
	case "tool-call-start", "tool-call-delta":
		for entry := range delta.get("message").get("tool_calls").each() {
			d, _ := r.toolCall(entry, index)
			r.add(d)
		}
	case "message-end":
		r.checkError(delta.get("error"))
		r.finish(0, r.text(delta.get("finish_reason")))
		r.end()
	}
}
