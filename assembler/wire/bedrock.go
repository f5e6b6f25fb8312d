package wire

// bedrock decodes the payloads of ConverseStream, each under its event's name.
type bedrock struct {
	blocks
	counted bool // the metadata has come
}

func (b *bedrock) decode(r *response, event value) {
	for payload := range event.members() {
		if !payload.exists() {
			continue
		}
		index := payload.get("contentBlockIndex")
		switch payload.name() {
		case "messageStart":
			r.start()
		case "contentBlockStart":
			b.startBlock(r, index, payload.get("start").get("toolUse"))
		case "contentBlockDelta":
			b.addDelta(r, index, payload.get("delta"))
		case "contentBlockStop":
			b.stop(r, index)
		case "messageStop":
			r.finish(0, r.text(payload.get("stopReason")), "")
			r.end()
			r.over = b.counted // the usage comes last
		case "metadata":
			r.reply.Usage = bedrockUsage(payload.get("usage"))
			b.counted, r.over = true, r.events.ended
		}
	}
}

func (b *bedrock) startBlock(r *response, index, use value) {
	if !use.exists() || use.get("type").text() == "server_tool_use" {
		b.begin(r, index).server = use.exists()
		return
	}
	d := r.at(index)
	d.ID, d.Name = r.text(use.get("toolUseId")), r.text(use.get("name"))
	b.beginCall(r, index, d)
}

func (b *bedrock) addDelta(r *response, index, delta value) {
	current := b.at(r, index)
	r.say(0, delta.get("text").text())
	if reasoning := delta.get("reasoningContent"); reasoning.get("redactedContent").filled() {
		r.sign(current.thinking(r, "redactedContent"), reasoning.get("redactedContent").text())
	} else if reasoning.filled() {
		r.think(current.thinking(r, "reasoningText"), reasoning.get("text").text())
		r.sign(current.thought, reasoning.get("signature").text())
	}
	b.addFragment(r, index, delta.get("toolUse").get("input"))
}

func bedrockUsage(usage value) Usage {
	read, written := usage.get("cacheReadInputTokens").count(), usage.get("cacheWriteInputTokens").count()
	return Usage{
		Input:      usage.get("inputTokens").count() + read + written,
		Output:     usage.get("outputTokens").count(),
		CacheRead:  read,
		CacheWrite: written,
	}
}
