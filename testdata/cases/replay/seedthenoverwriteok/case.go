package seedthenoverwriteok

import (
	"errors"
	"io"
	"strconv"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Progress is shown while a reply arrives.
type Progress struct{ Name, Arguments string }

type draft struct {
	openai.ToolCall
	buf strings.Builder
}

// Collect joins the stream's tool calls.
func Collect(stream *openai.ChatCompletionStream, show func(Progress)) ([]openai.ToolCall, error) {
	var drafts []*draft
	byIndex := map[string]*draft{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for i := 0; i < len(choice.Delta.ToolCalls); i++ {
				tc := &choice.Delta.ToolCalls[i]
				key := "position:" + strconv.Itoa(i)
				if numbered := tc.Index != nil; numbered {
					key = "index:" + strconv.Itoa(*tc.Index)
				}
				d := byIndex[key]
				if d == nil {
					d = &draft{ToolCall: *tc}
					byIndex[key] = d
					drafts = append(drafts, d)
				}
				d.buf.WriteString(tc.Function.Arguments)
				show(Progress{Name: tc.Function.Name, Arguments: tc.Function.Arguments})
			}
		}
	}
	var calls []openai.ToolCall
	for _, d := range drafts {
		d.Function.Arguments = d.buf.String()
		calls = append(calls, d.ToolCall)
	}
	return calls, nil
}
