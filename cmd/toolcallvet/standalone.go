package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/internal/explain"
	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/load"
	"github.com/toolcallvet/toolcallvet/internal/report"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// A job is one run of the standalone command.
type job struct {
	*options
	config    load.Config
	analyzers []*analysis.Analyzer
	host      runs.Host
	program   *load.Program
	outcomes  []*outcome // one per package of the program
	patch     string     // for -diff
	fixed     []lint.Finding
	notes     []string // worth saying, yet no failure
	report    report.Report
}

// An outcome is what is kept of a package once its syntax and types are dropped.
type outcome struct {
	meta    *packages.Package
	errors  []packages.Error
	failure error // of a pass
	source  map[string][]byte
	found   []lint.Finding // in source
	places  []explain.Place
	repair  lint.Repair
}

// heapFloor delays the first garbage collection, as nearly all that loading
// allocates early on stays alive. Its pages are never touched, so cost nothing.
const heapFloor = 48 << 20

// standalone analyses packages with the passes that newRules returns.
func standalone(args []string, newRules func(analyzer.Config) []*analysis.Analyzer) int {
	options, err := parseOptions(args)
	if errors.Is(err, flag.ErrHelp) {
		return help(nil)
	}
	if err != nil {
		return fail(exitUsage, fmt.Errorf(`%w (see "toolcallvet help")`, err))
	}
	j, err := newJob(options, newRules)
	if err != nil {
		return fail(exitFailed, err)
	}
	j.host.Prove = j.showsFixes()
	if err := j.analyse(context.Background()); err != nil {
		j.problem("%v", err)
	}
	if j.diff {
		j.preview()
	} else if j.fix {
		j.write()
	}
	for _, o := range j.outcomes {
		failure, _ := errors.AsType[*lint.PassError](o.failure)
		pkg := report.Package{ID: o.meta.ID, Findings: o.found, Failure: failure}
		j.report.Packages = append(j.report.Packages, pkg)
	}
	if err := j.print(); err != nil {
		return fail(exitFailed, err)
	}
	switch {
	case len(j.report.Problems) > 0:
		return exitFailed
	case len(j.report.Findings()) > 0 || j.patch != "":
		return exitFindings
	}
	return exitClean
}

func newJob(options *options, newRules func(analyzer.Config) []*analysis.Analyzer) (*job, error) {
	dir, err := os.Getwd()
	return &job{
		options:   options,
		config:    load.Config{Dir: dir, BuildFlags: options.buildFlags},
		analyzers: newRules(options.config()),
		report:    report.Report{Dir: dir},
	}, err
}

// analyse fills in j.outcomes. It touches no file.
func (j *job) analyse(ctx context.Context) (err error) {
	defer runtime.KeepAlive(make([]byte, heapFloor))
	screen := io.Discard
	if _, ok := terminal(os.Stderr); ok {
		screen = os.Stderr
	}
	progress := startProgress(screen, "listing packages")
	defer progress.stop()
	if j.program, err = load.List(ctx, j.config, j.patterns...); err != nil {
		return err
	}

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var done atomic.Int64
	for _, meta := range j.program.Packages {
		o := &outcome{meta: meta, errors: meta.Errors}
		j.outcomes = append(j.outcomes, o)
		group.Go(func() error {
			progress.set(fmt.Sprintf("analysing package %d of %d", done.Add(1), len(j.program.Packages)))
			if j.program.Relevant(meta, nil) {
				j.analysePackage(ctx, o)
			}
			return nil
		})
	}
	err = group.Wait()
	j.collectProblems()
	j.collectNotes()
	if j.fix || j.diff {
		progress.set("checking the fixes")
		j.protectDependents(ctx)
		j.explainRejected()
	}
	return err
}

func (j *job) analysePackage(ctx context.Context, o *outcome) {
	pkg := j.program.Check(ctx, o.meta, nil)
	o.errors = pkg.Errors
	var ran *runs.Report
	o.found, ran, o.failure = lint.Examine(j.analyzers, pkg, j.host)
	o.places = explain.Places(pkg, ran, j.host.Capture)
	if (j.fix || j.diff) && o.failure == nil && editable(o.meta) && slices.ContainsFunc(o.found, hasFix) {
		o.source = pkg.Source
		o.repair, o.failure = lint.FixAll(ctx, j.program, j.analyzers, pkg, o.found, fixable(o.meta))
	}
}
