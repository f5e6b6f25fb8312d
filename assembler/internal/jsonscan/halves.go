package jsonscan

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A server that slices UTF-16 can put the halves of a surrogate pair in two
// events. [Unescape] gives each half the three bytes that UTF-8 would (WTF-8),
// and they are joined once it is known which text they belong to.
const (
	surrogateLead = 0xED
	surrogateLen  = 3
	lowSurrogates = 0xDC00
)

// Surrogate returns the half of a pair that text starts with, or 0.
func Surrogate(text string) rune {
	if len(text) < surrogateLen || text[0] != surrogateLead {
		return 0
	}
	if text[1]&0xE0 != 0xA0 || text[2]&0xC0 != 0x80 {
		return 0
	}
	return 0xD000 | rune(text[1]&0x3F)<<6 | rune(text[2]&0x3F)
}

// JoinSurrogates replaces each pair of halves with its character.
func JoinSurrogates(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var b strings.Builder
	for text != "" {
		if high := Surrogate(text); high != 0 {
			if r := utf16.DecodeRune(high, Surrogate(text[surrogateLen:])); r != utf8.RuneError {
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

// CutUnfinished splits off a last character whose remainder has yet to arrive.
func CutUnfinished(text string) (finished, rest string) {
	for i := max(0, len(text)-surrogateLen); i < len(text); i++ {
		half := Surrogate(text[i:])
		if !utf8.FullRuneInString(text[i:]) || half != 0 && half < lowSurrogates {
			return text[:i], text[i:]
		}
	}
	return text, ""
}
