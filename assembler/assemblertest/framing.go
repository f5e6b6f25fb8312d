package assemblertest

import (
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// This file finds what package wire would forgive in a gateway's output, and
// other clients would not.

func checkFormat(target *dialect.Format, events []*dialect.Node) string {
	for _, event := range events {
		if f := dialect.Detect(event); f != nil && f != target {
			return "the output is in " + f.Title + " format, not " + target.Title
		}
	}
	return ""
}

// withoutServerInput leaves out the input of the tools that Anthropic runs,
// which is streamed into blocks that are no calls.
func withoutServerInput(events []*dialect.Node) (kept []*dialect.Node) {
	server := map[string]bool{}
	for _, event := range events {
		index := event.Get("index").String()
		if block := event.Get("content_block"); block != nil {
			server[index] = strings.HasSuffix(block.Get("type").String(), "_tool_use")
		}
		if !server[index] || event.Get("delta.partial_json") == nil {
			kept = append(kept, event)
		}
	}
	return kept
}

// checkFraming returns what is wrong with the lines of the output, or "".
func checkFraming(target *dialect.Format, output string) string {
	if target == &dialect.Bedrock {
		return "" // binary frames have their checksums
	}
	output = strings.ReplaceAll(output, "\r\n", "\n")
	if target.Lines {
		for line := range strings.Lines(strings.TrimSpace(output)) {
			if dialect.Parse(line) == nil {
				return "a line is not JSON"
			}
		}
		return ""
	}

	const noBlankLine = "an event has no blank line after it"
	var last string
	for rest := output; rest != ""; {
		block, after, ended := strings.Cut(rest, "\n\n")
		name, data := readFields(block)
		event := dialect.Parse(data)
		switch rest = after; {
		case data == "":
			continue
		case !ended, event == nil && data != dialect.Chat.End:
			return noBlankLine
		case target == &dialect.Anthropic && name != event.Get("type").String(): // its SDKs go by the name
			return `an event has no "event:" line with its type`
		}
		last = data
	}
	switch {
	case last == "":
		return "the output has no server-sent events"
	case target.End != "" && last != target.End:
		return "the stream does not end with " + target.End
	case target == &dialect.Anthropic && dialect.EventType(last) != "message_stop":
		return "the stream does not end with message_stop"
	}
	return ""
}

func readFields(block string) (name, data string) {
	for line := range strings.Lines(block) {
		switch field, value, _ := strings.Cut(line, ":"); field {
		case "event":
			name = strings.TrimSpace(value)
		case "data":
			data += value
		}
	}
	return name, strings.TrimSpace(data)
}

// objectPaths lead to the arguments that a format has as an object.
var objectPaths = [][2]string{
	{"content_block", "input"},
	{"message.tool_calls.*.function", "arguments"},
	{"candidates.*.content.parts.*.functionCall", "args"},
}

func checkObjects(events []*dialect.Node) []dialect.Breach {
	for _, event := range events {
		for _, path := range objectPaths {
			for _, call := range event.All(path[0]) {
				arguments := call.Get(path[1])
				if arguments == nil || arguments.Is(dialect.Object) {
					continue
				}
				rule := dialect.Protocol
				if arguments.String() == "" {
					rule = dialect.EmptyArgs
				}
				return []dialect.Breach{{Rule: rule, What: path[1] + " goes out as " + arguments.JSON() + ", not as an object"}}
			}
		}
	}
	return nil
}

// repairRules name the rule for each quirk that is more than a breach of protocol.
var repairRules = map[string]string{
	"index-missing":         dialect.WrongIndex,
	"index-reused":          dialect.WrongIndex,
	"index-changed":         dialect.WrongIndex,
	"id-changed":            dialect.LostID,
	"id-null":               dialect.LostID,
	"name-repeated":         dialect.Replay,
	"arguments-placeholder": dialect.Replay,
	"arguments-cumulative":  dialect.Replay,
	"arguments-repeated":    dialect.Replay,
	"arguments-null":        dialect.EmptyArgs,
}

func checkRepairs(repairs []assembler.Repair) []dialect.Breach {
	for _, r := range repairs {
		if r.Quirk == "id-shared" {
			continue // the calls are compared for that, since the input may have it too
		}
		rule, ok := repairRules[r.Quirk]
		if !ok {
			rule = dialect.Protocol
		}
		return []dialect.Breach{{Rule: rule, What: "a client needs the repair " + r.Quirk}}
	}
	return nil
}
