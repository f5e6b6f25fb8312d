package lint

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/internal/load"
)

// Breakage finds the changed files that break code outside their own package:
// its tests, or its importers in the given modules. A new struct field does so
// to an unkeyed literal. It returns the error that each such file is blamed for.
func Breakage(ctx context.Context, config load.Config, moduleDirs []string, changed map[string][]byte) (map[string]packages.Error, error) {
	var patterns []string
	for _, dir := range moduleDirs {
		patterns = append(patterns, filepath.Join(dir, "..."))
	}
	config.Tests = true
	before, err := load.List(ctx, config, patterns...)
	if err != nil {
		return nil, err
	}
	config.Overlay = changed
	after, err := load.List(ctx, config, patterns...)
	if err != nil {
		return nil, err
	}

	blamed := map[string]packages.Error{}
	sees := changesSeen(after.Packages, changed)
	for _, meta := range after.Packages {
		if len(sees[meta]) == 0 {
			continue
		}
		errs := after.Check(ctx, meta, nil).Errors
		if i := slices.IndexFunc(before.Packages, func(old *packages.Package) bool { return old.ID == meta.ID }); i >= 0 && len(errs) > 0 {
			old := before.Check(ctx, before.Packages[i], nil).Errors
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
