package rpcparamsok

import (
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

// Request is a JSON-RPC tools/call request.
type Request struct {
	ID     int    `json:"id"`
	Method string `json:"method"`
	Params struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"params"`
}

// AuditRow is one line of the audit log; the database assigns ID.
type AuditRow struct {
	ID        int64
	Name      string
	Arguments string
}

// Runner sends calls to an MCP server.
type Runner struct {
	Send  func(Request) string
	Audit []AuditRow
	seq   int
}

// Run returns one result message per call.
func (r *Runner) Run(calls []openai.ToolCall) []openai.ChatCompletionMessage {
	var results []openai.ChatCompletionMessage
	for _, tc := range calls {
		r.seq++
		req := Request{ID: r.seq, Method: "tools/call"}
		req.Params.Name = tc.Function.Name
		req.Params.Arguments = json.RawMessage(tc.Function.Arguments)
		r.Audit = append(r.Audit, AuditRow{Name: tc.Function.Name, Arguments: tc.Function.Arguments})
		results = append(results, openai.ChatCompletionMessage{Role: openai.ChatMessageRoleTool, ToolCallID: tc.ID, Content: r.Send(req)})
	}
	return results
}
