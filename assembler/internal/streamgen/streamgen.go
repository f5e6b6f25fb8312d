// Package streamgen makes random tool calls and streams them in each wire
// format, for property tests. It shares no code with the readers.
package streamgen

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// A Generator gives the same streams for the same seed.
type Generator struct {
	*rand.Rand
	Reasoning, Text string // are streamed before the calls
}

// New returns the generator for a seed.
func New(seed int) Generator { return Generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0))} }

// Chance returns true once in n times.
func (g Generator) Chance(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g Generator, from ...T) T { return from[g.IntN(len(from))] }

// Calls returns one to four calls with distinct ids, often to the same tool.
func (g Generator) Calls() []assembler.Call {
	calls := make([]assembler.Call, 1+g.IntN(4))
	for i := range calls {
		calls[i] = assembler.Call{
			ID:        fmt.Sprintf("call_%d_%x", i, g.Uint32()),
			Name:      pick(g, "get_weather", "search", "write_file"),
			Arguments: g.object(3),
		}
	}
	return calls
}

// object returns compact JSON with at least one member. Its few names make
// honest fragments that look like repeats.
func (g Generator) object(depth int) string {
	names := []string{"a", "city", "b c", "é.[0]"}[:1+g.IntN(4)]
	members := make([]string, len(names))
	for i, name := range names {
		members[i] = Quote(name) + ":" + g.value(depth-1)
	}
	return "{" + strings.Join(members, ",") + "}"
}

func (g Generator) value(depth int) string {
	switch kind := g.IntN(8); {
	case kind == 0 && depth > 0:
		return g.object(depth)
	case kind == 1 && depth > 0:
		return "[" + g.value(depth-1) + "," + g.value(depth-1) + "]"
	case kind <= 3:
		return pick(g, "0", "100", "-0.5", "1e21", "9007199254740993", "true", "false", "null")
	}
	return Quote(g.Words(g.IntN(5)))
}

// Words returns text of n awkward words.
func (g Generator) Words(n int) string {
	var text strings.Builder
	for range n {
		text.WriteString(pick(g, "Paris", " ", "ü", "한", "😀", `"`, `\`, "\n", "{}", "}", "<&>", `\u0041`, "data: ", "\uFFFD"))
	}
	return text.String()
}

// cut splits text between characters, into pieces of a random typical size.
func (g Generator) cut(text string) []string {
	return g.group(strings.Split(text, ""))
}

// prose streams the reasoning and the text through templates that hold PIECE.
func (g Generator) prose(reasoning, text string) (events []string) {
	for _, part := range [][2]string{{reasoning, g.Reasoning}, {text, g.Text}} {
		if template, whole := part[0], part[1]; whole != "" {
			for _, piece := range g.cut(whole) {
				events = append(events, strings.Replace(template, "PIECE", Quote(piece), 1))
			}
		}
	}
	return events
}

// group joins random runs of units.
func (g Generator) group(units []string) (pieces []string) {
	for longest := pick(g, 2, 8, 30, 1000); len(units) > 0; {
		n := min(1+g.IntN(longest), len(units))
		pieces, units = append(pieces, strings.Join(units[:n], "")), units[n:]
	}
	return pieces
}

// merge joins lists in turn or, with interleave, shuffles them together. Each
// keeps its order, and they start in the order given.
func (g Generator) merge(lists [][]string, interleave bool) (merged []string) {
	for started := 0; len(lists) > 0; {
		i := 0
		if interleave {
			i = g.IntN(min(started+1, len(lists)))
		}
		started = max(started, i+1)
		merged = append(merged, lists[i][0])
		if lists[i] = lists[i][1:]; len(lists[i]) == 0 {
			lists = append(lists[:i], lists[i+1:]...)
			started--
		}
	}
	return merged
}

var escaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", `\n`)

// Quote returns generated text as a JSON string. Unlike json.Marshal, it lets
// half a character through.
func Quote(text string) string { return `"` + escaper.Replace(text) + `"` }

// SSE frames events as server-sent events.
func SSE(events ...string) string {
	var body strings.Builder
	for _, event := range events {
		body.WriteString("data: " + event + "\n\n")
	}
	return body.String()
}

// NDJSON frames events as JSON lines.
func NDJSON(events ...string) string { return strings.Join(events, "\n") + "\n" }
