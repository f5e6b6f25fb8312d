// Package llm declares a project's own events, whose meaning no witness knows.
package llm

import "context"

type Event struct {
	Kind     string // "call", "piece" or "end"
	Slot     int
	ID, Name string
	Args     string
	WantsRun bool
}

type Message struct {
	ToolCalls []ToolCall
	Result    string
}

type ToolCall struct{ ID, Name, Args string }

type Provider interface {
	Stream(ctx context.Context, history []Message) (<-chan Event, error)
}

// An Update comes through a callback, and the whole reply is returned.
type Update struct{ ToolCall *ToolCall }

type Reply struct{ ToolCalls []ToolCall }

type Caller interface {
	Call(ctx context.Context, history []Message, each func(Update)) (*Reply, error)
}

// An OrphanEvent has no producer.
type OrphanEvent struct{ ID, Name, Args string }

// A Decoder turns one chunk's text into events.
type Decoder interface{ Decode(data string) []Event }
