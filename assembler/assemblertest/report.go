package assemblertest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
)

const (
	docs     = "https://github.com/toolcallvet/toolcallvet/blob/main/docs/"
	nextLine = "\n\t      " // under the text after "got:"
)

// report describes one wrong answer.
func report(s corpus.Stream, got outcome) string {
	gotText, wantText := list(got.calls), list(s.Want.Calls)
	switch {
	case got.panicked:
		gotText = "panic: " + got.err.Error()
	case got.err != nil:
		gotText = "error: " + got.err.Error()
	}
	see := docs + "assembler.md#quirks"
	if s.Want.Error != "" {
		wantText, see = "an error ("+s.Want.Error+")", docs+"assembler.md#errors"
	} else if rules := diagnose(s, got.calls); rules != nil {
		for i, rule := range rules {
			rules[i] = fmt.Sprintf("toolcallvet help %s, or %srules/%[1]s.md", rule, docs)
		}
		see = strings.Join(rules, nextLine)
	}
	return fmt.Sprintf("%s: %s\n\tgot:  %s\n\twant: %s\n\tsee:  %s", s.Name, s.Quirk, gotText, wantText, see)
}

func list(calls []assembler.Call) string {
	if len(calls) == 0 {
		return "no calls"
	}
	lines := make([]string, len(calls))
	for i, c := range calls {
		lines[i] = fmt.Sprintf("id=%q name=%q arguments=%#q", c.ID, c.Name, c.Arguments)
		if c.Choice != 0 {
			lines[i] += fmt.Sprintf(" choice=%d", c.Choice)
		}
		if c.Signature != "" {
			lines[i] += fmt.Sprintf(" signature=%q", c.Signature)
		}
	}
	return strings.Join(lines, nextLine)
}

// diagnose names the lint rules that explain a wrong answer. Symptoms come
// before the stream's own rule, since one mistake fails many streams.
func diagnose(s corpus.Stream, got []assembler.Call) []string {
	want := s.Want.Calls
	sameText := argumentBytes(got) == argumentBytes(want)
	switch {
	case len(got) == 0:
	case slices.EqualFunc(got, want, matchesButForID):
		if slices.EqualFunc(got, want, matchesID) {
			return nil // only a signature is lost
		}
		return []string{"lostid"}
	case argumentBytes(got) > argumentBytes(want):
		return []string{"replay"}
	case len(got) < len(want) && sameText:
		return []string{"wrongindex"}
	case len(got) > len(want) && sameText && s.Rule != "sparseflush":
		return []string{"wrongindex", "fragment"} // either splits a call
	case len(got) == len(want) && containsAll(got, want):
		return []string{"flushorder"}
	case slices.EqualFunc(got, want, func(g, w assembler.Call) bool { return g.Name == w.Name && isTail(g, w) }):
		return []string{"fragment"}
	}
	if s.Rule == "" {
		return nil
	}
	return []string{s.Rule}
}

// argumentBytes leaves out {}, which may stand for no bytes at all, and what a
// decoder puts for half a character.
func argumentBytes(calls []assembler.Call) (n int) {
	for _, c := range calls {
		if c.Arguments != "{}" {
			n += len(strings.ReplaceAll(c.Arguments, "\uFFFD", ""))
		}
	}
	return n
}

func containsAll(got, want []assembler.Call) bool {
	return !slices.ContainsFunc(want, func(w assembler.Call) bool {
		return !slices.ContainsFunc(got, func(g assembler.Call) bool { return matches(g, w) })
	})
}

// isTail reports whether got kept only the last fragments of want.
func isTail(got, want assembler.Call) bool {
	return got.Arguments != "" && got.Arguments != want.Arguments && strings.HasSuffix(want.Arguments, got.Arguments)
}
