package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/internal/explain"
	"github.com/toolcallvet/toolcallvet/internal/report"
)

const explainUsage = `usage: toolcallvet explain [flags] [packages]

Lists each place that handles tool calls, with the streams that it gets right
and wrong, and each place that could not be checked, with the reason.

  -v            show each failing stream, what came out and what should have
  -json         print all of it as JSON
  -witness dir  write the failing streams to files in dir
  -stream file  run a captured response through the code, or - for standard
                input, and show where the result leaves the assembler's
  -tags list    comma-separated list of build tags
  -C dir        change to dir first

Exits 0 whatever it shows, 1 if it can read no packages or cannot use a file,
and 2 on bad usage.
`

type explainOptions struct {
	options
	verbose         bool
	witness, stream string
}

func (o *explainOptions) parse(args []string) error {
	flags := flag.NewFlagSet("explain", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o.registerLoading(flags)
	flags.BoolVar(&o.verbose, "v", false, "")
	flags.BoolVar(&o.json, "json", false, "")
	flags.StringVar(&o.witness, "witness", "", "")
	flags.StringVar(&o.stream, "stream", "", "")
	return o.parsePatterns(flags, args)
}

func explainCommand(args []string) int {
	o := new(explainOptions)
	if err := o.parse(args); errors.Is(err, flag.ErrHelp) {
		return answer(explainUsage)
	} else if err != nil {
		return fail(exitUsage, fmt.Errorf(`%w (see "toolcallvet help explain")`, err))
	}
	j, err := newJob(&o.options, analyzer.New)
	if err != nil {
		return fail(exitFailed, err)
	}
	j.host.Thorough = true
	e := &explain.Explanation{Report: &j.report}
	if o.stream != "" {
		if e.Capture, err = readCapture(o.stream); err != nil {
			return fail(exitFailed, err)
		}
		j.host.Capture = &e.Capture.Capture
	}
	if err := j.analyse(context.Background()); err != nil {
		return fail(exitFailed, err)
	}
	e.Places = j.places()
	if err := o.show(e); err != nil {
		return fail(exitFailed, err)
	}
	for _, line := range append(j.report.Problems, j.notes...) {
		note("%s", line)
	}
	if !j.loadedAny() {
		return exitFailed
	}
	return exitClean
}

func (o *explainOptions) show(e *explain.Explanation) (err error) {
	if o.json {
		err = e.WriteJSON(os.Stdout)
	} else {
		style, _ := terminal(os.Stdout)
		err = write(os.Stdout, e.Text(style, o.verbose))
	}
	if err != nil || o.witness == "" {
		return err
	}
	saved, err := e.WriteWitnesses(o.witness)
	if err == nil {
		note("wrote %s to %s", report.Count(saved, "failing stream"), o.witness)
	}
	return err
}

func readCapture(name string) (*explain.Capture, error) {
	body := os.Stdin
	if name == "-" {
		name = "standard input"
	} else {
		var err error
		if body, err = os.Open(name); err != nil {
			return nil, err
		}
		defer func() { _ = body.Close() }()
	}
	capture, err := explain.ReadCapture(name, body)
	if err != nil && !errors.As(err, new(*fs.PathError)) {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return capture, err
}

func (j *job) places() (places []explain.Place) {
	for _, o := range j.outcomes {
		places = append(places, o.places...)
	}
	return places
}

func (j *job) loadedAny() bool {
	for _, o := range j.outcomes {
		if len(o.meta.GoFiles) > 0 {
			return true
		}
	}
	return false
}
