package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/internal/report"
)

// problem records something that could not be done, which makes the run fail.
func (j *job) problem(format string, args ...any) {
	j.report.Problems = append(j.report.Problems, fmt.Sprintf(format, args...))
}

// collectProblems gives each cause one line, however many packages it spoils.
func (j *job) collectProblems() {
	if err := j.program.ModuleError; err != nil {
		j.problem("the go command rejects this module, so the analysis may be incomplete: %v", err)
	}
	for _, pattern := range j.program.Unmatched {
		j.problem("pattern %s matches no packages", pattern)
	}
	var causes []string
	spoilt := map[string][]string{}
	for _, o := range j.outcomes {
		if o.failure != nil {
			j.problem("%s: %v", o.meta.ID, o.failure)
		}
		if len(o.errors) == 0 || j.program.ModuleError != nil && len(o.meta.GoFiles) > 0 {
			continue
		}
		cause := j.describe(o.errors[0])
		if len(o.meta.GoFiles) == 0 {
			j.problem("%s", cause)
			continue
		}
		if spoilt[cause] == nil {
			causes = append(causes, cause)
		}
		spoilt[cause] = append(spoilt[cause], o.meta.ID)
	}
	for _, cause := range causes {
		who := spoilt[cause][0]
		if others := len(spoilt[cause]) - 1; others > 0 {
			who += " and " + report.Count(others, "other package")
		}
		j.problem("could not fully analyse %s: %s", who, cause)
	}
}

// maxNamed is how many nested modules a note names.
const maxNamed = 3

// collectNotes says what may make the run see less than the user expects.
func (j *job) collectNotes() {
	if err := tooOldFor(j.program.GoVersion); err != nil {
		j.notes = append(j.notes, err.Error())
	}
	nested := j.program.NestedModules(j.patterns)
	if len(nested) == 0 {
		return
	}
	var names []string
	for _, dir := range nested[:min(len(nested), maxNamed)] {
		names = append(names, j.report.Rel(dir))
	}
	if len(nested) > maxNamed {
		names = append(names, "...")
	}
	const text = `passed over %s (%s): give -C DIR for each, or use go.work and the pattern "work"`
	j.notes = append(j.notes, fmt.Sprintf(text, report.Count(len(nested), "nested module"), strings.Join(names, ", ")))
}

// describe puts an error on one line, with a relative path.
func (j *job) describe(err packages.Error) string {
	text := strings.NewReplacer("\n\t", " ", "\n", " ").Replace(err.Msg)
	switch {
	case err.Pos == "" || err.Pos == "-":
		return text
	case filepath.IsAbs(err.Pos):
		return j.report.Rel(err.Pos) + ": " + text
	}
	return err.Pos + ": " + text
}
