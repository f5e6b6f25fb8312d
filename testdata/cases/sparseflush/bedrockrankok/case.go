package bedrockrankok

import (
	"encoding/json"
	"io"
)

type event struct {
	Start *struct {
		ContentBlockIndex *int32 `json:"contentBlockIndex"`
		Start             struct {
			ToolUse *struct{ ToolUseId, Name *string } `json:"toolUse"`
		} `json:"start"`
	} `json:"contentBlockStart"`
	Delta *struct {
		ContentBlockIndex *int32 `json:"contentBlockIndex"`
		Delta             struct {
			ToolUse *struct{ Input *string } `json:"toolUse"`
		} `json:"delta"`
	} `json:"contentBlockDelta"`
}

// ToolUse is a finished call.
type ToolUse struct {
	rank                   int
	ToolUseId, Name, Input string
}

func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}

// Read joins the calls of a Converse stream.
func Read(r io.Reader) ([]ToolUse, error) {
	blocks := map[int32]*ToolUse{}
	for dec := json.NewDecoder(r); dec.More(); {
		var ev event
		if err := dec.Decode(&ev); err != nil {
			return nil, err
		}
		if s := ev.Start; s != nil && s.Start.ToolUse != nil {
			use := &ToolUse{rank: len(blocks), ToolUseId: value(s.Start.ToolUse.ToolUseId), Name: value(s.Start.ToolUse.Name)}
			blocks[value(s.ContentBlockIndex)] = use
		}
		if d := ev.Delta; d != nil && d.Delta.ToolUse != nil {
			if use := blocks[value(d.ContentBlockIndex)]; use != nil {
				use.Input += value(d.Delta.ToolUse.Input)
			}
		}
	}
	uses := make([]ToolUse, len(blocks))
	for _, use := range blocks {
		uses[use.rank] = *use
	}
	return uses, nil
}
