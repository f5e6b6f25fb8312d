// Toolcallvet finds and fixes mistakes in Go code that accumulates streamed LLM tool calls.
//
// Usage:
//
//	toolcallvet [flags] [packages]
//	go vet -vettool=$(which toolcallvet) [packages]
//
// Run "toolcallvet help" for the rules, the flags and the other commands.
package main

import (
	"fmt"
	"os"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/internal/assemblecmd"
	"github.com/toolcallvet/toolcallvet/internal/lsp"
	"github.com/toolcallvet/toolcallvet/internal/report"
)

// Exit codes.
const (
	exitClean    = 0
	exitFailed   = 1
	exitUsage    = 2
	exitFindings = 3
)

func main() {
	if calledByGo(os.Args[1:]) {
		vet(os.Args[1:])
	}
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	args, err := changeDir(args)
	if err != nil {
		return fail(exitUsage, err)
	}
	if len(args) > 0 {
		switch args[0] {
		case "assemble":
			return assemblecmd.Run(args[1:], os.Stdin, os.Stdout, os.Stderr)
		case "explain":
			return explainCommand(args[1:])
		case "lsp":
			return lsp.Run(args[1:], os.Stdin, os.Stdout, os.Stderr)
		case "help":
			return help(args[1:])
		case "version":
			return printVersion(args[1:])
		}
	}
	return standalone(args, analyzer.New)
}

// note writes one line to standard error.
func note(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "toolcallvet:", report.Escape(fmt.Sprintf(format, args...)))
}

func fail(code int, err error) int {
	note("%v", err)
	return code
}

// answer writes text to standard output as the whole result of a command.
func answer(text string) int {
	if err := write(os.Stdout, text); err != nil {
		return fail(exitFailed, err)
	}
	return exitClean
}
