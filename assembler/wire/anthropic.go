package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

// anthropic decodes the Messages API.
type anthropic struct {
	blocks
	live     int // the blocks before this one precede a fallback
	uncached int // input tokens
}

func (a *anthropic) decode(r *response, event value) {
	index := event.get("index")
	switch event.get("type").text() {
	case "message_start":
		a.startMessage(r, event.get("message"))
	case "content_block_start":
		a.startBlock(r, index, r.at(index), event.get("content_block"))
	case "content_block_delta":
		a.addDelta(r, index, event.get("delta"))
	case "content_block_stop":
		a.stop(r, index)
	case "message_delta":
		a.addUsage(r, event.get("usage"))
		finishMessage(r, event.get("delta"))
	case "message_stop":
		r.end()
	}
}

func (a *anthropic) startMessage(r *response, message value) {
	r.start()
	r.identify(message.get("id"), message.get("model"))
	a.addUsage(r, message.get("usage"))
	// A call made from code execution comes whole, in the message itself.
	var d assembler.Delta
	for content := range message.get("content").each() {
		a.startBlock(r, value{}, d, content)
		d.Index++
	}
	finishMessage(r, message)
}

func finishMessage(r *response, message value) {
	r.reply.Container = cmp.Or(message.get("container").get("id").clone(), r.reply.Container)
	r.finish(0, r.text(message.get("stop_reason")), message.get("stop_details").get("explanation").clone())
}

func (a *anthropic) startBlock(r *response, index value, d assembler.Delta, content value) {
	var b *block
	kind := content.get("type").clone()
	if kind == "tool_use" {
		d.ID, d.Name = r.text(content.get("id")), r.text(content.get("name"))
		d.Namespace, d.Arguments = r.text(content.get("toolset_name")), r.arguments(content.get("input"))
		b = a.beginCall(r, index, d)
	} else {
		b = a.begin(r, index)
		b.server = content.get("input").exists() || strings.HasSuffix(kind, "_tool_use")
	}
	if r.keeps(content.raw()) {
		b.start = strings.Clone(content.raw())
	}

	switch kind {
	case "tool_use", "server_tool_use", "mcp_tool_use":
	case "text":
		sayInBlock(r, b, content.get("text").text())
	case "thinking", "redacted_thinking":
		r.think(b.thinking(r, kind), content.get("thinking").text())
		r.sign(b.thought, content.get("signature").text()+content.get("data").text())
	case "fallback":
		r.identify(value{}, content.get("to").get("model"))
		a.withdrawCalls(r)
	default:
		r.answer(content.get("tool_use_id").clone())
		if b.server {
			r.await(content.get("id").clone(), kind)
		}
	}
}

// withdrawCalls takes back the calls of a model that declined and gave way to another.
func (a *anthropic) withdrawCalls(r *response) {
	for ; a.live < len(a.all); a.live++ {
		if b := a.all[a.live]; b.isCall {
			r.withdraw(b.position)
		}
	}
}

func sayInBlock(r *response, b *block, piece string) {
	b.keep(r, piece)
	r.say(0, piece)
}

func (a *anthropic) addDelta(r *response, index, delta value) {
	for member := range delta.members() {
		switch name := member.name(); {
		case name == "type", !member.exists():
		case name == "partial_json":
			a.addFragment(r, index, member)
		case !member.filled():
		case name == "text":
			sayInBlock(r, a.at(r, index), member.text())
		case name == "thinking":
			r.think(a.at(r, index).thinking(r, "thinking"), member.text())
		case name == "signature":
			r.sign(a.at(r, index).thinking(r, "thinking"), member.text())
		case name == "citation" && r.keeps(member.raw()):
			b := a.at(r, index)
			b.citations = append(b.citations, strings.Clone(member.raw()))
		case (name == "content" || name == "encrypted_content") && r.keeps(member.raw()): // of a compaction
			a.at(r, index).change(strings.Clone(name), strings.Clone(member.raw()))
		}
	}
}

// addUsage takes counts that are cumulative. A message_delta may leave any out.
func (a *anthropic) addUsage(r *response, usage value) {
	u := &r.reply.Usage
	for count, v := range map[*int]value{
		&a.uncached:   usage.get("input_tokens"),
		&u.Output:     usage.get("output_tokens"),
		&u.CacheRead:  usage.get("cache_read_input_tokens"),
		&u.CacheWrite: usage.get("cache_creation_input_tokens"),
		&u.Reasoning:  usage.get("output_tokens_details").get("thinking_tokens"),
	} {
		if v.exists() {
			*count = v.count()
		}
	}
	u.Input = a.uncached + u.CacheRead + u.CacheWrite
}

func (a *anthropic) items(r *response) (items []json.RawMessage) {
	for _, b := range a.all {
		if item := b.item(r); item != nil {
			items = append(items, item)
		}
	}
	return items
}

func (b *block) change(name, raw string) {
	if b.changes == nil {
		b.changes = map[string]string{}
	}
	b.changes[name] = raw
}

// item returns the block as it started, with what was streamed into it, or nil
// if the next request must not have it. A bad call keeps its placeholder, since
// the provider takes only an object.
func (b *block) item(r *response) json.RawMessage {
	start, streamed := b.start, wellFormed(b.streamed.String())
	switch {
	case b.isCall && r.withdrawn[b.position]:
		return nil
	case b.isCall:
		b.changeInput(r.settled[b.position].Arguments)
	case b.server:
		b.changeInput(streamed)
	case b.thought != nil && b.thought.header.Type == "thinking":
		b.change("type", `"thinking"`)
		b.change("thinking", quote(b.thought.text.String()))
		b.change("signature", quote(string(b.thought.signature)))
	case streamed != "":
		b.change("type", `"text"`)
		b.change("text", quote(streamed))
	}
	if b.citations != nil {
		b.change("citations", "["+strings.Join(b.citations, ",")+"]")
	}

	members := map[string]json.RawMessage{}
	if strings.HasPrefix(start, "{") && json.Unmarshal([]byte(start), &members) != nil {
		return nil
	}
	for name, raw := range b.changes {
		members[name] = json.RawMessage(raw)
	}
	if len(members) == 0 || string(members["text"]) == `""` {
		return nil // the provider refuses an empty text block
	}
	var item bytes.Buffer
	encoder := json.NewEncoder(&item)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(members) // each member has been checked
	return bytes.TrimSpace(item.Bytes())
}

func (b *block) changeInput(input string) {
	if isObject(input) {
		b.change("input", input)
	}
}

func isObject(text string) bool {
	rest, err := jsonscan.Object(text, assembler.MaxDepth)
	return err == nil && rest == ""
}

func quote(text string) string { return string(appendQuoted(nil, []byte(text))) }
