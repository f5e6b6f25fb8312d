package assemblecmd

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler"
)

type result struct {
	Calls   []call `json:"calls,omitzero"`
	Error   string `json:"error,omitempty"`
	Partial []call `json:"partial,omitempty"`
}

type call struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
	Choice    *int   `json:"choice,omitempty"`
	Signature string `json:"signature,omitempty"`
	Freeform  bool   `json:"freeform,omitempty"`
}

// printResult prints the calls or, for a broken stream, what had arrived.
func printResult(w io.Writer, calls []assembler.Call, failure error) error {
	out := result{Calls: convert(calls)}
	if broken, ok := errors.AsType[*assembler.Error](failure); ok {
		if len(broken.Partial) == 0 {
			return nil
		}
		kindFirst := *broken
		kindFirst.Line = 0
		out = result{Error: kindFirst.Error(), Partial: convert(broken.Partial)}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

func convert(calls []assembler.Call) []call {
	several := slices.ContainsFunc(calls, func(c assembler.Call) bool { return c.Choice != 0 })
	out := make([]call, len(calls))
	for i, c := range calls {
		out[i] = call{ID: c.ID, Name: c.Name, Arguments: c.Arguments, Signature: c.Signature, Freeform: c.Freeform}
		if several {
			out[i].Choice = &c.Choice
		}
	}
	return out
}
