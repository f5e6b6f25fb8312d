package parsedalone

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"strings"
)

type deltaCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type deltaChunk struct {
	Choices []struct {
		Delta struct {
			Content   string      `json:"content"`
			ToolCalls []deltaCall `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

// Command is a tool call with decoded parameters.
type Command struct {
	ID     string
	Name   string
	Params map[string]any
}

// Commands returns the commands in a streamed reply.
func Commands(body io.Reader) ([]*Command, error) {
	var commands []*Command
	known := map[int]*Command{}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var chunk deltaChunk
		if err := json.Unmarshal([]byte(data), &chunk); err != nil {
			return nil, err
		}
		for _, choice := range chunk.Choices {
			for _, dc := range choice.Delta.ToolCalls {
				cmd := known[dc.Index]
				if cmd == nil {
					cmd = &Command{ID: dc.ID, Name: dc.Function.Name, Params: map[string]any{}}
					known[dc.Index] = cmd
					commands = append(commands, cmd)
				}
				maps.Copy(cmd.Params, decodeParams(dc.Function.Arguments))
			}
		}
	}
	return commands, scanner.Err()
}

func decodeParams(text string) map[string]any {
	var params map[string]any
	if json.Unmarshal([]byte(text), &params) != nil { // want `fragment: dc\.Function\.Arguments is one piece of the arguments and is parsed alone`
		return nil
	}
	return params
}
