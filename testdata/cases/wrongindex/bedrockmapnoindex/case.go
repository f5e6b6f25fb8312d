package bedrockmapnoindex

import (
	"encoding/json"
	"fmt"
	"io"
)

type Event struct {
	ContentBlockStart *BlockStart `json:"contentBlockStart"`
	ContentBlockDelta *BlockDelta `json:"contentBlockDelta"`
}

type BlockStart struct {
	ContentBlockIndex *int32 `json:"contentBlockIndex"`
	Start             struct {
		ToolUse *struct {
			ToolUseId string `json:"toolUseId"`
			Name      string `json:"name"`
		} `json:"toolUse"`
	} `json:"start"`
}

type BlockDelta struct {
	ContentBlockIndex *int32 `json:"contentBlockIndex"`
	Delta             struct {
		ToolUse *struct {
			Input string `json:"input"`
		} `json:"toolUse"`
	} `json:"delta"`
}

type object = map[string]any

func writeDelta(w io.Writer, delta object) error {
	data, err := json.Marshal(object{"object": "chat.completion.chunk", "choices": []object{{"index": 0, "delta": delta}}})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "data: %s\n\n", data)
	return err
}

func Forward(w io.Writer, ev Event) error {
	if s := ev.ContentBlockStart; s != nil && s.Start.ToolUse != nil {
		return writeDelta(w, object{"tool_calls": []object{{ // want `wrongindex: the fragment goes out with no "index"`
			"id":       s.Start.ToolUse.ToolUseId,
			"type":     "function",
			"function": object{"name": s.Start.ToolUse.Name, "arguments": ""},
		}}})
	}
	if d := ev.ContentBlockDelta; d != nil && d.Delta.ToolUse != nil {
		return writeDelta(w, object{"tool_calls": []object{{ // want `wrongindex: the fragment goes out with no "index"`
			"function": object{"arguments": d.Delta.ToolUse.Input},
		}}})
	}
	return nil
}
