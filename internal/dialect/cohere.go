package dialect

import (
	"fmt"
	"strings"
)

// Cohere is version 2 of its chat API.
var Cohere = Format{
	Name:  "cohere",
	Title: "Cohere",
	Maker: "cohere",
	Signs: []string{"cohere", "tool-call-delta toolcalldelta"},
	Named: true,
	End:   "[DONE]",
	Stream: Input{
		Words:     []string{"toolcalldelta", "toolcalls", "message", "contentdelta messageend"},
		Everyday:  true,
		Witnesses: append(cohereBlocks.witnesses(), cohereLists()),
		NoCalls:   cohereAnswer,
	},
	sends: func(event *Node) bool {
		return event.Get("delta.message").Is(Object) && strings.Contains(event.Get("type").String(), "-")
	},
}

var cohereBlocks = blockFormat{
	servers:     "Cohere",
	countsCalls: true,
	text: func(int) []string {
		return []string{`{"type":"tool-plan-delta","delta":{"message":{"tool_plan":"Hello."}}}`}
	},
	call: func(index int, c Call, pieces ...string) []string {
		opening := fmt.Sprintf(`{"id":%q,"type":"function","function":{"name":%q,"arguments":""}}`, c.ID, c.Name)
		events := []string{cohereEvent("tool-call-start", index, `"tool_calls":`+opening)}
		for _, text := range pieces {
			if text != "" {
				piece := `"tool_calls":{"function":{"arguments":` + quote(text) + `}}`
				events = append(events, cohereEvent("tool-call-delta", index, piece))
			}
		}
		return append(events, fmt.Sprintf(`{"type":"tool-call-end","index":%d}`, index))
	},
	stream: func(_ string, blocks ...[]string) []string { return cohereStream("TOOL_CALL", blocks...) },
}

var cohereAnswer = cohereStream("COMPLETE", []string{
	cohereEvent("content-start", 0, `"content":{"type":"text","text":""}`),
	cohereEvent("content-delta", 0, `"content":{"text":"Hello."}`),
	`{"type":"content-end","index":0}`,
})

// cohereLists has the first event in full. In all the others, tool_calls and content are objects.
func cohereLists() *Witness {
	events := cohereStream("TOOL_CALL", cohereBlocks.call(0, first, first.Arguments))
	events[0] = strings.Replace(events[0], `"assistant"`, `"assistant","content":[],"tool_plan":"","tool_calls":[]`, 1)
	return &Witness{
		Name: "empty-lists", About: "empty lists for the content and calls of its first event", Base: "one-call",
		Servers: cohereBlocks.servers, Shows: []string{LostCall}, Events: events, Calls: one,
	}
}

func cohereStream(reason string, blocks ...[]string) []string {
	start := `{"type":"message-start","id":"msg_1","delta":{"message":{"role":"assistant"}}}`
	tokens := `{"input_tokens":3,"output_tokens":4}`
	return around([]string{start}, blocks, `{"type":"message-end","delta":{"finish_reason":"`+reason+
		`","usage":{"billed_units":`+tokens+`,"tokens":`+tokens+`}}}`)
}

func cohereEvent(kind string, index int, members string) string {
	return fmt.Sprintf(`{"type":%q,"index":%d,"delta":{"message":{%s}}}`, kind, index, members)
}
