package int32count

import (
	"encoding/json"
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

type ToolUse struct{ ID, Name, Input string }

func Decode(r io.Reader) ([]ToolUse, error) {
	blocks := map[int32]*ToolUse{}
	for dec := json.NewDecoder(r); dec.More(); {
		var ev Event
		if err := dec.Decode(&ev); err != nil {
			return nil, err
		}
		if s := ev.ContentBlockStart; s != nil && s.ContentBlockIndex != nil && s.Start.ToolUse != nil {
			blocks[*s.ContentBlockIndex] = &ToolUse{ID: s.Start.ToolUse.ToolUseId, Name: s.Start.ToolUse.Name}
		}
		if d := ev.ContentBlockDelta; d != nil && d.ContentBlockIndex != nil && d.Delta.ToolUse != nil {
			if use := blocks[*d.ContentBlockIndex]; use != nil {
				use.Input += d.Delta.ToolUse.Input
			}
		}
	}
	total := int32(len(blocks))
	uses := make([]ToolUse, 0, total)
	for i := int32(0); i < total; i++ { // want `sparseflush: blocks is keyed by wire index but read by counting to its length`
		if use, ok := blocks[i]; ok {
			uses = append(uses, *use)
		}
	}
	return uses, nil
}
