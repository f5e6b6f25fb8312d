package lsp

import (
	"bytes"
	"go/scanner"
	"go/token"

	"github.com/toolcallvet/toolcallvet/internal/fix"
)

// directiveRule reports bad directives, which another one cannot mend.
const directiveRule = "directive"

// ignoreEdit adds a directive that silences rule on the line that holds offset:
// above that line or, if it starts inside a string or comment, at its end.
func ignoreEdit(text []byte, offset int, rule string) (_ fix.Edit, ok bool) {
	if rule == directiveRule {
		return fix.Edit{}, false
	}
	directive := "//toolcallvet:ignore " + rule + " TODO: say why"
	start := lineStart(text, offset)
	line, _, _ := bytes.Cut(text[start:], []byte("\n"))
	line, crlf := bytes.CutSuffix(line, []byte("\r"))
	end := start + len(line)

	if !inCode(text[:start]) {
		return fix.Edit{Start: end, End: end, New: " " + directive}, inCode(text[:end])
	}
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	newline := "\n"
	if crlf {
		newline = "\r\n"
	}
	return fix.Edit{Start: start, End: start, New: string(indent) + directive + newline}, true
}

// inCode reports whether what follows prefix is outside any string or comment.
func inCode(prefix []byte) bool {
	const probe = "//probe"
	text := append(bytes.Clone(prefix), " "+probe...)
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	last := ""
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		if kind != token.SEMICOLON {
			last = literal
		}
	}
	return last == probe
}
