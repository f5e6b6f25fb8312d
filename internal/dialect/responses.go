package dialect

import (
	"fmt"
	"slices"
	"strings"
)

// Responses is OpenAI's Responses API.
var Responses = Format{
	Name:  "responses",
	Title: "Responses",
	Maker: "openai",
	Signs: []string{"functioncallarguments outputitem.done outputitemdone"},
	Named: true,
	Stream: Input{
		Words: []string{
			"responseoutputitemadded responseoutputitemdone responsecompleted responsefunctioncallargumentsdelta " +
				"responseoutputitemaddedevent responseoutputitemdoneevent responsecompletedevent",
			"callid",
		},
		// Code that never reads the call's id is the likeliest to be wrong.
		Decisive: "responsefunctioncallargumentsdelta",
		// The Realtime API puts the call's id on more of its events.
		OwnEnd: "responsecompleted", ForeignEnd: "responsedone",
		Witnesses: sentBy("OpenAI", responsesWitnesses),
		NoCalls:   responsesStream([]string{messageItem}, messageEvents),
	},
	Reply: Input{
		Words:     []string{"functioncall", "callid", "output"},
		Witnesses: wholeWitnesses(false, responsesReply),
		NoCalls:   []string{response([]string{messageItem})},
	},
	History: Input{
		Words:     []string{"functioncalloutput", "callid"},
		Parts:     []string{"input"},
		Witnesses: wholeWitnesses(false, responsesHistory),
	},
	sends: func(event *Node) bool { return strings.HasPrefix(event.Get("type").String(), "response.") },
	check: checkResponses,
}

var responsesWitnesses = []*Witness{{
	Name: "one-call", About: "one call", Shows: []string{LostCall, LostID, Replay, Fragment, WrongIndex},
	Events: responsesStream(each(one, doneItem), itemEvents(0, first, first.Arguments)), Calls: one,
}, {
	Name: "pieces", About: "arguments in two pieces", Base: "one-call", Shows: []string{LostCall, Fragment, Replay},
	Events: responsesCalls(first), Calls: one,
}, {
	Name: "two-calls", About: "two calls", Base: "pieces",
	Shows:  []string{LostCall, WrongIndex, Replay, LostID, FirstOnly},
	Events: responsesCalls(both...), Calls: both,
}, {
	Name: "same-tool", About: "two calls of one tool", Base: "two-calls", Shows: []string{WrongIndex, SameID, LostID},
	Events: responsesCalls(first, second.named(first.Name)), Calls: []Call{first, second.named(first.Name)},
}, {
	Name: "text-first", About: "text before two calls", Base: "two-calls",
	Shows: []string{LostCall, SparseFlush, WrongIndex},
	Events: responsesStream(append([]string{messageItem}, each(both, doneItem)...),
		messageEvents, splitItem(1, first), splitItem(2, second)), Calls: both,
}, {
	Name: "custom-call", About: "one call of a custom tool", Shows: []string{LostCall, LostID, Replay},
	Events: responsesStream([]string{doneItem(first.freeform())}, itemEvents(0, first.freeform(), first.freeform().Arguments)),
	Calls:  []Call{first.freeform()},
}, {
	Name: "custom-pieces", About: "a custom tool's input in two pieces", Base: "custom-call",
	Shows:  []string{LostCall, Fragment},
	Events: responsesCalls(first.freeform()), Calls: []Call{first.freeform()},
}, {
	Name: "two-custom-calls", About: "two calls of custom tools", Base: "custom-pieces",
	Shows:  []string{LostCall, WrongIndex},
	Events: responsesCalls(first.freeform(), second.freeform()), Calls: []Call{first.freeform(), second.freeform()},
}, {
	Name: "empty-output", About: "a final event that does not repeat the items", Base: "pieces",
	Servers: "ChatGPT's Codex endpoint",
	Shows:   []string{LostCall}, Strict: true,
	Events: responsesStream(nil, splitItem(0, first)), Calls: one,
}, {
	Name: "interleaved", About: "the pieces of two calls interleaved", Base: "two-calls", Servers: "some gateways",
	Shows: []string{WrongIndex}, Strict: true, Calls: both,
	Events: responsesStream(each(both, doneItem), alternate(splitItem(0, first), splitItem(1, second))),
}}

const messageItem = `{"type":"message","id":"msg_1","role":"assistant","status":"completed",` +
	`"content":[{"type":"output_text","text":"Hello."}]}`

const textPart = `"item_id":"msg_1","content_index":0,`

var messageEvents = []string{
	itemEvent("output_item.added", 0, `"item":{"type":"message","id":"msg_1","role":"assistant","content":[]}`),
	itemEvent("content_part.added", 0, textPart+`"part":{"type":"output_text","text":""}`),
	itemEvent("output_text.delta", 0, textPart+`"delta":"Hello."`),
	itemEvent("output_text.done", 0, textPart+`"text":"Hello."`),
	itemEvent("content_part.done", 0, textPart+`"part":{"type":"output_text","text":"Hello."}`),
	itemEvent("output_item.done", 0, `"item":`+messageItem),
}

func itemEvent(kind string, index int, members string) string {
	return fmt.Sprintf(`{"type":"response.%s","output_index":%d,%s}`, kind, index, members)
}

// itemID shares no word with the call's id, so that taking one for the other shows.
func itemID(c Call) string { return "fc_" + c.ID[len(c.ID)-1:] }

// itemNames returns the type of a call's item, the member that holds its text, and the stem of its events.
func itemNames(c Call) (kind, member, events string) {
	if c.Freeform {
		return "custom_tool_call", "input", "custom_tool_call_input"
	}
	return "function_call", "arguments", "function_call_arguments"
}

func item(c Call, text, status string) string {
	kind, member, _ := itemNames(c)
	return fmt.Sprintf(`{"type":%q,"id":%q,"call_id":%q,"name":%q,%q:%s,"status":%q}`,
		kind, itemID(c), c.ID, c.Name, member, quote(text), status)
}

func doneItem(c Call) string { return item(c, c.Arguments, "completed") }

func itemEvents(index int, c Call, pieces ...string) []string {
	_, member, stem := itemNames(c)
	id := `"item_id":` + quote(itemID(c))
	events := []string{itemEvent("output_item.added", index, `"item":`+item(c, "", "in_progress"))}
	for _, text := range pieces {
		events = append(events, itemEvent(stem+".delta", index, id+`,"delta":`+quote(text)))
	}
	return append(events,
		itemEvent(stem+".done", index, fmt.Sprintf(`%s,"name":%q,%q:%s`, id, c.Name, member, quote(c.Arguments))),
		itemEvent("output_item.done", index, `"item":`+doneItem(c)))
}

func splitItem(index int, c Call) []string { return itemEvents(index, c, c.head(), c.tail()) }

func alternate(a, b []string) (events []string) {
	for i := range a {
		events = append(events, a[i], b[i])
	}
	return events
}

func response(output []string) string {
	return `{"id":"resp_1","object":"response","model":"m","status":"completed","output":` + list(output...) +
		`,"usage":{"input_tokens":3,"output_tokens":4,"total_tokens":7}}`
}

func responsesStream(output []string, items ...[]string) []string {
	created := `{"type":"response.created","response":{"id":"resp_1","model":"m","status":"in_progress","output":[]}}`
	return around([]string{created}, items, `{"type":"response.completed","response":`+response(output)+`}`)
}

func responsesCalls(calls ...Call) []string {
	var items [][]string
	for i, c := range calls {
		items = append(items, splitItem(i, c))
	}
	return responsesStream(each(calls, doneItem), items...)
}

func responsesReply(text string, calls []Call) string {
	return response(withText(text, messageItem, each(calls, doneItem)))
}

func responsesHistory(text string, calls []Call) string {
	items := withText(text, messageItem, each(calls, doneItem))
	results := each(calls, func(c Call) string {
		return fmt.Sprintf(`{"type":"function_call_output","call_id":%q,"output":%q}`, c.ID, c.Result)
	})
	question := []string{`{"type":"message","role":"user","content":[{"type":"input_text","text":"Hello."}]}`}
	return `{"model":"m","input":` + list(slices.Concat(question, items, results)...) + `}`
}

func checkResponses(events []*Node) []Breach {
	added := map[string]bool{}
	for at, event := range firstReply(events, "response.completed") {
		if event.Get("type").String() != "response.output_item.added" || event.Get("item.type").String() != "function_call" {
			continue
		}
		index := event.Get("output_index").String()
		if added[index] && index != "" {
			return []Breach{{Rule: WrongIndex, What: "two calls go out at output_index " + index, Event: at}}
		}
		if added[index] = true; event.Get("item.call_id").String() == "" && event.Get("item.id").String() != "" {
			return []Breach{{Rule: LostID, What: "a call goes out with no call_id", Event: at}}
		}
	}
	return nil
}
