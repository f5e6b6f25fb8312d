package report

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/lint"
)

// Plain returns one line per finding, for programs to read.
func (r *Report) Plain() string {
	var out strings.Builder
	for _, f := range r.Findings() {
		fmt.Fprintln(&out, Escape(r.Position(f)+": "+f.Message))
	}
	return out.String()
}

// Diff returns the change to one file as a patch that "git apply" accepts.
func (r *Report) Diff(name string, old, fixed []byte) string {
	label := filepath.ToSlash(r.Rel(name))
	if strings.Contains(label, " ") {
		label += "\t" // marks where the name ends
	}
	return udiff.Unified("a/"+label, "b/"+label, string(old), string(fixed))
}

// A Terminal formats for people to read.
type Terminal struct {
	Colour bool
	// Columns is its width, or 0 if that is not known.
	Columns int
}

// minColumns is the least width in which labels leave room for text.
const minColumns = 50

// Width returns the columns that text may take.
func (t Terminal) Width() int { return max(cmp.Or(t.Columns, Columns), minColumns) }

// A Style is the parameter of the escape sequence that selects it.
type Style string

// The styles.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
)

// Paint returns text in a style, if the terminal has colour.
func (t Terminal) Paint(style Style, text string) string {
	if !t.Colour {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Item is [Fill] at the terminal's width, with the label in a style.
func (t Terminal) Item(style Style, label string, indent int, words ...string) string {
	name := strings.TrimSpace(label)
	text := Fill(label, indent, t.Width(), words...)
	if name == "" {
		return text
	}
	return strings.Replace(text, name, t.Paint(style, name), 1)
}

// Findings returns each finding with its source line, its witness and its fix.
func (t Terminal) Findings(r *Report) string {
	var out strings.Builder
	for _, f := range r.Findings() {
		out.WriteString(t.Item(Bold, Escape(r.Position(f))+": ", 4, Words(f.Message)...))
		t.excerpt(&out, f)
		if f.Evidence != nil {
			out.WriteString(t.Evidence(f.Evidence, "  "))
		}
		if len(f.Edits) > 0 {
			out.WriteString(t.Item(Bold, "  fix: ", 7, Words(f.FixTitle)...))
			t.edits(&out, f)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// excerpt writes the first line of the finding, with its range underlined.
func (t Terminal) excerpt(out *strings.Builder, f lint.Finding) {
	line, _, _ := bytes.Cut(f.Source[f.Start.Offset-f.Start.Column+1:], []byte("\n"))
	line = bytes.TrimSuffix(line, []byte("\r"))
	start := min(f.Start.Column-1, len(line))
	end := min(start+f.End.Offset-f.Start.Offset, len(line))
	indent := strings.Repeat(" ", width(display(string(line[:start]))))
	underline := strings.Repeat("^", max(1, width(display(string(line[start:end])))))
	fmt.Fprintf(out, "%s %s\n", t.Paint(Faint, fmt.Sprintf("%5d |", f.Start.Line)), display(string(line)))
	fmt.Fprintf(out, "%s %s%s\n", t.Paint(Faint, "      |"), indent, t.Paint(Red, underline))
}

func (t Terminal) edits(out *strings.Builder, f lint.Finding) {
	for _, edit := range fix.Tidy(f.Source, f.Edits) {
		number := fmt.Sprint(1 + bytes.Count(f.Source[:edit.Start], []byte("\n")))
		write := func(style Style, sign, text string) {
			for line := range strings.Lines(text) {
				gutter := t.Paint(Faint, fmt.Sprintf("%5s", number))
				fmt.Fprintf(out, "%s %s\n", gutter, t.Paint(style, sign+" "+display(line)))
				number = ""
			}
		}
		write(Red, "-", string(f.Source[edit.Start:edit.End]))
		write(Green, "+", edit.New)
	}
}

// Patch returns the result of [Report.Diff], safe to show.
func (t Terminal) Patch(diff string) string {
	var out strings.Builder
	for line := range strings.Lines(diff) {
		text := display(line)
		switch line[0] {
		case '-':
			text = t.Paint(Red, text)
		case '+':
			text = t.Paint(Green, text)
		}
		fmt.Fprintln(&out, text)
	}
	return out.String()
}

// Total returns the closing count.
func (t Terminal) Total(r *Report) string {
	findings := r.Findings()
	fixable := 0
	for _, f := range findings {
		if len(f.Edits) > 0 {
			fixable++
		}
	}
	total := Count(len(findings), "finding")
	if len(r.Problems) > 0 {
		total += ", but the analysis is incomplete"
	} else if fixable > 0 {
		total += fmt.Sprintf(", %d fixable with -fix", fixable)
	}
	return t.Paint(Bold, total) + "\n"
}

// display returns a line of source as it is shown, whatever the tab stops.
func display(line string) string {
	return strings.ReplaceAll(Escape(strings.TrimRight(line, "\r\n")), "\t", "    ")
}
