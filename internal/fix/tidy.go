package fix

import (
	"bytes"
	"go/format"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

const byteOrderMark = "\ufeff"

// Tidy turns an analyzer's edits, which are sorted and do not overlap, into
// edits of whole lines that suit the file. New lines get the file's line ends.
// A file that gofmt would leave alone stays so; in any other, only new lines
// are formatted, and they are indented like their neighbours.
func Tidy(src []byte, edits []Edit) []Edit {
	before, after := plain(src), plain(Apply(src, edits))
	if gofmt(before) == before {
		after = gofmt(after)
	} else {
		after = formatLines(before, after, newLines(src, edits))
	}
	return lineEdits(src, lines(before), lines(after))
}

// plain removes what gofmt would, although the user's editor put it there.
func plain(src []byte) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(src), byteOrderMark), "\r\n", "\n")
}

func lines(text string) []string {
	return slices.Collect(strings.Lines(text))
}

// gofmt leaves alone what does not parse: the type check that follows rejects it.
func gofmt(text string) string {
	formatted, err := format.Source([]byte(text))
	if err != nil {
		return text
	}
	return string(formatted)
}

// newLines returns the numbers, from 0, of the lines of the edited text that begin inside an edit.
func newLines(src []byte, edits []Edit) map[int]bool {
	added := map[int]bool{}
	line, done := 0, 0
	for _, edit := range edits {
		line += bytes.Count(src[done:edit.Start], []byte("\n"))
		atLineStart := len(bytes.Trim(src[bytes.LastIndexByte(src[:edit.Start], '\n')+1:edit.Start], " \t")) == 0
		for text := range strings.Lines(edit.New) {
			complete := strings.HasSuffix(text, "\n")
			if atLineStart && strings.Contains(edit.New, "\n") {
				added[line] = true
			}
			if complete {
				line++
			}
			atLineStart = true
		}
		// A line that was pushed down has left its indentation behind.
		if strings.HasSuffix(edit.New, "\n") && edit.End > 0 && src[edit.End-1] != '\n' {
			added[line] = true
		}
		done = edit.End
	}
	return added
}

// lineEdits returns the edits to src that turn its plain lines from before into after.
func lineEdits(src []byte, before, after []string) []Edit {
	body := bytes.TrimPrefix(src, []byte(byteOrderMark))
	offsets := []int{len(src) - len(body)}
	for line := range bytes.Lines(body) {
		offsets = append(offsets, offsets[len(offsets)-1]+len(line))
	}
	var edits []Edit
	for _, diff := range lcs.DiffLines(before, after) {
		text := strings.Join(after[diff.ReplStart:diff.ReplEnd], "")
		if endsInCRLF(src, offsets[diff.Start]) {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		edits = append(edits, Edit{Start: offsets[diff.Start], End: offsets[diff.End], New: text})
	}
	return edits
}

// endsInCRLF looks at the line at offset or, if that has no end, at the one before.
func endsInCRLF(src []byte, offset int) bool {
	end := bytes.LastIndexByte(src, '\n')
	if n := bytes.IndexByte(src[offset:], '\n'); n >= 0 {
		end = offset + n
	}
	return end > 0 && src[end-1] == '\r'
}
