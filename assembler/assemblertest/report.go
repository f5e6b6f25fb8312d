package assemblertest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

const (
	docs     = "https://github.com/toolcallvet/toolcallvet/blob/main/docs/"
	nextLine = "\n\t      " // under the text after "got:"

	// One mistake fails many streams. After this many, only a new symptom is shown in full.
	fullReports = 3
	lineBytes   = 400
)

// report describes the wrong answers.
func report(failures []failure) string {
	passed := basicsOf(failures)
	var texts, explained []string
	for i, f := range failures {
		see := docs + "assembler.md#errors"
		if f.stream.Want.Error == "" {
			see = fmt.Sprintf("toolcallvet help %s, or %srules/%[1]s.md", f.rule(passed), docs)
		}
		text := f.summary() + "\n\tsee:  " + see
		if i < fullReports || !slices.Contains(explained, see) {
			text += f.evidence()
		}
		texts, explained = append(texts, text), append(explained, see)
	}
	return strings.Join(texts, "\n")
}

func (f failure) summary() string {
	got, want := list(f.got.calls), list(f.stream.Want.Calls)
	switch {
	case f.got.panicked():
		got = "panic: " + f.got.err.Error()
	case f.got.err != nil:
		got = "error: " + f.got.err.Error()
	}
	for _, breach := range f.got.breaches {
		got += "\nbut " + breach.What
	}
	if f.stream.Want.Error != "" {
		want = "an error (" + f.stream.Want.Error + ")"
	}
	return fmt.Sprintf("%s: %s\n\tgot:  %s\n\twant: %s", f.stream.Name, f.stream.Quirk, indent(got), indent(want))
}

func (f failure) evidence() string {
	text := "\n\tstream:" + nextLine + indent(string(f.stream.Body))
	if len(f.got.output) > 0 {
		text += "\n\toutput:" + nextLine + indent(string(f.got.output))
	}
	if f.got.panicked() {
		text += "\n\tstack:" + nextLine + indent(userFrames(f.got.stack))
	}
	return text
}

// userFrames cuts a stack down to what lies between the panic and this package.
func userFrames(stack string) string {
	if _, after, ok := strings.Cut(stack, "\npanic("); ok {
		stack = "panic(" + after
	}
	stack, _, _ = strings.Cut(stack, "/assemblertest.try(")
	return stack[:max(0, strings.LastIndexByte(stack, '\n'))]
}

// indent lines text up, without its blank lines or the middle of its long ones.
func indent(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if cut := len(line) - lineBytes; cut > 0 {
			line = fmt.Sprintf("%s…(%d bytes)…%s", line[:lineBytes*3/4], cut, line[len(line)-lineBytes/4:])
		}
		if line != "" {
			lines = append(lines, strings.ToValidUTF8(line, "\uFFFD"))
		}
	}
	return strings.Join(lines, nextLine)
}

func list(calls []assembler.Call) string {
	if len(calls) == 0 {
		return "no calls"
	}
	lines := make([]string, len(calls))
	for i, c := range calls {
		lines[i] = fmt.Sprintf("id=%q name=%q arguments=%#q", c.ID, c.Name, c.Arguments)
		if c.Choice != 0 {
			lines[i] += fmt.Sprintf(" choice=%d", c.Choice)
		}
		if c.Signature != "" {
			lines[i] += fmt.Sprintf(" signature=%q", c.Signature)
		}
	}
	return strings.Join(lines, "\n")
}
