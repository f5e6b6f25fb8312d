// Package standin sends Gemini the text that it accepts in place of a signature, so none is missed.
package standin

import "example.com/witness/wire"

func Parts(call, result any) []map[string]any {
	return []map[string]any{
		{"functionCall": call, "thoughtSignature": "skip_thought_signature_validator"},
		{"functionResponse": result},
	}
}

func Calls(reply wire.Generated) (calls []wire.Call) {
	for _, part := range reply.Candidates[0].Content.Parts {
		if fc := part.FunctionCall; fc != nil {
			calls = append(calls, wire.Call{Name: fc.Name, Arguments: string(fc.Args)}) // want strict lostsignature signature
		}
	}
	return calls
}
