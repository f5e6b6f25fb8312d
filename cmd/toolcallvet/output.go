package main

import (
	"io"
	"os"

	"golang.org/x/term"

	"github.com/toolcallvet/toolcallvet/internal/explain"
	"github.com/toolcallvet/toolcallvet/internal/report"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// terminal returns how to format for file, if a person is reading it.
func terminal(file *os.File) (_ report.Terminal, ok bool) {
	colour := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if !term.IsTerminal(int(file.Fd())) {
		return report.Terminal{}, false
	}
	columns, _, _ := term.GetSize(int(file.Fd())) // 0 if it cannot tell
	return report.Terminal{Colour: colour, Columns: columns}, true
}

// print writes the result to standard output, and all else to standard error.
func (j *job) print() error {
	for _, f := range j.fixed {
		note("fixed %s: %s: %s", j.report.Position(f), f.Rule, f.FixTitle)
	}
	if err := j.printResult(); err != nil {
		return err
	}
	for _, line := range append(j.report.Problems, j.notes...) {
		note("%s", line)
	}
	left := len(j.report.Findings())
	switch style, interactive := terminal(os.Stdout); {
	case j.diff:
	case j.fix && len(j.fixed)+left > 0:
		note("fixed %s, %d left", report.Count(len(j.fixed), "finding"), left)
	case interactive && !j.json && !j.sarif && len(j.outcomes) > 0:
		return write(os.Stdout, style.Total(&j.report)+j.coverage())
	}
	return nil
}

// coverage tells a run that found nothing wrong from one that understood nothing.
func (j *job) coverage() string {
	places := j.places()
	switch {
	case !runs.UsedBy(j.analyzers):
		return ""
	case len(places) == 0:
		return explain.Summary(places) + "\n"
	}
	return explain.Summary(places) + ` (see "toolcallvet explain")` + "\n"
}

func (j *job) printResult() error {
	switch {
	case j.json:
		return j.report.WriteJSON(os.Stdout)
	case j.sarif:
		return j.report.WriteSARIF(os.Stdout, toolVersion(), j.analyzers)
	case j.diff:
		patch := j.patch
		if style, ok := terminal(os.Stdout); ok {
			patch = style.Patch(patch)
		}
		if err := write(os.Stdout, patch); err != nil {
			return err
		}
		return j.printFindings(os.Stderr)
	}
	return j.printFindings(os.Stdout)
}

func (j *job) printFindings(file *os.File) error {
	if style, ok := terminal(file); ok {
		return write(file, style.Findings(&j.report))
	}
	return write(file, j.report.Plain())
}

func write(w io.Writer, text string) error {
	if text == "" {
		return nil
	}
	_, err := io.WriteString(w, text)
	return err
}
