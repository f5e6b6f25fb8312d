// Package mistral is for one vendor, so only that vendor's quirks count by default.
package mistral

import (
	"net/http"

	"example.com/witness/wire"
)

func Stream(run func(wire.Call)) error {
	response, err := http.Get("https://api.mistral.ai/v1/chat/completions")
	if err != nil {
		return err
	}
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](response.Body) {
		for _, choice := range chunk.Choices {
			if choice.FinishReason != "" { // want lostcall finish-beside
				for _, call := range slots.Calls() { // want strict replay finish-again
					run(call)
				}
				continue
			}
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	return nil
}
