package lsp

import (
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
)

// These tests run the real rules.

const fixture = "../../editors/testdata"

// typeBug keys the calls of a fixture on their position in the chunk.
var typeBug = strings.NewReplacer("_, part :=", "i, part :=", "\t\t\ti := part.Index\n", "").Replace

func startReal(t testing.TB, module string) *client {
	c := launch(t, copyOf(t, module), func(stdin io.Reader, stdout, stderr io.Writer) int {
		return Run([]string{"--stdio"}, stdin, stdout, stderr)
	}).initialize(versionedEdits)
	t.Cleanup(func() { equal(t, "log", c.finish(), "") })
	return c
}

func copyOf(tb testing.TB, dir string) string {
	copied := tb.TempDir()
	must(tb, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

func TestEveryPrefix(t *testing.T) {
	t.Parallel()
	c := startReal(t, fixture)
	correct := c.read("stream.go")
	// With its types in another file, the fixture has a finding long before it parses.
	code, types, _ := strings.Cut(correct, "\n// A Delta")
	for _, layout := range []struct{ typed, beside string }{{correct, ""}, {code, "// A Delta" + types}} {
		c.write("types.go", "package agent\n"+layout.beside)
		buggy := typeBug(layout.typed)
		for end := range len(buggy) + 1 {
			c.edit("stream.go", buggy[:end])
			for _, found := range c.diagnostics("stream.go") {
				c.actions("stream.go", found.Range, actionContext{})
			}
		}
		equal(t, "fix-all at the end", c.fixAll("stream.go"), layout.typed)
	}
}

func TestIgnoreSilencesTheFinding(t *testing.T) {
	t.Parallel()
	c := startReal(t, fixture)
	c.edit("stream.go", typeBug(c.read("stream.go")))
	found := c.diagnostics("stream.go")[0]
	equal(t, "code", found.Code, "wrongindex")
	contains(t, found.CodeDescription.Href, "wrongindex")
	c.edit("stream.go", c.applied("stream.go", c.actions("stream.go", found.Range, actionContext{})[1]))
	c.wantFindings("stream.go", 0)

	c.edit("stream.go", strings.Replace(c.texts["stream.go"], " TODO: say why", "", 1))
	diagnostics := c.diagnostics("stream.go")
	equal(t, "code without a reason", diagnostics[0].Code, directiveRule)
	equal(t, "actions on a directive", kinds(c.actions("stream.go", diagnostics[0].Range, actionContext{})), nil)
}

// It runs alone, as it measures the whole process.
func TestEditsLeakNothing(t *testing.T) {
	c := startReal(t, fixture)
	buggy := typeBug(c.read("stream.go"))
	heapAfter := func(edits int) int {
		for i := range edits {
			c.edit("stream.go", buggy+strings.Repeat("\n", i%2))
			c.wantFindings("stream.go", 1)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	const edits = 500
	before := heapAfter(10)
	if perEdit := (heapAfter(edits) - before) / edits; perEdit > len(buggy)/4 {
		t.Errorf("each edit to a file of %d bytes leaves %d behind", len(buggy), perEdit)
	}
}
