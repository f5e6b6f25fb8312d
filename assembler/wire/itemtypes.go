package wire

import (
	"cmp"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// This file says what each type of Responses item asks of the client.

// A duty is what the client must do about an item.
type duty int

const (
	noDuty      duty = iota // text, reasoning, or a tool that the provider runs
	runTool                 // a tool that the request declared, whose arguments are streamed
	act                     // a built-in tool or an approval, which is known only when it is done
	takeResult              // the provider has answered a call itself
	unknownDuty             // the item looks as if it waits for an answer
)

func dutyOf(item value) duty {
	kind, execution := item.get("type").text(), item.get("execution").text()
	switch kind {
	case "function_call", "custom_tool_call":
		return runTool
	case "apply_patch_call", "computer_call", "local_shell_call", "mcp_approval_request":
		return act
	case "shell_call":
		if strings.HasPrefix(item.get("environment").get("type").text(), "container") {
			return noDuty
		}
		return act
	case "tool_search_call":
		if execution == "client" {
			return act
		}
		return noDuty
	case "message", "reasoning", "compaction", "additional_tools", "program", "mcp_list_tools", "mcp_call",
		"web_search_call", "file_search_call", "code_interpreter_call", "image_generation_call":
		return noDuty
	}
	switch {
	case strings.HasSuffix(kind, "_output"), kind == "mcp_approval_response":
		return takeResult
	case execution == "server":
		return noDuty
	case execution == "client", item.get("call_id").filled(), strings.HasSuffix(kind, "_request"):
		return unknownDuty
	}
	return noDuty
}

// hostsCustomCalls reports whether a response's tools show that its
// custom_tool_call items are the provider's own, as the steps of xAI's x_search are.
func hostsCustomCalls(tools value) bool {
	declared := map[string]bool{}
	for tool := range tools.each() {
		declared[tool.get("type").text()] = true
	}
	return declared["x_search"] && !declared["custom"]
}

// callID returns the id that the answer to an item must quote.
func callID(r *response, item value) string {
	if strings.HasSuffix(item.get("type").text(), "_request") {
		return r.text(item.get("id"))
	}
	return cmp.Or(r.text(item.get("call_id")), r.text(item.get("approval_request_id")))
}

// readCall returns all that an item says of its call.
func readCall(r *response, item value) assembler.Delta {
	kind := item.get("type").clone()
	d := assembler.Delta{
		ID:        callID(r, item),
		Name:      r.text(item.get("name")),
		Namespace: cmp.Or(r.text(item.get("namespace")), r.text(item.get("server_label"))),
		Arguments: wholeArguments(r, item),
		Whole:     true,
		Freeform:  kind == "custom_tool_call",
	}
	if dutyOf(item) == act {
		d.Kind, d.Name = kind, cmp.Or(d.Name, kind)
		if !item.get("arguments").exists() {
			d.Arguments = payload(r, item)
		}
	}
	return d
}

// wholeArguments returns a function's arguments or a custom tool's input.
func wholeArguments(r *response, v value) string {
	return cmp.Or(r.arguments(v.get("arguments")), r.arguments(v.get("input")))
}

// payload returns an item without the members that every call has, such as
//
//	{"action":{"type":"click","x":1,"y":2},"pending_safety_checks":[]}
func payload(r *response, item value) string {
	var members []string
	for member := range item.members() {
		switch member.name() {
		case "type", "id", "call_id", "status":
		default:
			members = append(members, quote(member.name())+":"+r.compact(member))
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}
