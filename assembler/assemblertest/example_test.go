package assemblertest_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/toolcallvet/toolcallvet/assembler/assemblertest"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

type object = map[string]any

// toChat is a gateway from any format to chat completions.
func toChat(dst io.Writer, src io.Reader) error {
	send := func(choice object) error {
		event, err := json.Marshal(object{"choices": []object{choice}})
		if err == nil {
			_, err = fmt.Fprintf(dst, "data: %s\n\n", event)
		}
		return err
	}
	reply, err := wire.ReadReply(src, wire.Options{OnEvent: func(e wire.Event) error {
		call := object{"index": e.Index}
		switch e.Type {
		case wire.TextPiece:
			return send(object{"delta": object{"content": e.Text}})
		case wire.ReasoningPiece:
			return send(object{"delta": object{"reasoning_content": e.Text}})
		case wire.CallWithdrawn:
			return errors.New("the provider took a call back")
		case wire.CallBegun:
			call["id"], call["type"] = cmp.Or(e.Call.ID, fmt.Sprint("call_", e.Index)), "function"
			call["function"] = object{"name": e.Call.Name}
			if e.Call.Signature != "" {
				call["extra_content"] = object{"google": object{"thought_signature": e.Call.Signature}}
			}
		case wire.ArgumentsPiece:
			call["function"] = object{"arguments": e.Text}
		}
		return send(object{"delta": object{"tool_calls": []object{call}}})
	}})
	if err != nil {
		return err
	}
	reason := wire.FinishStop
	if reply.Finish == wire.FinishCalls || reply.Finish == wire.FinishLength {
		reason = reply.Finish
	}
	if err := send(object{"delta": object{}, "finish_reason": reason}); err != nil {
		return err
	}
	_, err = io.WriteString(dst, "data: [DONE]\n\n")
	return err
}

func ExampleTestConverter() {
	opts := assemblertest.Options{Format: assemblertest.Anthropic, Broken: true}
	fmt.Println(assemblertest.TestConverter(toChat, assemblertest.Chat, opts))
	// Output: <nil>
}
