package rule

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// A Directive is a comment of the form "//toolcallvet:ignore RULE[,RULE] reason".
type Directive struct {
	*ast.Comment
	Rules  []string
	Reason string
	group  *ast.CommentGroup
}

// Directives returns those of a file.
func Directives(file *ast.File) []Directive {
	var directives []Directive
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !strings.HasPrefix(comment.Text, "//toolcallvet:") {
				continue
			}
			// What follows a second // is a comment on the directive.
			text, _, _ := strings.Cut(comment.Text, " // ")
			words := strings.Fields(text)
			directive := Directive{Comment: comment, group: group}
			if words[0] != "//toolcallvet:ignore" {
				continue
			}
			if len(words) > 1 {
				directive.Rules, directive.Reason = strings.Split(words[1], ","), strings.Join(words[2:], " ")
			}
			directives = append(directives, directive)
		}
	}
	return directives
}

// covering returns the directive for a rule on the line of pos, or in the comment right above it.
func covering(fset *token.FileSet, file *ast.File, name string, pos token.Pos) *ast.Comment {
	line := func(pos token.Pos) int { return fset.PositionFor(pos, false).Line }
	for _, directive := range Directives(file) {
		if !slices.Contains(directive.Rules, name) {
			continue
		}
		if line(directive.Pos()) == line(pos) ||
			line(directive.group.End()) == line(pos)-1 && !trailsCode(file, directive.Comment, line) {
			return directive.Comment
		}
	}
	return nil
}

// trailsCode reports whether comment ends a line of code, and so speaks of that line alone.
func trailsCode(file *ast.File, comment *ast.Comment, line func(token.Pos) int) (trails bool) {
	at := line(comment.Pos())
	ast.Inspect(file, func(node ast.Node) bool {
		if _, isComment := node.(*ast.CommentGroup); node == nil || isComment || node.Pos() > comment.Pos() ||
			line(node.End()) < at {
			return false
		}
		trails = trails || line(node.Pos()) == at || line(node.End()) == at
		return !trails
	})
	return trails
}
