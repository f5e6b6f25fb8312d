// Package rule turns a query on the model into an analyzer. Every finding passes
// through it, so tiers, directives and generated files mean the same for all rules.
package rule

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
)

// A Rule is one kind of mistake.
type Rule struct {
	Name string
	Page string // Markdown: a one-line summary, a blank line, the rest
	// Run is nil for a rule that only runs report under.
	Run func(*Check)
	// Scan is a pattern that looks at a package's types and syntax once, and at no trace.
	Scan func(*Check, *model.Model)
}

// URL returns the address of a pass's page.
func URL(name string) string {
	return "https://github.com/toolcallvet/toolcallvet/blob/main/docs/rules/" + name + ".md"
}

// Generated reports whether a program wrote file. cgo's copy of a file stands for the original.
func Generated(file *ast.File) bool {
	return ast.IsGenerated(file) && !strings.Contains(file.Comments[0].Text(), "cmd/cgo")
}

// headEnd keeps the underline off the bodies of loops and literals.
func headEnd(node ast.Node) token.Pos {
	if literal, ok := node.(*ast.CompositeLit); ok {
		return literal.Lbrace + 1
	}
	if body := edit.Body(node); body != nil {
		return body.Lbrace
	}
	return node.End()
}
