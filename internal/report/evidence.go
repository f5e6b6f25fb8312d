package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// Evidence shows a run: the chunks that went in, what came out, and what should have. Each line starts with margin.
func (t Terminal) Evidence(e *runs.Evidence, margin string) string {
	about := e.Witness.About
	if e.Witness.Servers != "" {
		about += " (" + e.Witness.Servers + ")"
	}
	indent := len(margin) + len("sent: ")
	text := t.Item(Bold, margin+"sent: ", indent, Words(about)...)
	if e.Witness.Comment {
		text += t.Item(Faint, margin+"    | ", indent, ": keep-alive")
	}
	text += t.chunks(e.Witness.Events, margin)
	if e.Witness.Next != nil {
		text += t.Item(Bold, margin+"then: ", indent, "the reply to the next request")
		text += t.chunks(e.Witness.Next, margin)
	}
	return text + t.Calls(Red, margin+" got: ", e.Got) + t.Calls(Green, margin+"want: ", e.Want)
}

// Calls shows lines of the form "id name arguments", the first after label.
func (t Terminal) Calls(style Style, label string, calls []string) (text string) {
	if len(calls) == 0 {
		calls = []string{"no calls"}
	}
	indent := len(label) + 2
	for _, call := range calls {
		words := Words(call)
		// Arguments are kept on one line. Any other text is a remark.
		if i := strings.IndexByte(call, '{'); i > 0 && !strings.HasPrefix(call, "but ") {
			words = append(Words(strings.TrimSuffix(call[:i], " ")), shorten(Escape(call[i:]), t.Width()-indent))
		}
		text += t.Item(style, label, indent, words...)
		label = strings.Repeat(" ", len(label))
	}
	return text
}

// chunks numbers the events that say something about calls, with a row for each call in one.
func (t Terminal) chunks(events []string, margin string) (text string) {
	number := 0
	for _, event := range events {
		rows := digest(dialect.Parse(event))
		onlyName := len(rows) == 1 && len(rows[0]) == 1 && !strings.Contains(rows[0][0], ":")
		if len(rows) == 0 || number == 0 && onlyName {
			continue // it only opens the reply
		}
		number++
		label := fmt.Sprintf("%s%3d | ", margin, number)
		for _, row := range rows {
			text += t.Item(Faint, label, len(label)+2, row...)
			label = margin + "    | "
		}
	}
	return text
}

// shownMembers are the members of an event that bear on calls, in the order in which they are shown.
var shownMembers = strings.Fields(`role type index output_index contentBlockIndex
	id call_id toolUseId tool_call_id tool_use_id name
	content text tool_plan arguments args input partial_json delta output result thoughtSignature thought_signature
	choices finish_reason finishReason stop_reason stopReason done_reason`)

// argumentMembers are shown whole if they are objects.
var argumentMembers = []string{"arguments", "args", "input"}

// envelopes hold a whole reply, so their id, index and role are not a call's.
var envelopes = []string{"", "choices", "candidates", "message", "response", "delta", "content"}

// A member is one field of a row.
type member struct {
	key   string
	value *dialect.Node
}

// digest returns the rows of an event: its name and its own members, then each item of its lists.
func digest(event *dialect.Node) (rows [][]string) {
	name := strings.TrimPrefix(event.Get("type").String(), "response.")
	if name == "" && event.Is(dialect.Object) && len(event.Keys) == 1 {
		name = event.Keys[0] // as Bedrock names its events
	}
	for i, members := range gather(event, "") {
		slices.SortStableFunc(members, func(a, b member) int {
			return slices.Index(shownMembers, a.key) - slices.Index(shownMembers, b.key)
		})
		var row []string
		if i == 0 && name != "" {
			row = []string{name}
		}
		for _, m := range members {
			row = append(row, m.key+":"+showValue(m.value))
		}
		if len(row) > 0 {
			rows = append(rows, slices.Compact(row))
		}
	}
	return rows
}

// gather returns the members of an object that is under a key, then those of each item of its lists.
func gather(object *dialect.Node, under string) [][]member {
	rows := [][]member{nil}
	if !object.Is(dialect.Object) {
		return rows
	}
	for i, value := range object.Items {
		switch key := object.Keys[i]; {
		case value.Kind == dialect.Object && !slices.Contains(argumentMembers, key):
			inner := gather(value, key)
			rows[0] = append(rows[0], inner[0]...)
			rows = append(rows, inner[1:]...)
		case value.Kind == dialect.List && len(value.Items) > 0:
			for _, item := range value.Items {
				rows = append(rows, gather(item, key)...)
			}
		case matters(object, under, key, value):
			rows[0] = append(rows[0], member{key, value})
		}
	}
	return rows
}

func matters(object *dialect.Node, under, key string, value *dialect.Node) bool {
	isEnvelope := slices.Contains(envelopes, under)
	switch key {
	case "type":
		return under != "" && under != "delta" && under != "message" && value.Text != "function"
	case "id":
		return !isEnvelope || object.Get("name") != nil
	case "index":
		return under == "" || !isEnvelope
	case "role":
		return !isEnvelope
	case "output":
		return object.Get("status").String() != "in_progress"
	case "content", "text":
		return value.Text != ""
	}
	return value.IsSet() && slices.Contains(shownMembers, key)
}

// maxValue is the most characters shown of one value.
const maxValue = 36

// showValue quotes a string unless it is one plain word, so that a space at the end of a piece can be seen.
func showValue(value *dialect.Node) string {
	if value.Kind != dialect.String {
		return shortened(value.JSON())
	}
	if value.Text == "" || strings.ContainsAny(value.Text, ` {}"`) {
		return "'" + shortened(value.Text) + "'"
	}
	return shortened(value.Text)
}

func shortened(text string) string { return Escape(shorten(text, maxValue)) }
