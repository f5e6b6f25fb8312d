// Package lsp is the language server behind "toolcallvet lsp".
//
// One goroutine owns all state. It handles the editor's messages in order, and
// checks packages whenever no message waits, so a burst of typing costs one check.
// That check is by patterns alone. Runs follow in the background (background.go).
package lsp

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

const usage = `usage: toolcallvet lsp

Serves the Language Server Protocol on standard input and output.
An editor starts it; docs/editors.md has the set-ups.
`

// heapFloor makes garbage collections rarer: each must mark all the kept types,
// and would otherwise come at every other keystroke. Its pages are never touched.
const heapFloor = 32 << 20

// Run serves one editor and returns the exit status: 0 after an orderly
// shutdown, 1 if the editor went away without one, 2 for bad arguments.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("lsp", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() { _, _ = fmt.Fprint(stderr, usage) }
	flags.Bool("stdio", true, "the only transport; some clients always ask for it")
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		return 2
	case flags.NArg() > 0:
		flags.Usage()
		return 2
	}
	defer runtime.KeepAlive(make([]byte, heapFloor))
	return serve(analyzer.New, stdin, stdout, stderr)
}

func serve(rules ruleSet, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	logger := log.New(stderr, "toolcallvet lsp: ", 0)
	s := newServer(rules, connect(ctx, stop, stdin, stdout, logger), stop, logger)
	s.run(ctx)
	if s.phase != shutDown {
		return 1
	}
	return 0
}

// watchEditor calls gone when the process ends. Usually standard input closes
// first, but another child of the editor may hold the pipe open.
func watchEditor(ctx context.Context, pid int, gone func()) {
	editor, err := os.FindProcess(pid)
	if err != nil {
		return
	}
	ended := func() bool { return errors.Is(editor.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if ended() {
		return // The number belongs to another machine or container.
	}
	go func() {
		for ticks := time.Tick(time.Second); !ended(); {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
		}
		gone()
	}()
}
