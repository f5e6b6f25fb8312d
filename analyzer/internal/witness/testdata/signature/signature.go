// Package signature sends results back to Gemini, so it needs the signatures.
package signature

import (
	"fmt"
	"io"

	"example.com/witness/wire"
)

type Result struct {
	FunctionResponse any `json:"functionResponse"`
}

func Answer(result any) Result { return Result{FunctionResponse: result} }

type Call struct{ Name, Arguments, Signature string }

func Drops(body io.Reader) (calls []Call) {
	for chunk := range wire.Events[wire.Generated](body) {
		for _, part := range chunk.Candidates[0].Content.Parts {
			if fc := part.FunctionCall; fc != nil {
				calls = append(calls, Call{Name: fc.Name, Arguments: string(fc.Args)}) // want lostsignature signature
			}
		}
	}
	return calls
}

func Keeps(body io.Reader) (calls []Call) {
	for chunk := range wire.Events[wire.Generated](body) {
		for _, part := range chunk.Candidates[0].Content.Parts {
			if fc := part.FunctionCall; fc != nil {
				calls = append(calls, Call{fc.Name, string(fc.Args), part.Signature})
			}
		}
	}
	return calls
}

var cache = map[string]string{}

func Caches(body io.Reader) (calls []Call) {
	for chunk := range wire.Events[wire.Generated](body) {
		for _, part := range chunk.Candidates[0].Content.Parts {
			if fc := part.FunctionCall; fc != nil {
				cache[fc.Name] = part.Signature
				calls = append(calls, Call{Name: fc.Name, Arguments: string(fc.Args)})
			}
		}
	}
	return calls
}

func DropsInAReply(reply wire.Generated) (calls []Call) {
	for _, part := range reply.Candidates[0].Content.Parts {
		if fc := part.FunctionCall; fc != nil {
			calls = append(calls, Call{Name: fc.Name, Arguments: string(fc.Args)}) // want lostsignature signature
		}
	}
	return calls
}

// Encodes keeps the signature in the id, where it can no longer be seen as it came.
func Encodes(body io.Reader) (calls []wire.Call) {
	for chunk := range wire.Events[wire.Generated](body) {
		for _, part := range chunk.Candidates[0].Content.Parts {
			if fc := part.FunctionCall; fc != nil {
				id := fmt.Sprintf("call_%d_%x", len(calls), part.Signature)
				calls = append(calls, wire.Call{ID: id, Name: fc.Name, Arguments: string(fc.Args)})
			}
		}
	}
	return calls
}
