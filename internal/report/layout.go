package report

import (
	"strings"
	"unicode"
)

// Columns is the width that text is laid out for when the reader's is not known.
const Columns = 80

// Fill lays words out in lines of at most columns: the first after label, the others
// after indent spaces. A word that is longer than a line stays whole.
func Fill(label string, indent, columns int, words ...string) string {
	var out strings.Builder
	line := label
	for i, word := range words {
		switch {
		case i == 0:
			line += word
		case width(line)+1+width(word) <= columns:
			line += " " + word
		default:
			out.WriteString(line + "\n")
			line = strings.Repeat(" ", indent) + word
		}
	}
	return out.String() + strings.TrimRight(line, " ") + "\n"
}

// Words returns the words of text, safe to show.
func Words(text string) []string { return strings.Split(Escape(text), " ") }

// shorten cuts the middle out of a text that has more than limit characters.
func shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return string(runes[:limit/2]) + "…" + string(runes[len(runes)-(limit-1)/2:])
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
