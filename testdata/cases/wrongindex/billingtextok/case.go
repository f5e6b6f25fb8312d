package billingtextok

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Usage estimates what a reply cost.
type Usage struct {
	Tokens     int
	WholeJSON  int
	ByPosition map[int]int
}

// Estimate serves servers that report no usage.
func Estimate(stream *openai.ChatCompletionStream) (*Usage, error) {
	u := &Usage{ByPosition: map[int]int{}}
	var billed strings.Builder
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			billed.WriteString(choice.Delta.Content)
			for i, tc := range choice.Delta.ToolCalls {
				billed.WriteString(tc.Function.Name)
				billed.WriteString(tc.Function.Arguments)
				u.ByPosition[i] += len(tc.Function.Arguments)
				if json.Valid([]byte(tc.Function.Arguments)) {
					u.WholeJSON++
				}
			}
		}
	}
	u.Tokens = (billed.Len() + 3) / 4
	return u, nil
}
