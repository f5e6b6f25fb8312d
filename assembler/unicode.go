package assembler

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A server that slices UTF-16 can put the halves of a surrogate pair in two
// events. Package wire hands each half over in the three bytes that UTF-8
// would give it (WTF-8), and they are joined here, where the call is known.
const (
	surrogateLead = 0xED
	surrogateLen  = 3
)

// surrogate returns the half of a pair that text starts with, or 0.
func surrogate(text string) rune {
	if len(text) < surrogateLen || text[0] != surrogateLead || text[1]&0xE0 != 0xA0 || text[2]&0xC0 != 0x80 {
		return 0
	}
	return 0xD000 | rune(text[1]&0x3F)<<6 | rune(text[2]&0x3F)
}

// joinSurrogates replaces each pair of halves with its character.
func joinSurrogates(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var b strings.Builder
	for text != "" {
		if high := surrogate(text); high != 0 {
			if r := utf16.DecodeRune(high, surrogate(text[surrogateLen:])); r != utf8.RuneError {
				b.WriteRune(r)
				text = text[2*surrogateLen:]
				continue
			}
		}
		b.WriteByte(text[0])
		text = text[1:]
	}
	return b.String()
}

// readable returns the arguments without a last character whose remainder has
// yet to arrive.
func (s *slot) readable() string {
	text := s.arguments.String()
	if s.split {
		text = joinSurrogates(text)
	}
	for i := max(0, len(text)-surrogateLen); i < len(text); i++ {
		if tail := text[i:]; !utf8.FullRuneInString(tail) || surrogate(tail) != 0 {
			return text[:i]
		}
	}
	return text
}
