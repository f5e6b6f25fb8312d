package main

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/lint"
)

func hasFix(f lint.Finding) bool { return len(f.Edits) > 0 }

// showsFixes reports whether the output has fixes in it, so that they are worth proving. Plain lines have none.
func (o *options) showsFixes() bool {
	_, interactive := terminal(os.Stdout)
	return o.fix || o.diff || o.json || o.sarif || interactive
}

// editable spares vendored code and the module cache, as go vet -fix does.
func editable(meta *packages.Package) bool {
	return meta.Module == nil || meta.Module.Main
}

// fixable returns a test for the findings of meta whose fixes the command may write.
func fixable(meta *packages.Package) func(lint.Finding) bool {
	return func(f lint.Finding) bool { return hasFix(f) && !linksOut(meta, f.Start.Filename) }
}

// linksOut reports whether a symbolic link takes a file of meta out of its module, or may.
func linksOut(meta *packages.Package, name string) bool {
	home := filepath.Dir(name)
	if meta.Module != nil {
		home = meta.Module.Dir
	}
	home, homeErr := filepath.EvalSymlinks(home)
	name, nameErr := filepath.EvalSymlinks(name)
	inside, relErr := filepath.Rel(home, name)
	return errors.Join(homeErr, nameErr, relErr) != nil || !filepath.IsLocal(inside)
}

// protectDependents withdraws the fixes to declarations that would break other code.
func (j *job) protectDependents(ctx context.Context) {
	var repairs []*lint.Repair
	for _, o := range j.outcomes {
		repairs = append(repairs, &o.repair)
	}
	if err := lint.Protect(ctx, j.config, repairs...); err != nil {
		j.problem("fixed nothing, as the result could not be checked: %v", err)
		for _, repair := range repairs {
			*repair = lint.Repair{}
		}
	}
}

// explainRejected says why a finding that offers a fix is still there.
func (j *job) explainRejected() {
	skipped := func(f lint.Finding, why string) {
		j.notes = append(j.notes, "skipped a fix in "+j.report.Rel(f.Start.Filename)+why+": "+f.Rule+": "+f.FixTitle)
	}
	for _, o := range j.outcomes {
		if cause := o.repair.Breaks; cause != nil {
			j.notes = append(j.notes,
				"left the declarations in "+o.meta.ID+" alone, as the fix would break "+j.describe(*cause))
		}
		for _, f := range o.repair.Rejected {
			skipped(f, " that would not compile")
		}
		for _, f := range o.repair.Withheld {
			skipped(f, " that would leave a finding behind")
		}
		for _, f := range o.found {
			if editable(o.meta) && hasFix(f) && linksOut(o.meta, f.Start.Filename) {
				skipped(f, ", which links out of the module")
			}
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
			return slices.ContainsFunc(o.repair.Fixed, same) ||
				!slices.ContainsFunc(inFile(o.repair.Left, f.Start.Filename), alike)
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
