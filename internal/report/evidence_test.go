package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

func TestEvidence(t *testing.T) {
	got := Terminal{}.Evidence(&runs.Evidence{
		Format:  &dialect.Chat,
		Witness: dialect.Chat.Stream.Witness("one-chunk"),
		Got:     []string{`call_kx41 book_ferry {"route":"Lisbon to Porto"}{"route":"Oslo to Bergen"}`, "but \x1b[2J"},
	}, "  ")
	const want = `  sent: two calls in one chunk (Groq, Mistral)
    1 | index:0 id:call_kx41 name:find_train
          arguments:'{"route":"Lisbon to Porto"}'
      | index:1 id:call_mz72 name:book_ferry
          arguments:'{"route":"Oslo to Bergen"}'
    2 | finish_reason:tool_calls
   got: call_kx41 book_ferry
          {"route":"Lisbon to Porto"}{"route":"Oslo to Bergen"}
        but \x1b[2J
  want: no calls
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// A witness is shown in 80 columns with all its calls, and unlike any other.
func TestEveryWitnessIsShown(t *testing.T) {
	for _, format := range dialect.Formats {
		for _, input := range []dialect.Input{format.Stream, format.Reply, format.History} {
			seen := map[string]string{}
			for _, w := range input.Witnesses {
				long := []string{"call_1 f " + w.Calls[0].Arguments}
				text := Terminal{}.Evidence(&runs.Evidence{Format: format, Witness: w, Got: long}, "  ")
				for line := range strings.Lines(text) {
					if width(line) > Columns+1 {
						t.Errorf("%s %s: too wide: %s", format.Name, w.Name, line)
					}
				}
				chunks := Terminal{}.chunks(slices.Concat(w.Events, w.Next), "")
				for _, call := range w.Calls {
					if !strings.Contains(chunks, call.Name) || !strings.Contains(chunks, call.Signature) {
						t.Errorf("%s %s does not show %s:\n%s", format.Name, w.Name, call.Name, chunks)
					}
				}
				if twin := seen[chunks]; twin != "" && !w.Tight && !w.Comment {
					t.Errorf("%s %s looks the same as %s", format.Name, w.Name, twin)
				}
				seen[chunks] = w.Name
			}
		}
	}
}

func TestAbsoluteLinks(t *testing.T) {
	got := absoluteLinks("[a](b.md) [c](../../d/e.go#L1-L2) [f](https://g.test/h.md) f[T](x)",
		"https://x.test/main/docs/rules/r.md")
	const want = "[a](https://x.test/main/docs/rules/b.md) [c](https://x.test/main/d/e.go#L1-L2) " +
		"[f](https://g.test/h.md) f[T](x)"
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
