// Package jsonscan checks JSON text without decoding it.
//
// It exists because json.Valid alone takes several times as long as joining
// the fragments, and because package assembler takes no dependencies.
package jsonscan

import (
	"errors"
	"strings"
)

// The ways in which text can fail to start with an object.
var (
	ErrEnd    = errors.New("unexpected end")
	ErrSyntax = errors.New("unexpected character")
	ErrDepth  = errors.New("nested too deeply")
)

// Object skips the JSON object that text starts with, and the white space
// around it. It returns what follows or, with an error, the text from the
// fault on. Like json.Valid, it does not check for UTF-8.
func Object(text string, maxDepth int) (rest string, err error) {
	text = skipSpace(text)
	if !strings.HasPrefix(text, "{") {
		return text, unexpected(text)
	}
	return skipValue(text, maxDepth)
}

func unexpected(rest string) error {
	if rest == "" {
		return ErrEnd
	}
	return ErrSyntax
}

func skipSpace(s string) string {
	for s != "" && s[0] <= ' ' && (s[0] == ' ' || s[0] == '\n' || s[0] == '\t' || s[0] == '\r') {
		s = s[1:]
	}
	return s
}

// skipValue also skips the white space on both sides.
func skipValue(s string, depth int) (rest string, err error) {
	if s = skipSpace(s); s == "" {
		return s, ErrEnd
	}
	switch s[0] {
	case '{':
		s, err = skipMembers(s, '}', depth)
	case '[':
		s, err = skipMembers(s, ']', depth)
	case '"':
		s, err = skipString(s)
	case 't':
		s, err = skipWord(s, "true")
	case 'f':
		s, err = skipWord(s, "false")
	case 'n':
		s, err = skipWord(s, "null")
	default:
		s, err = skipNumber(s)
	}
	if err != nil {
		return s, err
	}
	return skipSpace(s), nil
}

// skipMembers skips an object or an array.
func skipMembers(s string, closer byte, depth int) (rest string, err error) {
	if depth == 0 {
		return s, ErrDepth
	}
	if s = skipSpace(s[1:]); s != "" && s[0] == closer {
		return s[1:], nil
	}
	for {
		if closer == '}' {
			if s, err = skipName(s); err != nil {
				return s, err
			}
		}
		if s, err = skipValue(s, depth-1); err != nil {
			return s, err
		}
		if s != "" && s[0] == closer {
			return s[1:], nil
		}
		if s == "" || s[0] != ',' {
			return s, unexpected(s)
		}
		s = s[1:]
	}
}

// skipName skips a member's name and its colon.
func skipName(s string) (rest string, err error) {
	if s = skipSpace(s); s == "" || s[0] != '"' {
		return s, unexpected(s)
	}
	if s, err = skipString(s); err != nil {
		return s, err
	}
	if s = skipSpace(s); s == "" || s[0] != ':' {
		return s, unexpected(s)
	}
	return s[1:], nil
}

func skipWord(s, word string) (rest string, err error) {
	for i := range len(word) {
		if i == len(s) || s[i] != word[i] {
			return s[i:], unexpected(s[i:])
		}
	}
	return s[len(word):], nil
}

func skipNumber(s string) (rest string, err error) {
	s = strings.TrimPrefix(s, "-")
	if strings.HasPrefix(s, "0") {
		s = s[1:]
	} else if s, err = skipDigits(s); err != nil {
		return s, err
	}
	if strings.HasPrefix(s, ".") {
		if s, err = skipDigits(s[1:]); err != nil {
			return s, err
		}
	}
	if s == "" || s[0] != 'e' && s[0] != 'E' {
		return s, nil
	}
	if s = s[1:]; s != "" && (s[0] == '+' || s[0] == '-') {
		s = s[1:]
	}
	return skipDigits(s)
}

func skipDigits(s string) (rest string, err error) {
	i := 0
	for i < len(s) && '0' <= s[i] && s[i] <= '9' {
		i++
	}
	if i == 0 {
		return s, unexpected(s)
	}
	return s[i:], nil
}
