package library

import (
	"regexp"
	"regexp/syntax"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func addRegexp(all models) {
	all.addPure(regexp.Compile, regexp.MustCompile, regexp.Match, regexp.MatchString, regexp.QuoteMeta)
	all.charge(func(c *interp.Call) int64 {
		size := patternSize(c.Text(c.Args[0]))
		spendOnMatch(c, size)
		return product(size, 4*cellSize)
	}, "regexp.Compile", "regexp.MustCompile", "regexp.Match", "regexp.MatchString")

	type re = regexp.Regexp
	for _, method := range []any{
		(*re).Find, (*re).FindAll, (*re).FindAllIndex, (*re).FindAllString, (*re).FindAllStringIndex,
		(*re).FindAllStringSubmatch, (*re).FindAllStringSubmatchIndex, (*re).FindAllSubmatch,
		(*re).FindAllSubmatchIndex, (*re).FindIndex, (*re).FindString, (*re).FindStringIndex,
		(*re).FindStringSubmatch, (*re).FindStringSubmatchIndex, (*re).FindSubmatch, (*re).FindSubmatchIndex,
		(*re).Match, (*re).MatchString, (*re).NumSubexp, (*re).ReplaceAll, (*re).ReplaceAllLiteralString,
		(*re).ReplaceAllString, (*re).ReplaceAllStringFunc, (*re).Split, (*re).String, (*re).SubexpIndex,
		(*re).SubexpNames,
	} {
		model := pure(method)
		all[hostName(method)] = func(c *interp.Call) interp.Value {
			compiled, ok := (*hidden(c.Machine, c.Args[0], c.Receiver)).(*re)
			if !ok {
				return c.Unmodelled()
			}
			if len(c.Args) > 1 && c.Len(c.Args[1]) > shortText {
				spendOnMatch(c, patternSize(compiled.String()))
			}
			c.Spend(shortText)
			return model(c)
		}
	}
	all.charge(func(c *interp.Call) int64 { return product(c.Len(c.Args[1])+1, c.Len(c.Args[2])) },
		hostName((*re).ReplaceAll), hostName((*re).ReplaceAllString), hostName((*re).ReplaceAllLiteralString))
}

// shortText is the length up to which a match has a flat price.
const shortText = 64

// spendOnMatch charges for a search of the text in the second argument, if there is one.
func spendOnMatch(c *interp.Call, patternSize int) {
	if len(c.Args) > 1 {
		c.Spend(product(c.Len(c.Args[1]), patternSize) / 32)
	}
}

// patternSize estimates the length of a pattern's program, in which x{100} is written out.
func patternSize(pattern string) int {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return len(pattern)
	}
	var size func(*syntax.Regexp) int
	size = func(node *syntax.Regexp) int {
		total := 1
		if node.Op == syntax.OpLiteral {
			total = len(node.Rune)
		}
		for _, inner := range node.Sub {
			total += size(inner)
		}
		return total * max(1, node.Min, node.Max)
	}
	return size(parsed)
}
