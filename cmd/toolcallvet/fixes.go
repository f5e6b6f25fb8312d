package main

import (
	"context"
	"maps"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/load"
)

func hasFix(f lint.Finding) bool { return len(f.Edits) > 0 }

// editable spares vendored code and the module cache, as go vet -fix does.
func editable(meta *packages.Package) bool {
	return meta.Module == nil || meta.Module.Main
}

// protectDependents withdraws the fixes to declarations that would break a test or an importer.
func (j *job) protectDependents(ctx context.Context) {
	changed := map[string][]byte{}
	modules := map[string]bool{}
	for _, o := range j.outcomes {
		for name, fixed := range o.repair.Files {
			if o.meta.Module != nil && !load.SameDeclarations(o.source[name], fixed) {
				changed[name] = fixed
			}
		}
		if o.meta.Module != nil && o.meta.Module.Main {
			modules[o.meta.Module.Dir] = true
		}
	}
	if len(changed) == 0 {
		return
	}
	blamed, err := lint.Breakage(ctx, j.config, slices.Sorted(maps.Keys(modules)), changed)
	if err != nil {
		j.problem("fixed nothing, as the result could not be checked: %v", err)
	}
	for _, o := range j.outcomes {
		if err != nil {
			o.repair = lint.Repair{}
			continue
		}
		i := slices.IndexFunc(o.meta.GoFiles, func(name string) bool { return blamed[name].Msg != "" })
		if i < 0 {
			continue
		}
		j.notes = append(j.notes, "left the declarations in "+o.meta.ID+" alone, as the fix would break "+j.describe(blamed[o.meta.GoFiles[i]]))
		o.repair, o.failure = lint.FixAll(ctx, j.program, j.analyzers, j.program.Check(ctx, o.meta, o.source), func(f lint.Finding) bool {
			return load.SameDeclarations(f.Source, fix.Apply(f.Source, f.Edits))
		})
	}
}

// explainRejected says why a finding that offers a fix is still there.
func (j *job) explainRejected() {
	for _, o := range j.outcomes {
		for _, f := range o.repair.Rejected {
			j.notes = append(j.notes, "skipped a fix in "+j.report.Rel(f.Start.Filename)+" that would not compile: "+f.Rule+": "+f.FixTitle)
		}
	}
}

// preview turns the repairs into a patch, and leaves the findings that it does not cover.
func (j *job) preview() {
	for _, o := range j.outcomes {
		if len(o.repair.Files) == 0 {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(o.repair.Files)) {
			j.patch += j.report.Diff(name, o.source[name], o.repair.Files[name])
		}
		// Positions in Left, and in later rounds of Fixed, are not those on disk.
		o.found = slices.DeleteFunc(o.found, func(f lint.Finding) bool {
			same := func(fixed lint.Finding) bool { return lint.Compare(f, fixed) == 0 }
			alike := func(left lint.Finding) bool { return left.Rule == f.Rule }
			return slices.ContainsFunc(o.repair.Fixed, same) || !slices.ContainsFunc(inFile(o.repair.Left, f.Start.Filename), alike)
		})
	}
}

// write saves the repairs, and leaves the findings that are then in the files.
func (j *job) write() {
	// An interrupt waits for the file in hand, so that no temporary file is left.
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	for _, o := range j.outcomes {
		unwritten := len(o.repair.Files)
		for _, name := range slices.Sorted(maps.Keys(o.repair.Files)) {
			if interrupted.Err() != nil {
				j.problem("interrupted before %s was fixed", j.report.Rel(name))
				return
			}
			if err := fix.WriteFile(name, o.source[name], o.repair.Files[name]); err != nil {
				j.problem("could not fix %s: %v", j.report.Rel(name), err)
				continue
			}
			j.fixed = append(j.fixed, inFile(o.repair.Fixed, name)...)
			o.found = slices.DeleteFunc(o.found, func(f lint.Finding) bool { return f.Start.Filename == name })
			o.found = append(o.found, inFile(o.repair.Left, name)...)
			if unwritten--; unwritten == 0 {
				o.found = o.repair.Left // a fix may settle a finding in another file
			}
		}
	}
}

func inFile(findings []lint.Finding, name string) []lint.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f lint.Finding) bool { return f.Start.Filename != name })
}
