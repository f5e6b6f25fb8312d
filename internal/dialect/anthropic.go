package dialect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Anthropic is the Messages API.
var Anthropic = Format{
	Name:   "anthropic",
	Title:  "Anthropic",
	Named:  true,
	Ending: &anthropicEnding,
	Maker:  "anthropic",
	Signs:  []string{"partialjson inputjsondelta"},
	Stream: Input{
		Words:     []string{"partialjson inputjsondelta accumulate"},
		Witnesses: anthropicBlocks.witnesses(),
		NoCalls:   anthropicBlocks.noCalls(),
	},
	Reply: Input{
		Words:     []string{"tooluse tooluseblock", "input"},
		Parts:     []string{"content"},
		Witnesses: wholeWitnesses(false, anthropicReply),
		NoCalls:   []string{`{"type":"message","role":"assistant","content":[{"type":"text","text":"Hello."}],"stop_reason":"end_turn"}`},
	},
	History: Input{
		Words:     []string{"tooluse", "toolresult", "role"},
		Parts:     []string{"messages"},
		Witnesses: wholeWitnesses(false, anthropicHistory),
	},
	sends: func(event *Node) bool {
		kind := event.Get("type").String()
		return strings.HasPrefix(kind, "content_block_") || kind == "message_delta" || kind == "message_stop"
	},
	check: checkAnthropic,
}

var anthropicEnding = Ending{
	Calls: "content[]", Member: "stop_reason", Plain: "end_turn", WithCalls: ToolUseType, kind: WrongStopReason,
}

var anthropicBlocks = blockFormat{
	servers: "Anthropic",
	text: func(index int) []string {
		return anthropicBlock(index, `{"type":"text","text":""}`, `{"type":"text_delta","text":"Hello."}`)
	},
	call: func(index int, c Call, pieces ...string) []string {
		var deltas []string
		for _, text := range pieces {
			deltas = append(deltas, `{"type":"input_json_delta","partial_json":`+quote(text)+`}`)
		}
		return anthropicBlock(index, toolUse(c.withoutArguments()), deltas...)
	},
	stream: func(reason string, blocks ...[]string) []string {
		start := `{"type":"message_start","message":{"id":"msg_1","type":"message","role":"assistant","model":"m",` +
			`"content":[],"usage":{"input_tokens":3,"output_tokens":1}}}`
		return around([]string{start}, blocks,
			`{"type":"message_delta","delta":{"stop_reason":"`+reason+`"},"usage":{"output_tokens":4}}`, `{"type":"message_stop"}`)
	},
}

func anthropicBlock(index int, block string, deltas ...string) []string {
	events := []string{fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":%s}`, index, block)}
	for _, delta := range deltas {
		events = append(events, fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":%s}`, index, delta))
	}
	return append(events, fmt.Sprintf(`{"type":"content_block_stop","index":%d}`, index))
}

func toolUse(c Call) string {
	return fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, c.ID, c.Name, c.Arguments)
}

func anthropicContent(text string, calls []Call) string {
	return list(withText(text, `{"type":"text","text":`+quote(text)+`}`, each(calls, toolUse))...)
}

func anthropicReply(text string, calls []Call) string {
	return `{"type":"message","id":"msg_1","role":"assistant","model":"m","content":` + anthropicContent(text, calls) +
		`,"stop_reason":"tool_use","usage":{"input_tokens":3,"output_tokens":4}}`
}

func anthropicHistory(text string, calls []Call) string {
	results := each(calls, func(c Call) string {
		return fmt.Sprintf(`{"type":"tool_result","tool_use_id":%q,"content":%q}`, c.ID, c.Result)
	})
	return `{"model":"m","max_tokens":99,"messages":[{"role":"user","content":[{"type":"text","text":"Hello."}]},` +
		`{"role":"assistant","content":` + anthropicContent(text, calls) + `},{"role":"user","content":` + list(results...) + `}]}`
}

// A block is what a client knows of one content block.
type block struct {
	index                         string
	start                         int
	isCall, isText, open, hasText bool
	input                         *Node
}

func checkAnthropic(events []*Node) (breaches []Breach) {
	var blocks []*block
	ended, reason := false, Breach{Kind: WrongStopReason, Rule: Protocol, What: anthropicEnding.Breach().What}
	for at, event := range firstReply(events, "message_stop") {
		index, current := event.Get("index").String(), new(block)
		if i := slices.IndexFunc(blocks, func(b *block) bool { return b.index == cmp.Or(index, "0") }); i >= 0 {
			current = blocks[i]
		}
		switch event.Get("type").String() {
		case "content_block_start":
			kind := event.Get("content_block.type").String()
			isCall, isText := kind == "tool_use", kind == "text" || kind == "thinking"
			if isCall && index == "" {
				index = "0" // omitempty left it out
				breaches = append(breaches, Breach{Rule: WrongIndex, What: "a call's block goes out with no index", Event: at})
			}
			if current.index != "" && (isCall || current.isCall) {
				what := "block index " + index + " is used twice"
				return []Breach{{Kind: IndexReused, Rule: Protocol, What: what, Event: at}}
			}
			blocks = append(blocks, &block{index, at, isCall, isText, true, false, event.Get("content_block.input")})
		case "content_block_delta":
			if event.Get("delta.partial_json").String() == "" {
				continue
			}
			if current.hasText = true; current.isText {
				return []Breach{{Rule: Protocol, What: "arguments go to block " + index + ", which is no call", Event: at}}
			}
		case "content_block_stop":
			current.open = false
		case "message_delta":
			if text := event.Get("delta.stop_reason").String(); text != "" && reason.Value != "tool_use" {
				reason.Event, reason.Value = at, text
			}
		case "message_stop":
			ended = true
		}
	}
	blocks = slices.DeleteFunc(blocks, func(b *block) bool { return !b.isCall })
	for _, b := range blocks {
		switch {
		case b.open && ended:
			breaches = append(breaches, Breach{Rule: Protocol, What: "block " + b.index + " is never stopped", Event: b.start})
		case !b.hasText && hasMembers(b.input):
			what := "the input is only in the start event, where clients do not read it"
			breaches = append(breaches, Breach{Kind: InputAtStart, Rule: Protocol, What: what, Event: b.start})
		}
	}
	if len(blocks) > 0 && reason.Value == anthropicEnding.Plain {
		breaches = append(breaches, reason)
	}
	return breaches
}

// hasMembers reports whether input is an object that is not empty, or the JSON of one.
func hasMembers(input *Node) bool {
	if input.Is(String) {
		input = Parse(input.Text)
	}
	return input.Is(Object) && len(input.Keys) > 0
}
