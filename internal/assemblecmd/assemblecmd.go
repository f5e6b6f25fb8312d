// Package assemblecmd implements "toolcallvet assemble".
package assemblecmd

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
	"github.com/toolcallvet/toolcallvet/internal/report"
)

const usage = `usage: toolcallvet assemble [-strict] [FILE]

Prints the reply in a captured response stream as JSON: its calls, text,
reasoning, finish reason and usage. With no FILE, or -, reads standard input.

The capture is server-sent events, JSON lines or Bedrock's binary frames, and
may start with the head that curl -i prints. The format is told from the events:
chat completions, Responses, Anthropic, Gemini, Interactions, Ollama, Cohere or
Bedrock. Repairs of providers' quirks are noted on standard error.

  -strict  refuse a stream that needs a repair

Exits 0 with the reply, 1 if the stream or a call in it is bad, 2 on bad usage.
`

// Run takes the arguments after "assemble" and returns the exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	note := func(message string) {
		_, _ = fmt.Fprintln(stderr, "toolcallvet assemble:", report.Escape(message)) // it may quote a provider
	}

	opts := wire.Options{ToEOF: true}
	flags := flag.NewFlagSet("assemble", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&opts.Strict, "strict", false, "")
	err := flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		_, _ = io.WriteString(stdout, usage)
		return 0
	}
	if err == nil && flags.NArg() > 1 {
		err = errors.New("want at most one file, after any flags")
	}
	if err != nil {
		note(err.Error())
		_, _ = io.WriteString(stderr, usage)
		return 2
	}

	name, body := "standard input", stdin
	if flags.NArg() == 1 && flags.Arg(0) != "-" {
		name = flags.Arg(0)
		file, err := open(name)
		if err != nil {
			note(err.Error())
			return 1
		}
		defer func() { _ = file.Close() }()
		body = file
	}

	reply, err := wire.ReadReply(body, opts)
	for _, r := range reply.Repairs {
		note(name + ": " + describe(r))
	}
	if err != nil {
		note(name + ": " + err.Error())
	}
	for _, bad := range reply.BadCalls {
		note(name + ": " + bad.Err.Error())
		if err == nil {
			err = bad.Err
		}
	}
	if err := printResult(stdout, reply, err); err != nil {
		note(err.Error())
		return 1
	}
	if err != nil {
		return 1
	}
	return 0
}

// open refuses a directory, which would otherwise read as a truncated stream.
func open(name string) (*os.File, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a directory", name)
	}
	return os.Open(name)
}

func describe(r assembler.Repair) string {
	if r.Call < 0 {
		return "repaired " + r.Quirk
	}
	return fmt.Sprintf("line %d: repaired %s in call %d", r.Line, r.Quirk, r.Call)
}
