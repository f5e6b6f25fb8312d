package wire

import "github.com/toolcallvet/toolcallvet/assembler"

// Anthropic and Bedrock both stream numbered blocks, some of which are calls.

// serverBlocks marks the blocks that the provider runs itself. Their input
// streams just as a call's does.
type serverBlocks map[int64]bool

func (s serverBlocks) addFragment(r *response, index, fragment value) {
	if d := r.at(index); fragment.exists() && !s[d.Index] {
		d.Arguments = r.arguments(fragment)
		r.add(d)
	}
}

// anthropic decodes the Messages API.
type anthropic struct{ server serverBlocks }

func (a anthropic) decode(r *response, event value) {
	switch event.get("type").text() {
	case "message_start":
		// A call made from code execution comes whole, in the message itself.
		message, index := event.get("message"), int64(0)
		for block := range message.get("content").each() {
			a.start(r, assembler.Delta{Index: index}, block)
			index++
		}
		r.finish(0, r.text(message.get("stop_reason")))
	case "content_block_start":
		a.start(r, r.at(event.get("index")), event.get("content_block"))
	case "content_block_delta":
		a.server.addFragment(r, event.get("index"), event.get("delta").get("partial_json"))
	case "message_delta":
		r.finish(0, r.text(event.get("delta").get("stop_reason")))
	case "message_stop":
		r.end()
	}
}

func (a anthropic) start(r *response, d assembler.Delta, block value) {
	if block.get("type").text() != "tool_use" {
		a.server[d.Index] = block.get("input").exists()
		return
	}
	delete(a.server, d.Index)
	d.ID, d.Name = r.text(block.get("id")), r.text(block.get("name"))
	// {} is a placeholder, and must not outlive a cut.
	if input := r.arguments(block.get("input")); input != "{}" {
		d.Arguments, d.Whole = input, true
	}
	r.add(d)
}

// bedrock decodes the payloads of ConverseStream, each under its event's name.
type bedrock struct{ server serverBlocks }

func (b bedrock) decode(r *response, event value) {
	start := event.get("contentBlockStart")
	if use := start.get("start").get("toolUse"); use.exists() {
		d := r.at(start.get("contentBlockIndex"))
		d.ID, d.Name = r.text(use.get("toolUseId")), r.text(use.get("name"))
		if b.server[d.Index] = use.get("type").text() == "server_tool_use"; !b.server[d.Index] {
			r.add(d)
		}
	}
	delta := event.get("contentBlockDelta")
	b.server.addFragment(r, delta.get("contentBlockIndex"), delta.get("delta").get("toolUse").get("input"))
	if stop := event.get("messageStop"); stop.exists() {
		r.finish(0, r.text(stop.get("stopReason")))
		r.end()
	}
}
