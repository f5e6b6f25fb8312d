package parallelmapsnoid

import (
	"maps"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

type Chunk struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Delta        Delta  `json:"delta"`
	FinishReason string `json:"finish_reason"`
}

type Delta struct {
	Content   string      `json:"content"`
	ToolCalls []CallDelta `json:"tool_calls"`
}

type CallDelta struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type Collector struct {
	names map[int]string
	args  map[int][]string
}

func NewCollector() *Collector {
	return &Collector{names: map[int]string{}, args: map[int][]string{}}
}

func (c *Collector) Write(chunk Chunk) {
	for _, choice := range chunk.Choices {
		for _, d := range choice.Delta.ToolCalls {
			if d.Function.Name != "" {
				c.names[d.Index] = d.Function.Name
			}
			c.args[d.Index] = append(c.args[d.Index], d.Function.Arguments)
		}
	}
}

func (c *Collector) Message() openai.ChatCompletionMessage {
	msg := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant}
	for _, i := range slices.Sorted(maps.Keys(c.names)) {
		msg.ToolCalls = append(msg.ToolCalls, openai.ToolCall{ // want `lostid: the call is rebuilt from c\.names\[i\], which never gets d\.ID`
			Type:     openai.ToolTypeFunction,
			Function: openai.FunctionCall{Name: c.names[i], Arguments: strings.Join(c.args[i], "")},
		})
	}
	return msg
}
