// Package frames takes Bedrock's events out of their binary frames.
package frames

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"io"
	"iter"

	"example.com/witness/wire"
)

type toolUse struct{ ToolUseID, Name, Input string }

type event struct {
	ContentBlockIndex int
	Start             *struct{ ToolUse toolUse }
	Delta             struct{ ToolUse *toolUse }
}

func events(body io.Reader) iter.Seq[event] {
	return func(yield func(event) bool) {
		for prelude := make([]byte, 12); ; {
			_, err := io.ReadFull(body, prelude)
			if err != nil || crc32.ChecksumIEEE(prelude[:8]) != binary.BigEndian.Uint32(prelude[8:]) {
				return
			}
			rest := make([]byte, binary.BigEndian.Uint32(prelude)-12)
			if _, err := io.ReadFull(body, rest); err != nil {
				return
			}
			var e event
			if json.Unmarshal(rest[binary.BigEndian.Uint32(prelude[4:]):len(rest)-4], &e) != nil || !yield(e) {
				return
			}
		}
	}
}

func Appends(body io.Reader) (calls []wire.Call) {
	at := map[int]int{}
	for e := range events(body) {
		switch {
		case e.Start != nil:
			at[e.ContentBlockIndex] = len(calls)
			calls = append(calls, wire.Call{ID: e.Start.ToolUse.ToolUseID, Name: e.Start.ToolUse.Name})
		case e.Delta.ToolUse != nil:
			calls[at[e.ContentBlockIndex]].Arguments += e.Delta.ToolUse.Input
		}
	}
	return calls
}

func Overwrites(body io.Reader) (calls []wire.Call) {
	at := map[int]int{}
	for e := range events(body) {
		switch {
		case e.Start != nil:
			at[e.ContentBlockIndex] = len(calls)
			calls = append(calls, wire.Call{ID: e.Start.ToolUse.ToolUseID, Name: e.Start.ToolUse.Name})
		case e.Delta.ToolUse != nil:
			calls[at[e.ContentBlockIndex]].Arguments = e.Delta.ToolUse.Input // want fragment pieces
		}
	}
	return calls
}
