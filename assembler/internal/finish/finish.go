// Package finish says what each provider's finish reasons mean.
package finish

import "strings"

// A Class is a meaning. When a stream gives several, the later constant stands.
type Class int

// The classes. From Unknown on, the model may not have said all it meant to.
const (
	None    Class = iota
	Stop          // the model ended its turn
	Paused        // the provider wants the reply sent back, to go on with it
	Calls         // the model waits for the results of calls
	Unknown       // so that a new reason can never produce {}
	Length        // a limit was reached
	Refused       // nothing in the reply may be acted on
	Failed        // a fault, often the loss of a call
)

// Cut reports whether the provider stopped the model.
func (c Class) Cut() bool { return c >= Unknown }

// Classify returns the meaning of a finish reason, in any case.
func Classify(reason string) Class {
	switch strings.ToLower(reason) {
	case "", "null", "finish_reason_unspecified":
		return None
	case "stop", "eos", "eos_token", // chat completions, Gemini, Ollama
		"end_turn", "stop_sequence", // Anthropic, Bedrock
		"completed",      // Responses, Interactions
		"complete",       // Cohere
		"load", "unload": // Ollama
		return Stop
	case "pause_turn", "compaction", // Anthropic
		"steered": // Responses
		return Paused
	case "tool_calls", "function_call", // chat completions
		"tool_use",        // Anthropic, Bedrock
		"tool_call",       // Cohere
		"requires_action": // Interactions
		return Calls
	case "length", "model_length", // chat completions, Ollama
		"max_tokens", "model_context_window_exceeded", // Anthropic, Bedrock, Gemini, Cohere
		"max_output_tokens", "max_messages", "incomplete", // Responses, Interactions
		"error_limit": // Cohere
		return Length
	case "content_filter", "sensitive", // chat completions, Responses
		"refusal",                                  // Anthropic
		"content_filtered", "guardrail_intervened", // Bedrock
		"safety", "recitation", "language", "blocklist", "prohibited_content", "spii", "model_armor", // Gemini
		"image_safety", "image_prohibited_content", "image_recitation", "escalation",
		"error_toxic": // Cohere
		return Refused
	case "error", "abort", "aborted", "network_error", "insufficient_system_resource", // chat completions
		"failed", "cancelled", "in_progress", "queued", // Responses, Interactions
		"malformed_tool_use", "malformed_model_output", // Bedrock
		"malformed_function_call", "malformed_response", "unexpected_tool_call", "too_many_tool_calls", // Gemini
		"missing_thought_signature", "no_image", "image_other", "other", "pup_limited_disabled",
		"timeout", "user_cancel", // Cohere
		"connection_closed": // Ollama
		return Failed
	}
	return Unknown
}
