package jsonscan

import (
	"math/bits"
	"strings"
)

// skipString skips the string whose opening quote is s[0].
func skipString(s string) (rest string, err error) {
	for i := 1; ; {
		i = skipPlain(s, i)
		switch {
		case i == len(s):
			return "", ErrEnd
		case s[i] == '"':
			return s[i+1:], nil
		case s[i] != '\\':
			return s[i:], ErrSyntax
		case i+1 == len(s):
			return "", ErrEnd
		}
		switch s[i+1] {
		case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
			i += len(`\n`)
		case 'u':
			end := i + len(`\u0000`)
			for i += len(`\u`); i < end; i++ {
				if i == len(s) || strings.IndexByte("0123456789abcdefABCDEF", s[i]) < 0 {
					return s[i:], unexpected(s[i:])
				}
			}
		default:
			return s[i+1:], ErrSyntax
		}
	}
}

// skipPlain returns the position, from i on, of the first quote, backslash or
// control character. Long arguments are mostly strings, so it tests eight
// bytes at a time.
func skipPlain(s string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(s); i += 8 {
		b := s[i : i+8]
		w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// A subtraction sets the high bit of the first byte that it takes below zero.
		below := (w - ' '*ones) | ((w ^ '"'*ones) - ones) | ((w ^ '\\'*ones) - ones)
		if found := below &^ w & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(s) && s[i] >= ' ' && s[i] != '"' && s[i] != '\\' {
		i++
	}
	return i
}
