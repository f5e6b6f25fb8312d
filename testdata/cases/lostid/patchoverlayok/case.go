package patchoverlayok

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

func overlay(base, patch openai.ToolCall) openai.ToolCall {
	base.Function = patch.Function
	return base
}

func Normalise(calls []openai.ToolCall) ([]openai.ToolCall, error) {
	var out []openai.ToolCall
	for _, tc := range calls {
		if !json.Valid([]byte(cmp.Or(tc.Function.Arguments, "{}"))) {
			return nil, errors.New("bad arguments")
		}
		patch := openai.ToolCall{Function: openai.FunctionCall{Name: strings.TrimPrefix(tc.Function.Name, "functions."), Arguments: strings.TrimSpace(tc.Function.Arguments)}}
		out = append(out, overlay(tc, patch))
	}
	return out, nil
}
