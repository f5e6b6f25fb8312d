package wire

import (
	"encoding/json"
	"slices"
	"strings"
)

// A decoder turns the events of one response into deltas and text. It is also
// given the events that are in no format, and passes over those it does not know.
type decoder interface {
	decode(r *response, event value)
}

// An itemLister is the decoder of a format that has [Reply.Items].
type itemLister interface {
	items(r *response) []json.RawMessage
}

type format struct {
	name        string
	members     []string // an event has one of these members,
	typeMember  string   // or this one,
	types       []string // and it starts with one of these
	splitsNames bool     // a call's name may come in pieces
	newDecoder  func() decoder
}

var formats = []format{
	{
		name:        "chat completions",
		members:     []string{"choices"},
		splitsNames: true,
		newDecoder:  func() decoder { return newChat() },
	},
	{
		name:       "Responses",
		typeMember: "type",
		types:      []string{"response."},
		newDecoder: func() decoder { return newResponses() },
	},
	{
		name:       "Anthropic",
		typeMember: "type",
		types:      []string{"content_block_", "message_"},
		newDecoder: func() decoder { return new(anthropic) },
	},
	{
		name:       "Cohere",
		typeMember: "type",
		types:      []string{"tool-call-", "tool-plan-", "content-", "message-"},
		newDecoder: func() decoder { return new(cohere) },
	},
	{
		name:       "Gemini",
		members:    []string{"candidates", "promptFeedback"},
		newDecoder: func() decoder { return &gemini{open: map[int]*geminiCall{}} },
	},
	{
		name:       "Interactions",
		typeMember: "event_type",
		types:      []string{"interaction.", "step."},
		newDecoder: func() decoder { return new(interactions) },
	},
	{
		name:       "Bedrock",
		members:    []string{"contentBlockDelta", "contentBlockStart", "messageStart", "messageStop"},
		newDecoder: func() decoder { return new(bedrock) },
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
		if f.typeMember != "" && f.hasType(event.get(f.typeMember).text()) {
			return f
		}
	}
	return nil
}

func (f *format) hasType(name string) bool {
	return slices.ContainsFunc(f.types, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// isAside reports whether a server-sent event's name is one that no format has.
func isAside(name string) bool {
	if name == "" || name == "message" || name == "error" {
		return false
	}
	return !slices.ContainsFunc(formats, func(f format) bool { return f.hasType(name) })
}
