package keyedbyid

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

type completionChunk struct {
	Choices []struct {
		Delta struct {
			Content   string      `json:"content"`
			ToolCalls []callPiece `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

type callPiece struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// PendingCall is a finished tool call.
type PendingCall struct {
	ID        string
	Name      string
	Arguments string
}

type ledger struct {
	ordered []*PendingCall
	byID    map[string]*PendingCall
}

func (l *ledger) record(piece callPiece) {
	call, ok := l.byID[piece.ID]
	if !ok {
		call = &PendingCall{ID: piece.ID, Name: piece.Function.Name}
		l.byID[piece.ID] = call
		l.ordered = append(l.ordered, call)
	}
	call.Arguments += piece.Function.Arguments // want `wrongindex: l\.byID is keyed on piece\.ID, which only a call's first fragment has`
}

// Gather returns the calls of a streamed reply in the order they began.
func Gather(r io.Reader) ([]*PendingCall, error) {
	l := ledger{byID: make(map[string]*PendingCall)}
	lines := bufio.NewScanner(r)
	for lines.Scan() {
		raw, found := bytes.CutPrefix(lines.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(raw) == "[DONE]" {
			break
		}
		var chunk completionChunk
		if err := json.Unmarshal(raw, &chunk); err != nil {
			return nil, err
		}
		for _, choice := range chunk.Choices {
			for _, piece := range choice.Delta.ToolCalls {
				l.record(piece)
			}
		}
	}
	return l.ordered, lines.Err()
}
