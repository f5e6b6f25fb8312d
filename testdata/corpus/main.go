// Score measures a build of toolcallvet on a folder of checkouts, against labelled sites. See README.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"time"
)

type options struct {
	linter           linter
	dir              string
	repos            *regexp.Regexp
	scope            scope
	unlabelled, list bool
	load, save, base string
	labels           []string
}

func main() {
	if err := score(parseFlags(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "score:", err)
		os.Exit(1)
	}
}

func parseFlags() options {
	o := options{repos: regexp.MustCompile(""), scope: mentioning}
	flag.StringVar(&o.linter.binary, "linter", "toolcallvet", "the `binary` to measure")
	flag.StringVar(&o.dir, "dir", ".", "the `folder` of checkouts, each named OWNER+NAME@COMMIT8")
	flag.Func("repos", "only the checkouts whose name matches this `regexp`", func(text string) (err error) {
		o.repos, err = regexp.Compile(text)
		return err
	})
	flag.Var(&o.scope, "packages", "lint the `labelled` packages, those mentioning tool calls, or all")
	flag.BoolVar(&o.unlabelled, "unlabelled", false, "also lint the checkouts that have no labels")
	flag.BoolVar(&o.linter.strict, "strict", false, "lint a second time with -strict, and score the strict tier")
	flag.BoolVar(&o.linter.vet, "vet", false, "lint through go vet, which compiles the dependencies")
	flag.BoolVar(&o.linter.explain, "explain", false, "score the verdicts of explain, instead of the findings")
	flag.DurationVar(&o.linter.timeout, "timeout", 10*time.Minute, "the limit for one call of the linter")
	flag.BoolVar(&o.list, "list", false, "print every finding")
	flag.StringVar(&o.save, "save", "", "save the run in this `file`")
	flag.StringVar(&o.load, "load", "", "score the run saved in this `file`, and lint nothing")
	flag.StringVar(&o.base, "compare", "", "print what differs from the run saved in this `file`")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: score [flags] LABELS.tsv...")
		flag.PrintDefaults()
	}
	flag.Parse()
	o.labels = flag.Args()
	return o
}

func score(o options, w io.Writer) error {
	lints := o.linter.vet || o.linter.strict || o.list || o.base != ""
	if o.linter.explain && lints {
		return errors.New("-explain gives no findings, so it cannot go with -vet, -strict, -list or -compare")
	}
	sites, err := readSites(o.labels)
	if err != nil {
		return err
	}
	names, err := o.checkouts(sites)
	if err != nil {
		return err
	}
	sites = slices.DeleteFunc(sites, func(s site) bool { return !slices.Contains(names, s.checkout) })
	var base run
	if o.base != "" {
		if base, err = loadRun(o.base); err != nil {
			return err
		}
	}
	current, err := o.run(names, sites)
	if err != nil {
		return err
	}
	if o.save != "" {
		// A long run is worth printing even if it could not be saved.
		err = current.save(o.save)
	}

	if o.linter.explain {
		_, writeErr := io.WriteString(w, problems(current)+verdicts(current, sites))
		return errors.Join(err, writeErr)
	}
	text := costs(current)
	if o.list {
		text += section("Findings", current.findings())
	}
	text += misses(current, sites) + alarms(current, sites) + recall(current, sites) + totals(current)
	if o.base != "" {
		text += compare(base, current)
	}
	_, writeErr := io.WriteString(w, text)
	return errors.Join(err, writeErr)
}

// checkouts returns the names of the checkouts to score. One that is labelled but absent is among them, so
// that its bugs count as missed.
func (o options) checkouts(sites []site) ([]string, error) {
	var names []string
	for _, s := range sites {
		names = append(names, s.checkout)
	}
	if o.unlabelled {
		entries, err := os.ReadDir(o.dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if checkoutName.MatchString(entry.Name()) {
				names = append(names, entry.Name())
			}
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !o.repos.MatchString(name) })
	if len(names) == 0 {
		return nil, errors.New("no checkout is selected: name a file of labels, and check -repos")
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func (o options) run(names []string, sites []site) (run, error) {
	if o.load == "" {
		return o.linter.lintAll(o.dir, names, o.scope, sites)
	}
	saved, err := loadRun(o.load)
	if err != nil {
		return run{}, err
	}
	if saved.Explain != o.linter.explain {
		return run{}, fmt.Errorf("%s was saved with -explain=%t", o.load, saved.Explain)
	}
	for _, name := range names {
		if !saved.has(name) {
			return run{}, fmt.Errorf("%s has no run of %s", o.load, name)
		}
	}
	return saved.only(func(name string) bool { return slices.Contains(names, name) }), nil
}
