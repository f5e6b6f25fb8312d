package main

import (
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

const readers = `
func Collect(chunks <-chan struct{ Choices []Chunk }) (calls []Call) {
	for chunk := range chunks {
		calls = merge(calls, chunk.Choices[0].Delta.ToolCalls)
	}
	return calls
}

func merge(calls, fragments []Call) []Call {
	for _, fragment := range fragments {
		if fragment.Index == len(calls) {
			calls = append(calls, fragment)
		} else {
			calls[fragment.Index].Function.Arguments += fragment.Function.Arguments
		}
	}
	return calls
}

func Broken(chunk Chunk, calls []Call) {
	calls[0].Function.Arguments += chunk.Delta.ToolCalls[0].Missing
}
`

func TestExplain(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "a+b@01234567/sub/go.mod"), "module example.com/m", "go 1.26")
	write(t, filepath.Join(dir, "a+b@01234567/sub/chat/chat.go"), strings.ReplaceAll(stream, "'", "`"), readers)
	rows := []string{header, row("correct", "", "", "a/absent", "Collect")}
	for _, decl := range []string{"Collect", "merge", "Joiner.Join", "Broken", "Other", "type Call"} {
		rows = append(rows, row("correct", "", "", "a/b", decl))
	}
	labels := write(t, filepath.Join(dir, "set.tsv"), rows...)
	o := options{dir: dir, labels: []string{labels}, repos: regexp.MustCompile(""), scope: labelled}
	o.linter = linter{binary: buildLinter(t), explain: true, timeout: time.Minute}
	figures := []string{
		"Without a verdict: 4", "Joiner.Join: it is generic", "Broken: a type error", "Other: not listed",
		"a+absent@01234567/sub/chat/chat.go:1 Collect: not listed",
		"in code that type-checks 2 of 5 (40.0%)", "checked or not 4 of 6", "on types 1",
	}

	o.save = filepath.Join(dir, "run.json")
	prints(t, o, figures...)

	o.save, o.load = "", o.save
	prints(t, o, figures...)

	o.linter.explain = false
	if err := score(o, io.Discard); err == nil || !strings.Contains(err.Error(), "saved with -explain=true") {
		t.Errorf("scoring places as findings: error %v", err)
	}
	o.linter.explain, o.linter.vet = true, true
	if err := score(o, io.Discard); err == nil || !strings.Contains(err.Error(), "cannot go with -vet") {
		t.Errorf("with -vet: error %v", err)
	}
}
