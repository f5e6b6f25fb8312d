// Package report prints the results of the standalone command.
package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/internal/lint"
)

// A Report is the outcome of one run.
type Report struct {
	// Dir is the directory that paths are shown relative to.
	Dir      string
	Packages []Package
	// Problems says, a line each, what could not be done.
	Problems []string
}

// A Package is the outcome for one package.
type Package struct {
	ID       string
	Findings []lint.Finding
	Failure  *lint.PassError // nil if every pass ran
}

// Findings returns those of all packages, in order.
func (r *Report) Findings() []lint.Finding {
	var findings []lint.Finding
	for _, pkg := range r.Packages {
		findings = append(findings, pkg.Findings...)
	}
	slices.SortFunc(findings, lint.Compare)
	return findings
}

// Rel returns the path of a file from r.Dir, or its own if there is none.
func (r *Report) Rel(name string) string {
	if rel, err := filepath.Rel(r.Dir, name); err == nil {
		return rel
	}
	return name
}

// Position returns the file:line:col of a finding.
func (r *Report) Position(f lint.Finding) string {
	return fmt.Sprintf("%s:%d:%d", r.Rel(f.Start.Filename), f.Start.Line, f.Start.Column)
}

// Escape spells out what a terminal would obey instead of showing, tabs aside.
func Escape(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == '\t' || r != utf8.RuneError && unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			quoted := strconv.Quote(text[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		}
		text = text[size:]
	}
	return out.String()
}

// Count returns "1 finding" or "2 findings".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
