package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/internal/explain"
	"github.com/toolcallvet/toolcallvet/internal/report"
)

// exampleBlock matches a fenced block that starts at a position in the example.
var exampleBlock = regexp.MustCompile("(?s)```text\n((?:name|position)\\.go:.*?)```")

func TestDocsShowRealOutput(t *testing.T) {
	pages := map[string][]byte{}
	for _, name := range []string{"README.md", "docs/explain.md"} {
		var err error
		if pages[name], err = os.ReadFile("../../" + name); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir("testdata/example")
	j, err := newJob(&options{patterns: []string{"./..."}}, analyzer.New)
	if err != nil {
		t.Fatal(err)
	}
	j.host.Thorough = true
	if err := j.analyse(t.Context()); err != nil {
		t.Fatal(err)
	}
	j.report.Packages = []report.Package{{Findings: j.outcomes[0].found}}
	findings := report.Terminal{}.Findings(&j.report)
	table := (&explain.Explanation{Report: &j.report, Places: j.places()}).Text(report.Terminal{}, false)

	for name, page := range pages {
		showsFinding, showsTable := false, false
		for _, match := range exampleBlock.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r", ""), -1) {
			switch block := match[1]; {
			case strings.Contains(findings, block):
				showsFinding = strings.Contains(block, "want:")
			case strings.Contains(table, block):
				showsTable = true
			default:
				t.Errorf("%s has\n%s\nbut the example gives\n%s%s", name, block, findings, table)
			}
		}
		if !showsTable || name == "README.md" && !showsFinding {
			t.Errorf("%s lacks a finding with its witness, or the table of explain", name)
		}
	}
}
