package secondpassidsok

import (
	openai "github.com/sashabaranov/go-openai"
)

// Step is one finished call in a plan.
type Step struct {
	Index          int
	ID, Name, Args string
}

func outline(calls []openai.ToolCall) []Step {
	steps := make([]Step, len(calls))
	for i, tc := range calls {
		steps[i] = Step{Index: i, Name: tc.Function.Name, Args: tc.Function.Arguments}
	}
	return steps
}

func link(steps []Step, calls []openai.ToolCall) {
	for i := range steps {
		steps[i].ID = calls[i].ID
	}
}

// Plan converts a non-streamed message.
func Plan(msg openai.ChatCompletionMessage) []Step {
	steps := outline(msg.ToolCalls)
	link(steps, msg.ToolCalls)
	return steps
}
