package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A linter is a build of toolcallvet, and the way to call it.
type linter struct {
	binary      string
	vet, strict bool
	explain     bool
	timeout     time.Duration
}

const exitFindings = 3

func (l linter) lintAll(dir string, checkouts []string, scope scope, sites []site) (r run, err error) {
	// Both paths must hold from other directories, and the go command prints paths with their links resolved.
	if l.binary, err = exec.LookPath(l.binary); err != nil {
		return run{}, err
	}
	if l.binary, err = resolve(l.binary); err != nil {
		return run{}, err
	}
	if dir, err = resolve(dir); err != nil {
		return run{}, err
	}
	r = run{Strict: l.strict, Explain: l.explain, Scope: scope}
	for _, name := range checkouts {
		var labelledDirs []string
		for _, s := range sites {
			if s.checkout == name {
				labelledDirs = append(labelledDirs, path.Dir(s.file))
			}
		}
		r.Results = append(r.Results, l.lint(filepath.Join(dir, name), scope, labelledDirs))
	}
	return r, nil
}

func resolve(file string) (string, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(file)
}

func (l linter) lint(root string, scope scope, labelledDirs []string) result {
	usual := result{Checkout: filepath.Base(root)}
	strict := usual
	modules, err := scope.packages(os.DirFS(root), labelledDirs)
	if err != nil {
		usual.Problems = []string{err.Error()}
	}
	for _, module := range slices.Sorted(maps.Keys(modules)) {
		for patterns := range l.batches(modules[module]) {
			l.call(&usual, root, module, patterns)
			if l.strict {
				l.call(&strict, root, module, append([]string{"-strict"}, patterns...))
			}
		}
	}
	for _, f := range strict.Findings {
		if !slices.ContainsFunc(usual.Findings, func(known finding) bool { return byPlace(known, f) == 0 }) {
			f.Strict = true
			usual.Findings = append(usual.Findings, f)
		}
	}
	for _, problem := range strict.Problems {
		if !slices.Contains(usual.Problems, problem) {
			usual.Problems = append(usual.Problems, "with -strict: "+problem)
		}
	}
	slices.SortFunc(usual.Findings, func(a, b finding) int {
		return cmp.Or(byPlace(a, b), cmp.Compare(a.Message, b.Message))
	})
	// go vet can report a finding for both a package and its test variant.
	usual.Findings = slices.Compact(usual.Findings)
	return usual
}

func byPlace(a, b finding) int {
	return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Rule, b.Rule))
}

// batches gives go vet one package at a time, since it analyses none if any fails to load.
func (l linter) batches(patterns []string) iter.Seq[[]string] {
	if l.vet {
		return slices.Chunk(patterns, 1)
	}
	return slices.Chunk(patterns, len(patterns))
}

// call runs the linter once in a module, and adds the outcome to r.
func (l linter) call(r *result, root, module string, args []string) {
	ctx, cancel := context.WithTimeout(context.Background(), l.timeout)
	defer cancel()
	argv, add := []string{l.binary, "-json"}, r.addOutput
	switch {
	case l.vet:
		argv = []string{"go", "vet", "-vettool=" + l.binary, "-json"}
	case l.explain:
		argv, add = []string{l.binary, "explain", "-json"}, r.addPlaces
	}
	cmd := exec.CommandContext(ctx, argv[0], append(argv[1:], args...)...)
	cmd.Dir = filepath.Join(root, module)
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GONOPROXY=none", "GOTOOLCHAIN=local")
	cmd.WaitDelay = time.Second
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr

	err := cmd.Run()
	if state := cmd.ProcessState; state != nil {
		r.CPU += state.UserTime() + state.SystemTime()
		r.PeakBytes = max(r.PeakBytes, peakBytes(state))
	}
	switch {
	case ctx.Err() != nil:
		r.Problems = append(r.Problems, fmt.Sprintf("stopped after %v", l.timeout))
	case err != nil && cmd.ProcessState.ExitCode() != exitFindings:
		r.Problems = append(r.Problems, fmt.Sprintf("%v: %s", err, strings.Join(strings.Fields(stderr.String()), " ")))
	}
	if err := add(&stdout, root); err != nil {
		r.Problems = append(r.Problems, "unreadable output: "+err.Error())
	}
}
