package wholecalls

const Endpoint = "https://api.groq.com/openai/v1/chat/completions"

type ToolCall struct {
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type Chunk struct {
	Choices []struct {
		Delta struct {
			ToolCalls []ToolCall `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

func RightPile(chunks <-chan Chunk) (calls []ToolCall) {
	for chunk := range chunks {
		calls = append(calls, chunk.Choices[0].Delta.ToolCalls...)
	}
	return calls
}

func WrongPosition(chunks <-chan Chunk, args map[int]string) {
	for chunk := range chunks {
		for i, tc := range chunk.Choices[0].Delta.ToolCalls {
			args[i] += tc.Function.Arguments // want `wrongindex: args is keyed on i, the position in the chunk`
		}
	}
}
