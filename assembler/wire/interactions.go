package wire

import (
	"cmp"
	"slices"
	"strings"
)

// interactions decodes Gemini's Interactions API. Its first version had
// "content" where there is now "step", and sent each call as one delta.
type interactions struct{ blocks }

// builtInSteps are the calls that Google runs itself.
var builtInSteps = []string{
	"google_search_call", "google_maps_call", "code_execution_call", "url_context_call", "file_search_call",
	"mcp_server_tool_call",
}

func (n *interactions) decode(r *response, event value) {
	index, interaction := event.get("index"), event.get("interaction")
	status := cmp.Or(r.text(interaction.get("status")), r.text(event.get("status")))
	r.identify(interaction.get("id"), interaction.get("model"))
	switch event.get("event_type").text() {
	case "interaction.created", "interaction.start":
		r.start()
	case "step.start":
		n.startStep(r, index, event.get("step"))
	case "step.delta", "content.delta":
		n.addDelta(r, index, event.get("delta"))
	case "step.stop", "content.stop":
		n.stop(r, index)
	case "interaction.status_update":
		if status == "failed" || status == "cancelled" {
			r.finish(0, status, "")
		}
	case "interaction.completed", "interaction.complete":
		r.reply.Usage = interactionUsage(interaction.get("usage"))
		r.checkError(interaction.get("error"))
		r.finish(0, cmp.Or(status, "completed"), "")
		r.end()
	}
}

func (n *interactions) startStep(r *response, index, step value) {
	kind := step.get("type").clone()
	if kind == "function_call" {
		d := r.at(index)
		d.ID, d.Name = r.text(step.get("id")), r.text(step.get("name"))
		d.Signature, d.Arguments = r.text(step.get("signature")), r.arguments(step.get("arguments"))
		n.beginCall(r, index, d)
		return
	}
	b := n.begin(r, index)
	switch {
	case kind == "model_output":
		for content := range step.get("content").each() {
			r.say(0, content.get("text").text())
		}
	case kind == "thought":
		r.sign(b.thinking(r, kind), step.get("signature").text())
		for summary := range step.get("summary").each() {
			r.think(b.thought, summary.get("text").text())
		}
	case strings.HasSuffix(kind, "_call"):
		b.server = true
		if !slices.Contains(builtInSteps, kind) {
			r.await(step.get("id").clone(), kind)
		}
	default:
		r.answer(step.get("call_id").clone())
	}
}

func (n *interactions) addDelta(r *response, index, delta value) {
	b := n.at(r, index)
	switch delta.get("type").text() {
	case "text":
		r.say(0, delta.get("text").text())
	case "thought_summary":
		r.think(b.thinking(r, "thought"), delta.get("content").get("text").text())
	case "thought_signature":
		r.sign(b.thinking(r, "thought"), delta.get("signature").text())
	case "function_call":
		n.startStep(r, index, delta)
	case "arguments_delta":
		if !b.server {
			d := r.at(index)
			d.ID, d.Signature = r.text(delta.get("id")), r.text(delta.get("signature"))
			d.Arguments = r.arguments(delta.get("arguments"))
			r.add(d)
		}
	default:
		r.answer(delta.get("call_id").clone())
	}
}

func interactionUsage(usage value) Usage {
	thoughts := usage.get("total_thought_tokens").count()
	return Usage{
		Input:     usage.get("total_input_tokens").count() + usage.get("total_tool_use_tokens").count(),
		Output:    usage.get("total_output_tokens").count() + thoughts,
		CacheRead: usage.get("total_cached_tokens").count(),
		Reasoning: thoughts,
	}
}
