package fix

import (
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// formatLines gives the added lines of after the spacing that gofmt would, and the indentation of their
// neighbours. An old line that has moved into or out of a block is indented anew.
func formatLines(before, after string, added map[int]bool) string {
	text, formatted := lines(after), formatEach(after)
	was, wasFormatted := lines(before), formatEach(before)
	moved := map[int]bool{}
	for old, now := range pairs(was, text) {
		if wasFormatted[old] != "" && formatted[now] != "" && depth(wasFormatted[old]) != depth(formatted[now]) {
			moved[now] = true
		}
	}
	result, style := make([]string, len(text)), indentation{text, formatted, func(i int) bool {
		return added[i] || moved[i]
	}}
	for i, line := range text {
		switch {
		case !style.open(i) || strings.TrimSpace(formatted[i]) == "":
		case added[i] && strings.HasSuffix(line, "\n"): // gofmt would end the last line
			line = style.at(i) + strings.TrimLeft(formatted[i], "\t")
		default:
			line = style.at(i) + strings.TrimLeft(line, " \t")
		}
		result[i] = line
	}
	return strings.Join(result, "")
}

// formatEach returns each line of text as gofmt would write it, or "" where gofmt changes more than spacing.
func formatEach(text string) []string {
	old, formatted := lines(text), lines(gofmt(text))
	each := make([]string, len(old))
	for i, j := range pairs(old, formatted) {
		each[i] = formatted[j]
	}
	return each
}

// pairs maps the lines of a to those of b that are the same but for spacing.
func pairs(a, b []string) map[int]int {
	squeeze := func(lines []string) []string {
		squeezed := make([]string, len(lines))
		for i, line := range lines {
			squeezed[i] = strings.Join(strings.Fields(line), "")
		}
		return squeezed
	}
	paired, from, shift := map[int]int{}, 0, 0
	for _, diff := range append(lcs.DiffLines(squeeze(a), squeeze(b)), lcs.Diff{Start: len(a)}) {
		for i := from; i < diff.Start; i++ {
			paired[i] = i + shift
		}
		from, shift = diff.End, diff.ReplEnd-diff.End
	}
	return paired
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func depth(formatted string) int { return len(indentOf(formatted)) }

// An indentation learns from the lines that stay how a file indents.
type indentation struct {
	text, formatted []string
	open            func(line int) bool // the line is yet to be indented
}

func (n indentation) stays(i int) bool { return !n.open(i) && strings.TrimSpace(n.formatted[i]) != "" }

// at returns the indentation for line i: that of a neighbour in its block, or else some steps more than the
// block's head.
func (n indentation) at(i int) string {
	want, head := depth(n.formatted[i]), ""
	steps := want
	for _, step := range []int{1, -1} {
		for j := i + step; j >= 0 && j < len(n.text); j += step {
			have := depth(n.formatted[j])
			if !n.stays(j) || have > want {
				continue
			}
			if have == want {
				return indentOf(n.text[j])
			}
			head, steps = indentOf(n.text[j]), want-have
			break
		}
	}
	return head + strings.Repeat(n.unit(), steps)
}

// unit returns one step of indentation.
func (n indentation) unit() string {
	for i, line := range n.text {
		if n.stays(i) && depth(n.formatted[i]) == 1 && indentOf(line) != "" {
			return indentOf(line)
		}
	}
	return "\t"
}
