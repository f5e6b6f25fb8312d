package jsonscan

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Unescape decodes the inside of a valid JSON string. Libraries turn half a
// character into U+FFFD, but its other half may be in the next event. So stray
// bytes are kept, and a lone surrogate takes the three bytes of its code point
// (WTF-8), for the assembler to join or refuse.
func Unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 {
		return s
	}
	const escapeLen = len(`\u0000`)
	var b strings.Builder
	b.Grow(len(s))
	for {
		i := strings.IndexByte(s, '\\')
		if i < 0 {
			b.WriteString(s)
			return b.String()
		}
		b.WriteString(s[:i])
		if s = s[i:]; s[1] != 'u' {
			b.WriteByte(shortEscapes[s[1]])
			s = s[2:]
			continue
		}

		r := codeUnit(s)
		s = s[escapeLen:]
		if !utf16.IsSurrogate(r) {
			b.WriteRune(r)
		} else if pair := utf16.DecodeRune(r, codeUnit(s)); pair != utf8.RuneError {
			b.WriteRune(pair)
			s = s[escapeLen:]
		} else {
			b.Write([]byte{0xE0 | byte(r>>12), 0x80 | byte(r>>6)&0x3F, 0x80 | byte(r)&0x3F})
		}
	}
}

var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// codeUnit returns the value of the \u escape that s starts with, or 0.
func codeUnit(s string) rune {
	digits, ok := strings.CutPrefix(s, `\u`)
	if !ok {
		return 0
	}
	n, _ := strconv.ParseUint(digits[:4], 16, 16) // the parser has checked them
	return rune(n)
}
