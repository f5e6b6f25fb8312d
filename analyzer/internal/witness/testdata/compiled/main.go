// This program gives its input to each reader of a format, and prints the calls that come out.
// The readers are also interpreted on the same input.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"iter"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
)

type Call struct{ ID, Name, Arguments string }

var readers = map[string]map[string]func(io.Reader) []Call{
	"chat":      {"ChatByIndex": ChatByIndex, "ChatByPosition": ChatByPosition, "ChatOverwrites": ChatOverwrites},
	"responses": {"ResponsesWhenDone": ResponsesWhenDone, "ResponsesFromPieces": ResponsesFromPieces},
	"anthropic": {"AnthropicByIndex": AnthropicByIndex, "AnthropicKeepsTheLast": AnthropicKeepsTheLast},
	"bedrock":   {"BedrockByIndex": BedrockByIndex, "BedrockOverwrites": BedrockOverwrites},
	"cohere":    {"CohereByIndex": CohereByIndex, "CohereInOneSlot": CohereInOneSlot},
	"gemini":    {"GeminiAppends": GeminiAppends, "GeminiKeepsTheLast": GeminiKeepsTheLast},
	"ollama":    {"OllamaAppends": OllamaAppends, "OllamaKeepsTheLast": OllamaKeepsTheLast},
}

func main() {
	body, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	results := map[string][]Call{}
	for name, read := range readers[os.Args[1]] {
		results[name] = read(bytes.NewReader(body))
	}
	if err := json.NewEncoder(os.Stdout).Encode(results); err != nil {
		log.Fatal(err)
	}
}

// events reads server-sent events or JSON lines. Like many readers, it keeps what it can of an event that does not fit.
func events[T any](body io.Reader) iter.Seq[T] {
	return func(yield func(T) bool) {
		for lines := bufio.NewScanner(body); lines.Scan(); {
			if data := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "data:")); strings.HasPrefix(data, "{") {
				var event T
				if _ = json.Unmarshal([]byte(data), &event); !yield(event) {
					return
				}
			}
		}
	}
}

type slots map[int]Call

func (s slots) add(index int, piece Call) {
	call := s[index]
	if call.Name == "" {
		call.ID, call.Name = piece.ID, piece.Name
	}
	call.Arguments += piece.Arguments
	s[index] = call
}

func (s slots) inOrder() (calls []Call) {
	for _, index := range slices.Sorted(maps.Keys(s)) {
		calls = append(calls, s[index])
	}
	return calls
}
