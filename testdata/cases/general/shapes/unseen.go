package shapes

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A Table joins pieces in code that cannot be seen.
type Table interface {
	Add(key int, id, name, text string)
}

func WrongKeyForUnseenCode(chunk Chunk, table Table) {
	for i, tc := range chunk.Choices[0].Delta.ToolCalls {
		table.Add(i, tc.ID, tc.Function.Name, tc.Function.Arguments) // want `wrongindex: tc.Function.Arguments is passed on with i`
	}
}

func RightKeyForUnseenCode(chunk Chunk, table Table) {
	for i, tc := range chunk.Choices[0].Delta.ToolCalls {
		if tc.Index != nil {
			i = *tc.Index
		}
		table.Add(i, tc.ID, tc.Function.Name, tc.Function.Arguments)
	}
}

type Piece struct {
	N    int
	Text string
}

func WrongNumberOnAChannel(chunk Chunk, out chan<- Piece) {
	for n, tc := range chunk.Choices[0].Delta.ToolCalls {
		out <- Piece{N: n, Text: tc.Function.Arguments} // want `wrongindex: tc.Function.Arguments is passed on with n`
	}
}

type gathered struct {
	Index int
	Text  string
}

func gather(chunks <-chan Chunk) map[int]*gathered {
	slots := map[int]*gathered{}
	for chunk := range chunks {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			if tc.Index == nil {
				continue
			}
			if slots[*tc.Index] == nil {
				slots[*tc.Index] = &gathered{Index: *tc.Index}
			}
			slots[*tc.Index].Text += tc.Function.Arguments
		}
	}
	return slots
}

func WrongOrderHandedOn(chunks <-chan Chunk, done func([]gathered)) {
	var calls []gathered
	for _, slot := range gather(chunks) { // want `flushorder: calls leave the map slots`
		calls = append(calls, *slot)
	}
	done(calls)
}

func RightOrderFromUnseenCode(chunks <-chan Chunk, arrange func([]gathered) []gathered) []gathered {
	var calls []gathered
	for _, slot := range gather(chunks) {
		calls = append(calls, *slot)
	}
	return slices.Clip(arrange(calls))
}

func RightAllAtOnce(chunks <-chan Chunk, run func(gathered)) {
	var running sync.WaitGroup
	for _, slot := range gather(chunks) {
		running.Go(func() { run(*slot) })
	}
	running.Wait()
}

func WrongSeedShown(chunks <-chan Chunk, calls map[int]*ToolCall, show func(string)) {
	for chunk := range chunks {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			if tc.Index == nil {
				continue
			}
			if calls[*tc.Index] == nil {
				first := tc
				show(first.Function.Arguments)
				calls[*tc.Index] = &first
			}
			calls[*tc.Index].Function.Arguments += tc.Function.Arguments // want `replay: .* starts with .*Arguments`
		}
	}
}

func RightSeedPreparedUnseen(chunks <-chan Chunk, calls map[int]*ToolCall, prepare func(*ToolCall)) {
	for chunk := range chunks {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			if tc.Index == nil {
				continue
			}
			if calls[*tc.Index] == nil {
				first := tc
				prepare(&first)
				calls[*tc.Index] = &first
			}
			calls[*tc.Index].Function.Arguments += tc.Function.Arguments
		}
	}
}

func WrongCleanedText(chunk Chunk, texts map[string]string) {
	for i, tc := range chunk.Choices[0].Delta.ToolCalls {
		texts[fmt.Sprint(i)] += strings.ReplaceAll(tc.Function.Arguments, "<|call|>", "") // want `wrongindex: texts is keyed on i`
	}
}

// A Normalizer gives every fragment an index and an id.
type Normalizer interface {
	Normalize(*Chunk)
	Count(*Chunk) int
}

func WrongAfterALook(chunk Chunk, n Normalizer, calls map[int]*restored) (count int) {
	count = n.Count(&chunk)
	for _, tc := range chunk.Choices[0].Delta.ToolCalls {
		call := calls[*tc.Index] // want `unsafeindex: tc.Index is dereferenced`
		call.id = tc.ID          // want `lostid: every fragment overwrites call.id`
		call.text += tc.Function.Arguments
	}
	return count
}

func RightAfterNormalizing(chunk Chunk, n Normalizer, calls map[int]*restored) {
	n.Normalize(&chunk)
	for _, tc := range chunk.Choices[0].Delta.ToolCalls {
		call := calls[*tc.Index]
		call.id = tc.ID
		call.text += tc.Function.Arguments
	}
}
