package assemblertest_test

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/assemblertest"
)

type chunk struct {
	Choices []struct {
		Delta struct {
			Content   string
			ToolCalls []fragment `json:"tool_calls"`
		}
		FinishReason string `json:"finish_reason"`
	}
}

type fragment struct {
	Index    *int
	ID       string
	Function struct{ Name, Arguments string }
	Extra    struct {
		Google struct {
			Signature string `json:"thought_signature"`
		}
	} `json:"extra_content"`
}

// A flaw is the one mistake of an accumulator for chat completions. With none it is right.
type flaw string

func (f flaw) read(body io.Reader) ([]assembler.Call, error) {
	slots := map[int]*assembler.Call{}
	lines := bufio.NewScanner(body)
	if f != "the scanner's limit" {
		lines.Buffer(nil, 1<<20)
	}
	for lines.Scan() {
		data, ok := f.data(lines.Text())
		if !ok || data == "[DONE]" {
			continue
		}
		var c chunk
		if err := json.Unmarshal([]byte(data), &c); err != nil {
			return nil, err
		}
		if f == "Choices[0]" {
			_ = c.Choices[0]
		}
		for _, choice := range c.Choices {
			hidden := f == "text hides a call" && choice.Delta.Content != "" ||
				f == "a finish reason hides a piece" && choice.FinishReason != ""
			for position, piece := range choice.Delta.ToolCalls {
				if !hidden && (f != "only the first entry" || position == 0) {
					f.add(slots, position, piece)
				}
			}
		}
	}
	return f.flush(slots), lines.Err()
}

func (f flaw) data(line string) (string, bool) {
	if f == "a space is needed" {
		return strings.CutPrefix(line, "data: ")
	}
	data, ok := strings.CutPrefix(line, "data:")
	return strings.TrimSpace(data), ok || f == "a comment is decoded" && line != ""
}

func (f flaw) add(slots map[int]*assembler.Call, key int, piece fragment) {
	if f != "keyed on position" && (piece.Index != nil || f == "no test for nil") {
		key = *piece.Index
	}
	if f == "each piece is a call" {
		key = len(slots)
	}
	if slots[key] == nil {
		slots[key] = new(assembler.Call)
		if f == "seeds and appends" {
			slots[key].Arguments = piece.Function.Arguments
		}
	}
	call := slots[key]
	if call.ID == "" || f == "overwrites the id" {
		call.ID = piece.ID
	}
	if call.Name == "" {
		call.Name = piece.Function.Name
	}
	if f != "drops the signature" {
		call.Signature += piece.Extra.Google.Signature
	}
	switch f {
	case "overwrites the arguments":
		call.Arguments = piece.Function.Arguments
	case "trims the pieces":
		call.Arguments += strings.TrimSpace(piece.Function.Arguments)
	default:
		call.Arguments += piece.Function.Arguments
	}
}

func (f flaw) flush(slots map[int]*assembler.Call) (calls []assembler.Call) {
	keys := slices.Sorted(maps.Keys(slots))
	if f == "flushes out of order" {
		slices.Reverse(keys)
	}
	for _, key := range keys {
		call := *slots[key]
		switch {
		case f == "counts to len" && (key < 0 || key >= len(slots)), f == "skips empty arguments" && call.Arguments == "":
			continue
		case f == "the name is the id":
			call.ID = call.Name
		}
		calls = append(calls, call)
	}
	return calls
}

var seeRule = regexp.MustCompile(`(?m)^(\S+): .*\n(?:\t.*\n)*?\tsee:  toolcallvet help (\w+)`)

// rulesIn returns the rule that each failure names, by its stream.
func rulesIn(err error) map[string]string {
	rules := map[string]string{}
	if err != nil {
		for _, match := range seeRule.FindAllStringSubmatch(err.Error(), -1) {
			rules[match[1]] = match[2]
		}
	}
	return rules
}

func checkRules(t *testing.T, name string, err error, want ...string) {
	t.Helper()
	rules := rulesIn(err)
	if got := slices.Compact(slices.Sorted(maps.Values(rules))); !slices.Equal(got, want) || want == nil && err != nil {
		t.Errorf("%s: got the rules %v, want only %q, in\n%.3000v", name, rules, want, err)
	}
}

func TestDefaultsNameEachFlaw(t *testing.T) {
	for f, want := range map[flaw][]string{
		"": nil,

		"Choices[0]":                    {"lostcall"},
		"text hides a call":             {"lostcall"},
		"the scanner's limit":           {"lostcall"},
		"a space is needed":             {"lostcall"},
		"a comment is decoded":          {"lostcall"},
		"trims the pieces":              {"lostcall"},
		"a finish reason hides a piece": {"lostcall"},

		"keyed on position":        {"wrongindex"},
		"overwrites the id":        {"lostid"},
		"seeds and appends":        {"replay"},
		"flushes out of order":     {"flushorder"},
		"only the first entry":     {"firstonly"},
		"overwrites the arguments": {"fragment"},
		"each piece is a call":     {"fragment"},
		"skips empty arguments":    {"emptyargs"},
		"the name is the id":       {"lostid", "sameid"},
	} {
		checkRules(t, string(f), assemblertest.TestReader(f.read, assemblertest.Options{}), want...)
	}
}

func TestQuirksNameEachFlaw(t *testing.T) {
	// Even with no flaw, so plain an accumulator fails some quirks.
	opts := assemblertest.Options{Quirks: true}
	opts.Skip = slices.Collect(maps.Keys(rulesIn(assemblertest.TestReader(flaw("").read, opts))))
	for f, want := range map[flaw][]string{
		"":                    nil,
		"counts to len":       {"sparseflush"},
		"no test for nil":     {"unsafeindex"},
		"drops the signature": {"lostsignature"},
	} {
		checkRules(t, string(f), assemblertest.TestReader(f.read, opts), want...)
	}
}
