package jsonscan

import "strings"

// patch indexes a text that differs from the one before only inside strings,
// and reports whether it does. Most of a stream's events do: they have one id,
// one model and one path to the news, and perhaps some random padding.
// After false the nodes are spoiled.
func (t *Tree) patch(text string) bool {
	old := t.text
	var shift int32 // how much further on the present place is in the new text
	differs := int32(commonPrefix(old, text))

	const deepest = 16
	var open [deepest]*node // the containers whose end may yet move
	depth := 0
	for i := range t.nodes {
		n := &t.nodes[i]
		for ; depth > 0 && int(open[depth-1].end) <= i; depth-- {
			open[depth-1].raw.to += shift
		}
		was := n.raw
		if n.raw.from += shift; n.name.to > 0 {
			n.name = span{n.name.from + shift, n.name.to + shift}
		}
		switch {
		case was.to <= differs:
			n.raw.to += shift
		case was.from >= differs, depth == deepest:
			return false
		case n.first == '"':
			rest, err := skipString(text[n.raw.from:])
			if err != nil {
				return false
			}
			n.raw.to = int32(len(text) - len(rest))
			shift = n.raw.to - was.to
			differs = was.to + int32(commonPrefix(old[was.to:], rest))
		default:
			open[depth] = n
			depth++
		}
	}
	for _, n := range open[:depth] {
		n.raw.to += shift
	}
	t.text = text
	return int(differs) == len(old) && len(old)+int(shift) == len(text)
}

func commonPrefix(a, b string) (n int) {
	if strings.HasPrefix(b, a) {
		return len(a)
	}
	const step = 16 // which the compiler compares without a call
	limit := min(len(a), len(b))
	for n+step <= limit && a[n:n+step] == b[n:n+step] {
		n += step
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}
