package argsoverwritten

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

type replyChunk struct {
	Choices []struct {
		Delta struct {
			Content   string      `json:"content"`
			ToolCalls []replyCall `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

type replyCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// Intent is a finished tool call.
type Intent struct {
	ID        string
	Name      string
	Arguments string
}

func update(intent *Intent, rc replyCall) {
	if rc.ID != "" {
		intent.ID = rc.ID
	}
	if rc.Function.Name != "" {
		intent.Name = rc.Function.Name
	}
	if rc.Function.Arguments != "" {
		intent.Arguments = rc.Function.Arguments // want `fragment: each piece of rc\.Function\.Arguments is written over intent\.Arguments`
	}
}

// Intents returns what the model wants to do, in order.
func Intents(body io.Reader) ([]Intent, error) {
	slots := map[int]Intent{}
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		line := lines.Text()
		if !strings.HasPrefix(line, "data:") {
			continue
		}
		raw := strings.TrimSpace(line[len("data:"):])
		if raw == "[DONE]" {
			break
		}
		var chunk replyChunk
		if err := json.Unmarshal([]byte(raw), &chunk); err != nil {
			return nil, fmt.Errorf("decode event: %w", err)
		}
		for _, choice := range chunk.Choices {
			for _, rc := range choice.Delta.ToolCalls {
				intent := slots[rc.Index]
				update(&intent, rc)
				slots[rc.Index] = intent
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	intents := make([]Intent, 0, len(slots))
	for _, i := range slices.Sorted(maps.Keys(slots)) {
		intents = append(intents, slots[i])
	}
	return intents, nil
}
