package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

const stream = `package chat

type Call struct {
	Index    int    'json:"index"'
	ID       string 'json:"id"'
	Function struct {
		Name      string 'json:"name"'
		Arguments string 'json:"arguments"'
	} 'json:"function"'
}

type Chunk struct {
	Delta struct {
		ToolCalls []Call 'json:"tool_calls"'
	} 'json:"delta"'
}

type Joiner[T any] struct{ text map[int]string }

func (j *Joiner[T]) Join(chunks <-chan Chunk) {
	for chunk := range chunks {
		for i, call := range chunk.Delta.ToolCalls {
			j.text[i] += call.Function.Arguments
		}
	}
}

func Other() {}
`

func row(label, rule, tier, repo, decl string) string {
	return strings.Join([]string{label, rule, tier, repo, "0123456789", "sub/chat/chat.go", "1", decl, "", "why"}, "\t")
}

func write(t *testing.T, file string, lines ...string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

// prints checks that the report has each text, however its columns are spaced.
func prints(t *testing.T, o options, wanted ...string) {
	t.Helper()
	var report strings.Builder
	if err := score(o, &report); err != nil {
		t.Fatal(err)
	}
	for _, want := range wanted {
		if !strings.Contains(strings.Join(strings.Fields(report.String()), " "), want) {
			t.Errorf("no %q in:\n%s", want, &report)
		}
	}
}

func buildLinter(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "toolcallvet.exe")
	build := exec.Command("go", "-C", "../..", "build", "-o", binary, "./cmd/toolcallvet")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}

func TestScore(t *testing.T) {
	dir, binary := t.TempDir(), buildLinter(t)
	// The checkouts are alike, but the module's name keeps go vet from replaying an earlier run of this test.
	module := fmt.Sprint("module example.com/m", time.Now().UnixNano())
	for _, checkout := range []string{"a+bug@01234567", "a+trap@01234567", "a+unlabelled@01234567"} {
		write(t, filepath.Join(dir, checkout, "sub/go.mod"), module, "go 1.26")
		write(t, filepath.Join(dir, checkout, "sub/chat/chat.go"), strings.ReplaceAll(stream, "'", "`"))
	}
	labels := write(t, filepath.Join(dir, "set.tsv"), header,
		row("bug", "wrongindex", "default", "a/bug", "Joiner.Join"),
		row("bug", "wrongindex", "default", "a/bug", "Other"),
		row("bug", "wrongindex", "default", "a/absent", "Joiner.Join"),
		row("bug", "sameid", "new", "a/bug", "Joiner.Join"),
		row("bug", "none", "none", "a/bug", "Other"),
		row("trap", "", "", "a/trap", "Joiner.Join"))
	usual := options{dir: dir, labels: []string{labels}, repos: regexp.MustCompile(""), scope: labelled}
	usual.linter = linter{binary: binary, timeout: time.Minute}
	saved := filepath.Join(dir, "run.json")
	figures := []string{
		"Missed: 3", "set.tsv default wrongindex 1 of 3 1", "set.tsv new sameid 0 of 1 1",
		"Findings at correct and trap sites: 1 a+trap@01234567/sub/chat/chat.go:23 Joiner.Join: wrongindex",
		"With a fix (all) 2 2", "3 checkouts (labelled packages), 1 with problems",
	}

	o := usual
	o.save = saved
	prints(t, o, figures...)

	o = usual
	o.load, o.linter.binary = saved, "not needed"
	prints(t, o, figures...)

	o = usual
	o.linter.vet, o.base = true, saved
	prints(t, o, append(figures, "2 of 2 findings are kept and 0 are new")...)

	o = usual
	o.unlabelled, o.scope, o.repos = true, mentioning, regexp.MustCompile("unlabelled")
	prints(t, o, "With a fix (all) 1 1", "1 checkouts (mentioning packages), 0 with problems")
}

func TestStrictFindingsCountOnlyForStrictBugs(t *testing.T) {
	r := run{Strict: true, Results: []result{{Findings: []finding{{Rule: "replay", Strict: true}}}}}
	for tier, want := range map[string]bool{"default": false, "new": false, "strict": true} {
		if got, _ := found(r, site{rule: "replay", tier: tier}); got != want {
			t.Errorf("tier %s: found = %v, want %v", tier, got, want)
		}
	}
}

func TestUnmatchedLetsAFindingMove(t *testing.T) {
	before := []finding{{Decl: "F", Line: 1}, {Decl: "F", Line: 2}, {Decl: "G", Line: 8}}
	after := []finding{{Decl: "F", Line: 2}, {Decl: "G", Line: 9}}
	if gone := unmatched(before, after); len(gone) != 1 || gone[0] != before[0] {
		t.Errorf("gone = %v, want only line 1", gone)
	}
}

func TestLabels(t *testing.T) {
	files, _ := filepath.Glob("corpus*.tsv")
	if sites, err := readSites(files); err != nil || len(sites) == 0 {
		t.Errorf("%d sites, error %v", len(sites), err)
	}
	good := row("bug", "replay", "default", "a/b", "F")
	file := filepath.Join(t.TempDir(), "set.tsv")
	if sites, err := readSites([]string{write(t, file, "\ufeff"+header+"\r", "\r", good+"\r")}); len(sites) != 1 {
		t.Errorf("with a byte order mark and CRLF: %v, error %v", sites, err)
	}
	for bad, want := range map[string]string{
		good + "\t": "set.tsv:2: 11 columns",
		row("bgu", "replay", "default", "a/b", "F"): `label "bgu"`,
		row("bug", "replay", "usually", "a/b", "F"): `tier "usually"`,
		row("bug", "replay", "default", "b", "F"):   "not a repository",
	} {
		if _, err := readSites([]string{write(t, file, header, bad)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", bad, err, want)
		}
	}
}
