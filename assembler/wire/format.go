package wire

import "strings"

// A decoder turns the events of one response into deltas.
type decoder interface {
	decode(r *response, event value)
}

type format struct {
	name       string
	members    []string // an event has one of these members,
	types      []string // or a type that starts with one of these
	newDecoder func() decoder
}

var formats = []format{
	{
		name:       "chat completions",
		members:    []string{"choices"},
		newDecoder: func() decoder { return new(chat) },
	},
	{
		name:       "Responses",
		types:      []string{"response."},
		newDecoder: func() decoder { return newResponses() },
	},
	{
		name:       "Anthropic",
		types:      []string{"content_block_", "message_"},
		newDecoder: func() decoder { return anthropic{serverBlocks{}} },
	},
	{
		name:       "Cohere",
		types:      []string{"tool-call-", "message-"},
		newDecoder: func() decoder { return cohere{} },
	},
	{
		name:       "Gemini",
		members:    []string{"candidates", "promptFeedback"},
		newDecoder: func() decoder { return &gemini{open: map[int]*geminiCall{}} },
	},
	{
		name:       "Bedrock",
		members:    []string{"contentBlockDelta", "contentBlockStart", "messageStart", "messageStop"},
		newDecoder: func() decoder { return bedrock{serverBlocks{}} },
	},
	{
		name:       "Ollama",
		members:    []string{"done"},
		newDecoder: func() decoder { return new(ollama) },
	},
}

// detect returns the format of an event, or nil.
func detect(event value) *format {
	for i := range formats {
		f := &formats[i]
		for _, member := range f.members {
			if event.get(member).exists() {
				return f
			}
		}
		for _, prefix := range f.types {
			if strings.HasPrefix(event.get("type").text(), prefix) {
				return f
			}
		}
	}
	return nil
}
