package lsp

import (
	"bytes"
	"unicode/utf16"
)

// positionAt converts a byte offset. Only "\n" ends a line, as in Go and gopls.
func positionAt(text []byte, offset int) position {
	before := text[:offset]
	at := position{Line: bytes.Count(before, []byte("\n"))}
	for _, r := range string(before[lineStart(text, offset):]) {
		at.Character += utf16.RuneLen(r)
	}
	return at
}

func lineStart(text []byte, offset int) int {
	return bytes.LastIndexByte(text[:offset], '\n') + 1
}

func spanOf(text []byte, start, end int) span {
	return span{positionAt(text, start), positionAt(text, end)}
}

// sharesLine is lenient about columns: Neovim and Helix ask only about the cursor.
func (s span) sharesLine(other span) bool {
	return s.Start.Line <= other.End.Line && other.Start.Line <= s.End.Line
}
