// Package jsonscan checks and indexes JSON text without decoding it.
//
// It exists because json.Valid alone takes several times as long as joining
// the fragments, and package assembler takes no dependencies. Unlike a JSON
// library it also keeps half a character, whose other half may be in the next event.
package jsonscan

import (
	"errors"
	"strings"
)

// The ways in which text can fail to start with a value.
var (
	ErrEnd    = errors.New("unexpected end")
	ErrSyntax = errors.New("unexpected character")
	ErrDepth  = errors.New("nested too deeply")
	ErrSize   = errors.New("too many values")
)

// Object skips the JSON object that text starts with, and the white space
// around it. It returns what follows or, with an error, the text from the
// fault on. Like json.Valid, it does not check for UTF-8.
func Object(text string, maxDepth int) (rest string, err error) {
	text = skipSpace(text)
	if !strings.HasPrefix(text, "{") {
		return text, unexpected(text)
	}
	rest, err = skipValue(text, maxDepth)
	return skipSpace(rest), err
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

func skipValue(s string, depth int) (rest string, err error) {
	if s == "" {
		return s, ErrEnd
	}
	switch s[0] {
	case '{', '[':
		return skipMembers(s, depth, nil)
	case '"':
		return skipString(s)
	case 't':
		return skipWord(s, "true")
	case 'f':
		return skipWord(s, "false")
	case 'n':
		return skipWord(s, "null")
	default:
		return skipNumber(s)
	}
}

// skipMembers skips an object or an array, and adds its members to t unless that is nil.
func skipMembers(s string, depth int, t *Tree) (rest string, err error) {
	if depth == 0 {
		return s, ErrDepth
	}
	named, closer := s[0] == '{', byte(']')
	if named {
		closer = '}'
	}
	if s = skipSpace(s[1:]); s != "" && s[0] == closer {
		return s[1:], nil
	}
	for {
		if t != nil {
			s, err = t.add(s, named, depth-1)
		} else {
			s, err = skipMember(s, named, depth-1)
		}
		if err != nil {
			return s, err
		}
		if s = skipSpace(s); s != "" && s[0] == closer {
			return s[1:], nil
		}
		if s == "" || s[0] != ',' {
			return s, unexpected(s)
		}
		s = skipSpace(s[1:])
	}
}

func skipMember(s string, named bool, depth int) (rest string, err error) {
	if named {
		if s, _, _, err = skipName(s); err != nil {
			return s, err
		}
	}
	return skipValue(s, depth)
}

// skipName skips to a member's value, and describes the name between its quotes.
func skipName(s string) (rest string, length int, escaped bool, err error) {
	if s == "" || s[0] != '"' {
		return s, 0, false, unexpected(s)
	}
	end := skipPlain(s, 1)
	if escaped = end == len(s) || s[end] != '"'; escaped {
		if rest, err = skipString(s); err != nil {
			return rest, 0, false, err
		}
		end = len(s) - len(rest) - 1
	}
	if rest = skipSpace(s[end+1:]); rest == "" || rest[0] != ':' {
		return rest, 0, false, unexpected(rest)
	}
	return skipSpace(rest[1:]), end - 1, escaped, nil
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
