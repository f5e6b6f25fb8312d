package shapes

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
)

type reader struct {
	lines *bufio.Scanner
	last  Chunk
}

func (r *reader) Recv() (Chunk, error) {
	for r.lines.Scan() {
		var chunk Chunk
		if json.Unmarshal(r.lines.Bytes(), &chunk) == nil && len(chunk.Choices) > 0 {
			return chunk, nil
		}
	}
	return Chunk{}, io.EOF
}

func (r *reader) Next() bool {
	for r.lines.Scan() {
		var chunk Chunk
		if json.Unmarshal(r.lines.Bytes(), &chunk) == nil {
			r.last = chunk
			return true
		}
	}
	return false
}

func (r *reader) Current() Chunk { return r.last }

func WrongThroughRecv(r *reader) map[int]string {
	args := map[int]string{}
	for {
		chunk, err := r.Recv()
		if err != nil {
			return args
		}
		for i, tc := range chunk.Choices[0].Delta.ToolCalls {
			args[i] += tc.Function.Arguments // want `wrongindex: args is keyed on i, the position in the chunk`
		}
	}
}

func WrongThroughNext(r *reader) map[int]string {
	args := map[int]string{}
	for r.Next() {
		for i, tc := range r.Current().Choices[0].Delta.ToolCalls {
			args[i] += tc.Function.Arguments // want `wrongindex: args is keyed on i, the position in the chunk`
		}
	}
	return args
}

func RightFallback(chunks <-chan Chunk, args map[int]string) {
	for chunk := range chunks {
		for i, tc := range chunk.Choices[0].Delta.ToolCalls {
			args[*cmp.Or(tc.Index, &i)] += tc.Function.Arguments
		}
	}
}

type PointerDelta struct {
	ToolCalls []*ToolCall `json:"tool_calls"`
}

func WrongAfterANilTest(deltas <-chan PointerDelta, args map[int]string) {
	for delta := range deltas {
		for i, tc := range delta.ToolCalls {
			if tc == nil {
				continue
			}
			args[i] += tc.Function.Arguments // want `wrongindex: args is keyed on i, the position in the chunk`
		}
	}
}

func extend(slot *ToolCall, tc ToolCall) { slot.Function.Arguments += tc.Function.Arguments }

func RightByIndexThenByID(chunks <-chan Chunk, byIndex map[int]*ToolCall, byID map[string]*ToolCall) {
	for chunk := range chunks {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			if tc.Index != nil && byIndex[*tc.Index] != nil {
				extend(byIndex[*tc.Index], tc)
			} else if slot := byID[tc.ID]; slot != nil {
				extend(slot, tc)
			}
		}
	}
}
