package lint

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/load"
)

// Protect redoes, without the fixes that change a declaration, each repair that would break code outside
// its package: tests, importers in any main module, or files behind build tags. A new struct field does
// so to an unkeyed literal.
func Protect(ctx context.Context, config load.Config, repairs ...*Repair) error {
	changed := map[string][]byte{}
	for _, repair := range repairs {
		for name, fixed := range repair.Files {
			if repair.meta.Module != nil && !load.SameDeclarations(repair.source[name], fixed) {
				changed[name] = fixed
			}
		}
	}
	if len(changed) == 0 {
		return nil
	}
	blamed, err := breakage(ctx, config, changed)
	if err != nil {
		return err
	}
	for _, repair := range repairs {
		for _, name := range slices.Sorted(maps.Keys(repair.Files)) {
			if cause, breaks := blamed[name]; breaks {
				if *repair, err = repair.redo(ctx, keepsDeclarations); err != nil {
					return err
				}
				repair.Breaks = &cause
				break
			}
		}
	}
	return nil
}

func keepsDeclarations(f Finding) bool {
	return load.SameDeclarations(f.Source, fix.Apply(f.Source, f.Edits))
}

// breakage checks the main modules with and without the changed files, and returns
// the new error that each of those is blamed for.
func breakage(ctx context.Context, config load.Config, changed map[string][]byte) (map[string]packages.Error, error) {
	modules, err := mainModules(ctx, config)
	if err != nil {
		return nil, err
	}
	var patterns []string
	for _, dir := range modules {
		patterns = append(patterns, filepath.Join(dir, "..."))
	}
	config.Tests = true
	before, err := load.List(ctx, config, patterns...)
	if err != nil {
		return nil, err
	}
	unsaved := config.Overlay
	config.Overlay = map[string][]byte{}
	maps.Copy(config.Overlay, unsaved)
	maps.Copy(config.Overlay, changed)
	after, err := load.List(ctx, config, patterns...)
	if err != nil {
		return nil, err
	}
	sees := changesSeen(after.Packages, changed)
	tagged, err := taggedUnits(modules, after.Packages, sees)
	if err != nil {
		return nil, err
	}

	blamed := map[string]packages.Error{}
	for _, meta := range slices.Concat(after.Packages, tagged) {
		if len(sees[meta]) == 0 {
			continue
		}
		errs := after.Check(ctx, meta, nil).Errors
		if len(errs) > 0 {
			old := before.Check(ctx, meta, nil).Errors
			errs = slices.DeleteFunc(errs, func(err packages.Error) bool {
				return slices.ContainsFunc(old, func(known packages.Error) bool { return known.Msg == err.Msg })
			})
		}
		if len(errs) > 0 {
			for name := range sees[meta] {
				blamed[name] = errs[0]
			}
		}
	}
	return blamed, nil
}

// mainModules returns the directories of the modules in go.work, or that of the one module.
func mainModules(ctx context.Context, config load.Config) ([]string, error) {
	cmd := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}")
	cmd.Dir = config.Dir
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("listing the main modules: %w", err)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' || r == '\r' }), nil
}

// changesSeen returns, for each package, the changed files in it or in anything it imports.
func changesSeen(roots []*packages.Package, changed map[string][]byte) map[*packages.Package]map[string]bool {
	sees := map[*packages.Package]map[string]bool{}
	for meta := range packages.Postorder(roots) {
		sees[meta] = map[string]bool{}
		for _, name := range meta.GoFiles {
			if changed[name] != nil {
				sees[meta][name] = true
			}
		}
		for _, imported := range meta.Imports {
			maps.Copy(sees[meta], sees[imported])
		}
	}
	return sees
}
