package report

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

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
}

// The parameters of the escape sequence that selects each style.
const (
	bold  = "1"
	faint = "2"
	red   = "31"
	green = "32"
)

func (t Terminal) paint(style, text string) string {
	if !t.Colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// Findings returns each finding with its source line and its fix.
func (t Terminal) Findings(r *Report) string {
	var out strings.Builder
	for _, f := range r.Findings() {
		fmt.Fprintf(&out, "%s %s\n", t.paint(bold, Escape(r.Position(f))+":"), Escape(f.Message))
		t.excerpt(&out, f)
		if len(f.Edits) > 0 {
			fmt.Fprintf(&out, "%s %s\n", t.paint(bold, "  fix:"), Escape(f.FixTitle))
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
	fmt.Fprintf(out, "%s %s\n", t.paint(faint, fmt.Sprintf("%5d |", f.Start.Line)), display(string(line)))
	fmt.Fprintf(out, "%s %s%s\n", t.paint(faint, "      |"), indent, t.paint(red, underline))
}

func (t Terminal) edits(out *strings.Builder, f lint.Finding) {
	for _, edit := range fix.Tidy(f.Source, f.Edits) {
		number := fmt.Sprint(1 + bytes.Count(f.Source[:edit.Start], []byte("\n")))
		write := func(style, sign, text string) {
			for line := range strings.Lines(text) {
				fmt.Fprintf(out, "%s %s\n", t.paint(faint, fmt.Sprintf("%5s", number)), t.paint(style, sign+" "+display(line)))
				number = ""
			}
		}
		write(red, "-", string(f.Source[edit.Start:edit.End]))
		write(green, "+", edit.New)
	}
}

// Patch returns the result of [Report.Diff], safe to show.
func (t Terminal) Patch(diff string) string {
	var out strings.Builder
	for line := range strings.Lines(diff) {
		text := display(line)
		switch line[0] {
		case '-':
			text = t.paint(red, text)
		case '+':
			text = t.paint(green, text)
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
	return t.paint(bold, total) + "\n"
}

// display returns a line of source as it is shown, whatever the tab stops.
func display(line string) string {
	return strings.ReplaceAll(Escape(strings.TrimRight(line, "\r\n")), "\t", "    ")
}

// width estimates the columns that text takes on a terminal.
func width(text string) int {
	columns := 0
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Mn, r):
		case unicode.In(r, unicode.Han, unicode.Hangul, wide):
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// wide holds CJK punctuation and kana, full-width forms, and emoji.
var wide = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3000, Hi: 0x30ff, Stride: 1}, {Lo: 0xff01, Hi: 0xff60, Stride: 1}},
	R32: []unicode.Range32{{Lo: 0x1f300, Hi: 0x1faff, Stride: 1}},
}
