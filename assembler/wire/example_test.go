package wire_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

type message struct {
	Role       string     `json:"role"`
	Content    string     `json:"content"`
	ToolCalls  []toolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	ID       string   `json:"id"`
	Type     string   `json:"type"`
	Function function `json:"function"`
}

type function struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

const tools = `[{"type":"function","function":{"name":"weather",
	"parameters":{"type":"object","properties":{"city":{"type":"string"}}}}}]`

// A complete agent for chat completions. It shows text as it comes, runs the
// good calls, and tells the model what was wrong with a bad one.
func Example_agent() {
	server := httptest.NewServer(http.HandlerFunc(model))
	defer server.Close()

	history := []message{{Role: "user", Content: "Is it warm in Paris and in Oslo?"}}
	for {
		reply, err := ask(server.URL, history)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf(" [%s, %d tokens]\n", reply.Finish, reply.Usage.Output)
		if len(reply.Calls)+len(reply.BadCalls) == 0 {
			return
		}

		turn := message{Role: "assistant", Content: reply.Text}
		var results []message
		answer := func(id string, called function, result string) {
			turn.ToolCalls = append(turn.ToolCalls, toolCall{id, "function", called})
			results = append(results, message{Role: "tool", ToolCallID: id, Content: result})
		}
		for _, call := range reply.Calls {
			answer(call.ID, function{call.Name, call.Arguments}, runTool(call))
		}
		for _, bad := range reply.BadCalls {
			// Some servers refuse a history whose arguments are not JSON.
			answer(bad.ID, function{bad.Name, "{}"}, bad.Err.Err.Error())
		}
		history = append(append(history, turn), results...)
	}
	// Output:
	// Let me look. [tool_calls, 31 tokens]
	// call_1: 21 °C in Paris.
	// call_2: the arguments are not a JSON object: unexpected character at byte 8. [stop, 9 tokens]
}

func ask(url string, history []message) (wire.Reply, error) {
	request, err := json.Marshal(map[string]any{
		"model": "m", "messages": history, "tools": json.RawMessage(tools),
		"stream": true, "stream_options": map[string]bool{"include_usage": true},
	})
	if err != nil {
		return wire.Reply{}, err
	}
	response, err := http.Post(url, "application/json", bytes.NewReader(request))
	if err != nil {
		return wire.Reply{}, err
	}
	defer func() { _ = response.Body.Close() }()

	// The body of a failed request gives a *wire.ProviderError.
	return wire.ReadReply(response.Body, wire.Options{OnEvent: func(e wire.Event) error {
		if e.Type == wire.TextPiece {
			fmt.Print(e.Text)
		}
		return nil
	}})
}

func runTool(call assembler.Call) string {
	var arguments struct{ City string }
	if err := json.Unmarshal([]byte(call.Arguments), &arguments); err != nil {
		return err.Error()
	}
	return "21 °C in " + arguments.City
}

// model stands in for a provider. It makes two calls, then reads out their results.
func model(w http.ResponseWriter, r *http.Request) {
	var request struct{ Messages []message }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	send := func(format string, args ...any) { _, _ = fmt.Fprintf(w, "data: "+format+"\n\n", args...) }
	const (
		text = `{"choices":[{"delta":{"content":%q}}]}`
		call = `{"choices":[{"delta":{"tool_calls":[{"index":%d,"id":%q,"function":{"name":%q,"arguments":%q}}]}}]}`
		end  = `{"choices":[{"finish_reason":%q}],"usage":{"completion_tokens":%d}}`
	)
	if len(request.Messages) == 1 {
		send(text, "Let me look.")
		send(call, 0, "call_1", "weather", `{"city":`)
		send(call, 0, "", "", `"Paris"}`)
		send(call, 1, "call_2", "weather", `{"city":Oslo}`)
		send(end, "tool_calls", 31)
	} else {
		paris, oslo := request.Messages[2], request.Messages[3]
		send(text, paris.ToolCallID+": "+paris.Content+".\n")
		send(text, oslo.ToolCallID+": "+oslo.Content+".")
		send(end, "stop", 9)
	}
	send("[DONE]")
}
