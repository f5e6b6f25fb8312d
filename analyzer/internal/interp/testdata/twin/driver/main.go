// The driver runs the fixtures' tests on other streams than their own. It is both compiled and interpreted.
package main

import (
	"encoding/json"
	"io"
	"log"
	"os"
	"regexp"
	"strings"

	"example.com/fixtures/feed"
	"example.com/fixtures/testing"
)

// A trial names a test, and holds the stream to give it. With no body, the test keeps its own.
type trial struct {
	Test, Body, Entries string
	// The order of a map is random, so the test is tried again until it gives Want.
	Want  string
	Tries int
}

func main() {
	for input, output := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout); ; {
		var t trial
		if err := input.Decode(&t); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		got := try(test(t.Test), t.Body, t.Entries)
		for i := 1; i < t.Tries && got != t.Want; i++ {
			got = try(test(t.Test), t.Body, t.Entries)
		}
		if err := output.Encode(got); err != nil {
			log.Fatal(err)
		}
	}
}

var randomID = regexp.MustCompile(`[0-9A-Za-z]{26}|[0-9a-f]{12,}`)

// try puts body in place of every canned stream, and the lines of entries in place of every list of chat entries.
func try(test func(*testing.T), body, entries string) string {
	if body != "" {
		for _, list := range []*[]string{
			&feed.Parallel, &feed.Eager, &feed.Repeated, &feed.Blank, &feed.FromOne, &feed.NoIndex,
			&feed.Interleaved, &feed.Batched,
		} {
			*list = strings.Split(entries, "\n")
		}
		for _, stream := range []*string{
			&feed.Witness, &feed.Anthropic, &feed.Responses, &feed.Gemini, &feed.Bedrock, &feed.Ollama,
		} {
			*stream = body
		}
	}
	return randomID.ReplaceAllString(testing.Run(test), "ID")
}
