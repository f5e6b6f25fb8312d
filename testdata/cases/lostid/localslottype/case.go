package localslottype

import (
	"cmp"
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

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func Drain(events <-chan Event) []Call {

	type partial struct {
		index int32
		name  string
		input []byte
	}
	var open []partial
	for ev := range events {
		if s := ev.ContentBlockStart; s != nil && s.ContentBlockIndex != nil && s.Start.ToolUse != nil {
			open = append(open, partial{index: *s.ContentBlockIndex, name: s.Start.ToolUse.Name})
		}
		if d := ev.ContentBlockDelta; d != nil && d.ContentBlockIndex != nil && d.Delta.ToolUse != nil {
			for i := range open {
				if open[i].index == *d.ContentBlockIndex {
					open[i].input = append(open[i].input, d.Delta.ToolUse.Input...)
				}
			}
		}
	}
	calls := make([]Call, len(open))
	for i, p := range open {
		calls[i] = Call{Name: p.name, Arguments: cmp.Or(string(p.input), "{}")} // want `lostid: the call is rebuilt from p, which never gets s\.Start\.ToolUse\.ToolUseId`
	}
	return calls
}
