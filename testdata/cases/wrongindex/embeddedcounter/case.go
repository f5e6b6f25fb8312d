package embeddedcounter

import (
	"maps"
	"slices"
	"sync"
)

type Chunk struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Delta        Delta  `json:"delta"`
	FinishReason string `json:"finish_reason"`
}

type Delta struct {
	Content   string      `json:"content"`
	ToolCalls []CallDelta `json:"tool_calls"`
}

type CallDelta struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type Use struct{ ID, Name, JSON string }

type toolState struct{ uses map[int]Use }

func (s *toolState) Uses() []Use {
	var out []Use
	for _, k := range slices.Sorted(maps.Keys(s.uses)) {
		out = append(out, s.uses[k])
	}
	return out
}

type Handler struct {
	mu sync.Mutex
	toolState
}

func NewHandler() *Handler {
	return &Handler{toolState: toolState{uses: map[int]Use{}}}
}

func (h *Handler) OnChunk(chunk *Chunk) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(chunk.Choices) == 0 {
		return
	}
	var next int
	for _, d := range chunk.Choices[0].Delta.ToolCalls {
		use, seen := h.uses[next]
		if !seen {
			use = Use{ID: d.ID, Name: d.Function.Name}
		}
		use.JSON += d.Function.Arguments // want `wrongindex: h\.uses is keyed on next, a count that restarts with each chunk`
		h.uses[next] = use
		next++
	}
}
