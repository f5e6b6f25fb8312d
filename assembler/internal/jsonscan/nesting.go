package jsonscan

// Nesting follows the brackets of JSON text that arrives in pieces. It checks
// nothing else. The zero value is ready.
type Nesting struct {
	depth, deepest    int
	inString, escaped bool
}

// Scan takes the next piece.
func (n *Nesting) Scan(piece string) {
	for i := range len(piece) {
		switch c := piece[i]; {
		case n.escaped:
			n.escaped = false
		case c == '"':
			n.inString = !n.inString
		case n.inString:
			n.escaped = c == '\\'
		case c == '{' || c == '[':
			n.depth++
			n.deepest = max(n.deepest, n.depth)
		case c == '}' || c == ']':
			n.depth--
		}
	}
}

// Closed reports whether a bracket was opened and none is open now.
func (n *Nesting) Closed() bool { return n.deepest > 0 && n.depth <= 0 }

// Deepest returns the most brackets that were open at once.
func (n *Nesting) Deepest() int { return n.deepest }
