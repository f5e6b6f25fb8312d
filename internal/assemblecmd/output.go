package assemblecmd

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

type result struct {
	Calls    []call `json:"calls,omitzero"`
	BadCalls []call `json:"bad_calls,omitempty"`

	Error      string `json:"error,omitempty"`
	ErrorCode  string `json:"error_code,omitempty"`
	HTTPStatus int    `json:"http_status,omitempty"`
	Partial    []call `json:"partial,omitempty"`

	Text         string      `json:"text,omitempty"`
	Reasoning    []reasoning `json:"reasoning,omitempty"`
	Finish       wire.Finish `json:"finish,omitempty"`
	FinishReason string      `json:"finish_reason,omitempty"`
	Usage        usageCounts `json:"usage,omitzero"`
	ID           string      `json:"id,omitempty"`
	Model        string      `json:"model,omitempty"`
	Container    string      `json:"container,omitempty"`
}

type call struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
	Choice    *int   `json:"choice,omitempty"`
	Signature string `json:"signature,omitempty"`
	Freeform  bool   `json:"freeform,omitempty"`
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Error     string `json:"error,omitempty"`
}

type reasoning struct {
	Type      string `json:"type"`
	Text      string `json:"text,omitempty"`
	Signature string `json:"signature,omitempty"`
	ID        string `json:"id,omitempty"`
	Format    string `json:"format,omitempty"`
}

type usageCounts struct {
	Input      int `json:"input"`
	Output     int `json:"output"`
	CacheRead  int `json:"cache_read,omitempty"`
	CacheWrite int `json:"cache_write,omitempty"`
	Reasoning  int `json:"reasoning,omitempty"`
}

// printResult prints the reply or, for a broken stream, what had arrived.
func printResult(w io.Writer, reply wire.Reply, failure error) error {
	out := result{
		Text:         reply.Text,
		Finish:       reply.Finish,
		FinishReason: reply.FinishReason,
		Usage:        usageCounts(reply.Usage),
		ID:           reply.ID,
		Model:        reply.Model,
		Container:    reply.Container,
	}
	for _, r := range reply.Reasoning {
		out.Reasoning = append(out.Reasoning, reasoning(r))
	}
	if failure == nil || len(reply.Calls) > 0 {
		out.Calls = convert(reply.Calls)
	}
	for _, bad := range reply.BadCalls {
		c := convert([]assembler.Call{bad.Call})[0]
		c.Error = withoutLine(bad.Err)
		out.BadCalls = append(out.BadCalls, c)
	}
	if problem, ok := errors.AsType[*wire.ProviderError](failure); ok {
		out.ErrorCode, out.HTTPStatus = problem.Code, problem.Status
	}
	if broken, ok := errors.AsType[*assembler.Error](failure); ok {
		if len(broken.Partial) == 0 && reflect.ValueOf(out).IsZero() {
			return nil // standard error has all there is to say
		}
		out.Error, out.Partial = withoutLine(broken), convert(broken.Partial)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

// withoutLine returns a message whose first word is the error's kind.
func withoutLine(err *assembler.Error) string {
	kindFirst := *err
	kindFirst.Line = 0
	return kindFirst.Error()
}

func convert(calls []assembler.Call) []call {
	several := slices.ContainsFunc(calls, func(c assembler.Call) bool { return c.Choice != 0 })
	out := make([]call, len(calls))
	for i, c := range calls {
		out[i] = call{
			ID: c.ID, Name: c.Name, Arguments: c.Arguments,
			Signature: c.Signature, Freeform: c.Freeform, Kind: c.Kind, Namespace: c.Namespace,
		}
		if several {
			out[i].Choice = &c.Choice
		}
	}
	return out
}
