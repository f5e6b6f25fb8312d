package assemblertest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
)

const docs = "https://github.com/toolcallvet/toolcallvet/blob/main/docs/"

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
	} else if rule := diagnose(s, got.calls); rule != "" {
		see = fmt.Sprintf("toolcallvet help %s, or %srules/%[1]s.md", rule, docs)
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
	return strings.Join(lines, "\n\t      ")
}

// diagnose names the lint rule that explains a wrong answer. Symptoms come
// before the stream's own rule, since one mistake fails many streams.
func diagnose(s corpus.Stream, got []assembler.Call) string {
	want := s.Want.Calls
	switch {
	case len(got) == 0:
		return s.Rule
	case slices.EqualFunc(got, want, matchesButForID):
		return "lostid"
	case argumentBytes(got) > argumentBytes(want):
		return "replay"
	case len(got) < len(want) && argumentBytes(got) == argumentBytes(want):
		return "wrongindex"
	case len(got) > len(want) && argumentBytes(got) == argumentBytes(want) && s.Rule != "sparseflush":
		return "fragment"
	case len(got) == len(want) && containsAll(got, want):
		return "flushorder"
	case slices.EqualFunc(got, want, func(g, w assembler.Call) bool { return g.Name == w.Name && isTail(g, w) }):
		return "fragment"
	}
	return s.Rule
}

// argumentBytes leaves out {}, which may stand for no bytes at all.
func argumentBytes(calls []assembler.Call) (n int) {
	for _, c := range calls {
		if c.Arguments != "{}" {
			n += len(c.Arguments)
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
