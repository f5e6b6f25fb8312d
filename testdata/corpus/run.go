package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// A run is what one build of the linter said of some checkouts. It is saved as JSON.
type run struct {
	Strict  bool // whether -strict was run too
	Explain bool // whether it has places instead of findings
	Scope   scope
	Results []result
}

// A result is one checkout's part of a run. The costs leave out the -strict run.
type result struct {
	Checkout  string
	CPU       time.Duration
	PeakBytes int64 // of the largest process
	Problems  []string
	Findings  []finding
	Places    []place `json:",omitempty"`
}

type finding struct {
	Checkout, File string
	Line, Column   int
	Decl           string
	Rule, Message  string
	HasFix         bool
	Strict         bool // reported with -strict alone
}

func (f finding) String() string {
	rule := f.Rule
	if f.Strict {
		rule += " (strict)"
	}
	message := strings.TrimPrefix(f.Message, f.Rule+": ")
	return fmt.Sprintf("%s/%s:%d %s: %s: %s", f.Checkout, f.File, f.Line, f.Decl, rule, message)
}

func (r run) findings() []finding {
	var findings []finding
	for _, result := range r.Results {
		findings = append(findings, result.Findings...)
	}
	return findings
}

func (r run) defaultFindings() []finding {
	return slices.DeleteFunc(r.findings(), func(f finding) bool { return f.Strict })
}

func (r run) has(checkout string) bool {
	return slices.ContainsFunc(r.Results, func(result result) bool { return result.Checkout == checkout })
}

func (r run) only(keep func(checkout string) bool) run {
	r.Results = slices.DeleteFunc(slices.Clone(r.Results), func(result result) bool { return !keep(result.Checkout) })
	return r
}

func (r run) cpu() (total time.Duration) {
	for _, result := range r.Results {
		total += result.CPU
	}
	return total
}

func (r run) save(file string) error {
	text, err := json.MarshalIndent(r, "", "\t")
	if err != nil {
		return err
	}
	return os.WriteFile(file, append(text, '\n'), 0o644)
}

func loadRun(file string) (run, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return run{}, err
	}
	var r run
	if err := json.Unmarshal(text, &r); err != nil {
		return run{}, fmt.Errorf("%s is not a saved run: %w", file, err)
	}
	return r, nil
}
