package main

import (
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/internal/report"
)

const overview = `toolcallvet finds and fixes mistakes in Go code that accumulates streamed LLM tool calls.

Usage:
  toolcallvet [flags] [packages]    analyse packages, such as ./...
  toolcallvet explain [packages]    show what was checked, and on which streams
  toolcallvet help [RULE]           print this text, or a rule's page
  toolcallvet assemble [flags]      rebuild the reply in a recorded stream
  toolcallvet lsp                   serve an editor on standard input and output
  toolcallvet version               print the version
  go vet -vettool=$(which toolcallvet) [flags] [packages]
`

const closing = `
Silence a finding with "//toolcallvet:ignore RULE reason" on or above its line.
The exit code is 0 when clean, 3 with findings, 1 when something could not be
analysed or written, and 2 for a mistake in the arguments.
`

func usage() string {
	var out strings.Builder
	row := func(name, text string) { fmt.Fprintf(&out, "  %-13s %s\n", name, text) }
	out.WriteString(overview + "\nRules:\n")
	for _, rule := range analyzer.New(analyzer.Config{}) {
		row(rule.Name, report.Summary(rule))
	}
	out.WriteString("\nFlags:\n")
	new(options).flagSet().VisitAll(func(f *flag.Flag) {
		if value, text := flag.UnquoteUsage(f); text != "" {
			row("-"+f.Name+" "+value, text)
		}
	})
	row("-RULE=false", "leave a rule out")
	row("-RULE", "run only the rules so named")
	return out.String() + closing
}

func help(args []string) int {
	switch {
	case len(args) == 0:
		return answer(usage())
	case len(args) > 1:
		return fail(exitUsage, errors.New("help takes one rule"))
	case args[0] == "assemble" || args[0] == "explain" || args[0] == "lsp":
		return run([]string{args[0], "-h"})
	}
	var names []string
	for _, rule := range analyzer.New(analyzer.Config{}) {
		if rule.Name == args[0] {
			return answer(strings.TrimSpace(rule.Doc) + "\n")
		}
		names = append(names, rule.Name)
	}
	return fail(exitUsage, fmt.Errorf("unknown rule %q: the rules are %s", args[0], strings.Join(names, ", ")))
}
