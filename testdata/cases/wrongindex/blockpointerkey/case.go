package blockpointerkey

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

func ToolUses(events <-chan Event) []*ToolUse {
	var uses []*ToolUse
	blocks := make(map[*int32]*ToolUse)
	for ev := range events {
		if s := ev.ContentBlockStart; s != nil && s.Start.ToolUse != nil {
			use := &ToolUse{ID: s.Start.ToolUse.ToolUseId, Name: s.Start.ToolUse.Name}
			blocks[s.ContentBlockIndex] = use
			uses = append(uses, use)
		}
		if d := ev.ContentBlockDelta; d != nil && d.Delta.ToolUse != nil {
			if use, ok := blocks[d.ContentBlockIndex]; ok {
				use.Input += d.Delta.ToolUse.Input // want `wrongindex: blocks is keyed on the pointer d\.ContentBlockIndex and not on the number`
			}
		}
	}
	return uses
}
