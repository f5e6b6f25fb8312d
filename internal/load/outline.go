package load

import (
	"bytes"
	"fmt"
	"slices"
)

// SameDeclarations reports whether two versions of a file differ only inside
// function bodies and literals, so that no other file can tell them apart.
func SameDeclarations(a, b []byte) bool {
	return slices.EqualFunc(bytes.Fields(outline(a)), bytes.Fields(outline(b)), bytes.Equal)
}

// outline returns src without comments, function bodies and the elements of
// composite literals. Every declaration keeps its type and its line, and what
// is left parses several times faster.
//
// Outside those bodies, a brace opens a struct, an interface, or something that
// can be emptied. The one exception is [...]T{}, whose length is part of its type.
func outline(src []byte) []byte {
	out := make([]byte, 0, len(src)/4)
	counted := false // the next literal is that of a [...]T
	for i := 0; i < len(src); {
		next := nextSpecial(src, i)
		plain := src[i:next]
		out = append(out, plain...)
		counted = counted || hasEllipsisLength(plain)
		if next == len(src) {
			break
		}
		i = tokenEnd(src, next)
		switch {
		case src[next] == '/' && i > next+1:
			out = appendNewlines(append(out, ' '), src[next:i])
		case src[next] != '{' || endsWithKeyword(out, "struct") || endsWithKeyword(out, "interface"):
			out = append(out, src[next:i]...)
		case counted:
			out, counted = append(out, '{'), false
			// Tables of numbers are long, and one keyed element gives the same length.
			if end := nextSpecial(src, i); end < len(src) && src[end] == '}' {
				if n := countNumbers(src[i:end]); n > 0 {
					out = appendNewlines(fmt.Appendf(out, "%d: 0,", n-1), src[i:end])
					i = end
				}
			}
		default:
			i = closingBrace(src, i)
			out = appendNewlines(append(out, '{', ' '), src[next:i])
		}
	}
	return out
}

var special = [256]bool{'{': true, '}': true, '/': true, '"': true, '\'': true, '`': true}

// nextSpecial returns the offset of the first brace, slash or quote from i on.
func nextSpecial(src []byte, i int) int {
	for i < len(src) && !special[src[i]] {
		i++
	}
	return i
}

// tokenEnd returns the offset after the comment, literal or single byte at i.
func tokenEnd(src []byte, i int) int {
	until := func(from int, closer string) int {
		if n := bytes.Index(src[from:], []byte(closer)); n >= 0 {
			return from + n + len(closer)
		}
		return len(src)
	}
	switch c := src[i]; {
	case c == '`':
		return until(i+1, "`")
	case c == '"' || c == '\'':
		for i++; i < len(src) && src[i] != c && src[i] != '\n'; i++ {
			if src[i] == '\\' {
				i++
			}
		}
	case bytes.HasPrefix(src[i:], []byte("//")):
		return until(i+2, "\n")
	case bytes.HasPrefix(src[i:], []byte("/*")):
		return until(i+2, "*/")
	}
	return min(i+1, len(src))
}

// closingBrace returns the offset of the brace that closes the block open at i.
func closingBrace(src []byte, i int) int {
	depth := 1
	for i = nextSpecial(src, i); i < len(src); i = nextSpecial(src, tokenEnd(src, i)) {
		switch src[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(src)
}

// countNumbers returns the length of a list of number literals, or 0 for any other text.
func countNumbers(list []byte) (n int) {
	for element := range bytes.SplitSeq(bytes.TrimRight(list, space+","), []byte(",")) {
		element = bytes.TrimSpace(element)
		if len(element) == 0 || element[0] < '0' || element[0] > '9' || bytes.ContainsAny(element, ":([") {
			return 0
		}
		n++
	}
	return n
}

func appendNewlines(out, dropped []byte) []byte {
	for range bytes.Count(dropped, []byte("\n")) {
		out = append(out, '\n')
	}
	return out
}

const space = " \t\r\n"

func endsWithKeyword(text []byte, keyword string) bool {
	before, ok := bytes.CutSuffix(bytes.TrimRight(text, space), []byte(keyword))
	if !ok || len(before) == 0 {
		return ok
	}
	c := before[len(before)-1]
	inName := c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	return !inName
}

func hasEllipsisLength(text []byte) bool {
	for found := true; found; {
		_, text, found = bytes.Cut(text, []byte("..."))
		if bytes.HasPrefix(bytes.TrimLeft(text, space), []byte("]")) {
			return true
		}
	}
	return false
}
