package bedrockmintedid

import (
	"fmt"
	"sync/atomic"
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

type ToolCall struct{ ID, Name, Arguments string }

type Decoder struct {
	serial atomic.Int64
	blocks map[int32]*ToolCall
	Calls  []*ToolCall
}

func NewDecoder() *Decoder { return &Decoder{blocks: map[int32]*ToolCall{}} }

func (d *Decoder) nextID() string { return fmt.Sprintf("call_%d", d.serial.Add(1)) }

func value(p *int32) int32 {
	if p == nil {
		return 0
	}
	return *p
}

func (d *Decoder) Push(ev Event) {
	switch start, delta := ev.ContentBlockStart, ev.ContentBlockDelta; {
	case start != nil && start.Start.ToolUse != nil:
		call := &ToolCall{ID: d.nextID(), Name: start.Start.ToolUse.Name} // want `lostid: a generated id takes the place of start\.Start\.ToolUse\.ToolUseId, which is never read`
		d.blocks[value(start.ContentBlockIndex)] = call
		d.Calls = append(d.Calls, call)
	case delta != nil && delta.Delta.ToolUse != nil:
		if call := d.blocks[value(delta.ContentBlockIndex)]; call != nil {
			call.Arguments += delta.Delta.ToolUse.Input
		}
	}
}
