package streamgen

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// Quirks are the ways in which a chat completions stream is to deviate.
// The zero value gives a legal stream.
type Quirks struct {
	Index     string // sparse, negative, huge, zero or missing
	ID        string // repeated, empty, null, changing, late, shared or none
	Name      string // repeated, empty or pieces
	Arguments string // cumulative, repeated, object, bytes or surrogates
	Finish    string // stop, missing or early

	Placeholder bool
}

// sharesIndex reports whether only a header shows where a call starts.
func (q Quirks) sharesIndex() bool { return q.Index == "zero" || q.Index == "missing" }

// compatible rules out mixes that two different sets of calls would both produce.
func (q Quirks) compatible() bool {
	switch {
	case q.ID == "changing" && q.Name != "" && q.Name != "empty":
		return false // a new id with a name is a header
	case (q.ID == "late" || q.ID == "none") && q.Name == "repeated" && (q.Placeholder || q.Arguments == "repeated" || q.Arguments == "cumulative"):
		return false // so is a name after complete arguments, where no id says otherwise
	case q.sharesIndex() && (q.ID == "shared" || q.ID == "late" || q.Name == "pieces"):
		return false // the next header looks like a repeat
	}
	return true
}

// Quirks returns a random mix that has one right answer.
func (g Generator) Quirks() Quirks {
	for {
		q := Quirks{
			Index:       pick(g, "", "sparse", "negative", "huge", "zero", "missing"),
			ID:          pick(g, "", "repeated", "empty", "null", "changing", "late", "shared", "none"),
			Name:        pick(g, "", "repeated", "empty", "pieces"),
			Arguments:   pick(g, "", "cumulative", "repeated", "object", "bytes", "surrogates"),
			Finish:      pick(g, "", "stop", "missing", "early"),
			Placeholder: g.Chance(4),
		}
		if q.compatible() {
			return q
		}
	}
}

// Chunk returns a chat completions event with the given tool_calls entries.
func Chunk(entries ...string) string {
	return chunk(`{"tool_calls":[`+strings.Join(entries, ",")+`]}`, "null")
}

// FinishChunk returns a chat completions event with a finish reason.
func FinishChunk(reason string) string { return chunk("{}", Quote(reason)) }

func chunk(delta, reason string) string {
	return `{"id":"chatcmpl-1","object":"chat.completion.chunk","created":1,"model":"m",` +
		`"choices":[{"index":0,"delta":` + delta + `,"finish_reason":` + reason + `}]}`
}

// Chat streams calls with quirks, and changes their ids to those that it sends.
func (g Generator) Chat(calls []assembler.Call, q Quirks) string {
	lists := make([][]string, len(calls))
	for i := range calls {
		switch q.ID {
		case "shared":
			calls[i].ID = "call_0"
		case "none":
			calls[i].ID = ""
		}
		lists[i] = g.entries(i, calls[i], q)
	}

	events := []string{chunk(`{"role":"assistant"}`, "null")}
	events = append(events, g.prose(chunk(`{"reasoning_content":PIECE}`, "null"), chunk(`{"content":PIECE}`, "null"))...)
	entries := g.merge(lists, !q.sharesIndex() && g.Chance(2))
	for batch := range slices.Chunk(entries, pick(g, 1, 1, 3)) {
		events = append(events, Chunk(batch...))
		if q.Finish == "early" {
			events = append(events, FinishChunk("tool_calls"))
		}
	}
	switch q.Finish {
	case "":
		events = append(events, FinishChunk("tool_calls"))
	case "stop":
		events = append(events, FinishChunk("stop"))
	}
	return SSE(append(events, "[DONE]")...)
}

// entries returns the tool_calls entries of the call at a position.
func (g Generator) entries(position int, call assembler.Call, q Quirks) (entries []string) {
	index := map[string]string{
		"":         fmt.Sprintf(`"index":%d,`, position),
		"sparse":   fmt.Sprintf(`"index":%d,`, 2*position+1),
		"negative": fmt.Sprintf(`"index":%d,`, position-1),
		"huge":     fmt.Sprintf(`"index":%d,`, 1<<40-int64(position)),
		"zero":     `"index":0,`,
	}[q.Index]
	names := []string{call.Name}
	values := g.argumentValues(call.Arguments, q)
	if q.Name == "pieces" {
		names = []string{call.Name[:2], call.Name[2:]}
	}
	if len(names) > 1 || q.ID == "late" || g.Chance(2) {
		values = slices.Insert(values, 0, `""`)
	}

	for i, value := range values {
		var id, name string
		switch {
		case q.ID == "none", q.ID == "empty" && i > 0:
			id = `"id":"",`
		case q.ID == "late" && i == 1, q.ID != "late" && i == 0, q.ID == "repeated":
			id = `"id":` + Quote(call.ID) + `,"type":"function",`
		case q.ID == "null":
			id = `"id":"null",`
		case q.ID == "changing":
			id = fmt.Sprintf(`"id":"other_%x",`, g.Uint64())
		}
		switch {
		case i < len(names):
			name = `"name":` + Quote(names[i]) + ","
		case q.Name == "repeated":
			name = `"name":` + Quote(call.Name) + ","
		case q.Name == "empty":
			name = `"name":"",`
		}
		entries = append(entries, "{"+index+id+`"function":{`+name+`"arguments":`+value+"}}")
	}
	return entries
}

// argumentValues returns the JSON of each entry's arguments.
func (g Generator) argumentValues(text string, q Quirks) (values []string) {
	if q.Placeholder {
		values = append(values, `"{}"`)
	}
	pieces := g.cut(text)
	switch q.Arguments {
	case "object":
		return append(values, text)
	case "surrogates":
		var units []string
		for _, unit := range utf16.Encode([]rune(text)) {
			units = append(units, fmt.Sprintf(`\u%04x`, unit))
		}
		for _, piece := range g.group(units) {
			values = append(values, `"`+piece+`"`)
		}
		return values
	case "bytes":
		units := make([]string, len(text))
		for i := range units {
			units[i] = text[i : i+1]
		}
		pieces = g.group(units)
	case "cumulative":
		for i := 1; i < len(pieces); i++ {
			pieces[i] = pieces[i-1] + pieces[i]
		}
	case "repeated":
		pieces = append(pieces, text)
	}
	for _, piece := range pieces {
		values = append(values, Quote(piece))
	}
	return values
}
