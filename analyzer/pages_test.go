package analyzer_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

func TestPagesMatchHelp(t *testing.T) {
	for _, pass := range analyzer.New(analyzer.Config{}) {
		name, want := "../docs/rules/"+pass.Name+".md", "# "+pass.Name+"\n\n"+pass.Doc
		if *update {
			write(t, name, want)
		}
		if read(t, name) != want {
			t.Errorf("%s is out of date; run go test ./analyzer -update", name)
		}
	}
}

func TestPagesLinkToTheAssembler(t *testing.T) {
	shows := map[string]string{
		"key on the index":            "Index",
		"keep the first non-empty id": "d.ID",
		"append once":                 "d.Arguments",
		"fresh state per stream":      "Reset()",
		"ordered flush":               "Partial()",
	}
	lines := strings.Split(read(t, "../assembler/assembler.go"), "\n")
	link := regexp.MustCompile(`\[([^]]+)\]\(\.\./\.\./assembler/assembler\.go#L(\d+)-L(\d+)\)`)
	for _, pass := range analyzer.New(analyzer.Config{Disable: []string{"directive"}}) {
		links := link.FindAllStringSubmatch(pass.Doc, -1)
		if len(links) == 0 {
			t.Errorf("%s has no link to the assembler", pass.Name)
		}
		for _, match := range links {
			first, _ := strconv.Atoi(match[2])
			last, _ := strconv.Atoi(match[3])
			if want := shows[match[1]]; want == "" || !strings.Contains(strings.Join(lines[first-1:last], "\n"), want) {
				t.Errorf("%s: lines %d to %d of the assembler do not show %q", pass.Name, first, last, match[1])
			}
		}
	}
}
