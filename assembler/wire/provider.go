package wire

import (
	"cmp"
	"slices"
	"strings"
)

// This file recognises the ways in which providers report errors.

// checkEvent fails the response if the event is an error, in any format.
func (r *response) checkEvent(event value) {
	flagged := r.events.name == "error"
	for member := range event.members() {
		switch name := member.name(); {
		case name == "error":
			r.checkError(member)
		case name == "type", name == "object":
			flagged = flagged || member.text() == "error"
		case strings.HasSuffix(name, "Exception") && member.exists():
			r.fail(ErrProvider, "%s", describe(member))
		}
	}
	if flagged || r.format == nil && isBareMessage(event) {
		r.fail(ErrProvider, "%s", describe(event))
	}
}

// isBareMessage recognises how AWS, Cohere and FastAPI answer a bad request.
func isBareMessage(event value) bool {
	return (event.get("message").isString() || event.get("detail").isString()) &&
		!event.get("type").exists() && detect(event) == nil
}

// checkError fails the response if a member that is kept for errors holds one.
func (r *response) checkError(problem value) {
	if problem.filled() {
		r.fail(ErrProvider, "%s", describe(problem))
	}
}

// describe returns a provider's error as its message and its code.
func describe(problem value) string {
	if problem.isString() {
		return problem.text()
	}
	message := cmp.Or(problem.get("message").text(), problem.get("detail").text(), "no message")
	code := cmp.Or(problem.get("code").text(), problem.get("status").text(), problem.get("type").text(),
		problem.get("code").raw(), problem.name())
	if code == "" || code == "error" || code == "null" {
		return message
	}
	return message + " (" + code + ")"
}

// failureReasons are finish reasons that report a fault, often the loss of a
// call. Returning the other calls would hide it.
var failureReasons = []string{
	"error", "failed", "malformed_function_call", "malformed_response", "unexpected_tool_call",
	"malformed_tool_use", "malformed_model_output",
}

func isFailure(reason string) bool {
	return reason != "" && slices.Contains(failureReasons, strings.ToLower(reason))
}
