package lint

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
)

// taggedUnits returns a package for each file of the modules that build tags leave out: that file with the listed
// ones of its package. It adds them to sees. They may have errors of their own, such as a function declared twice.
func taggedUnits(
	modules []string, listed []*packages.Package, sees map[*packages.Package]map[string]bool,
) ([]*packages.Package, error) {
	built, byPath := map[string]bool{}, map[string]*packages.Package{}
	for _, meta := range listed {
		byPath[meta.ID] = meta
		for _, name := range meta.GoFiles {
			built[name] = true
		}
	}
	var units []*packages.Package
	for _, dir := range modules {
		names, err := goFiles(dir)
		if err != nil {
			return nil, err
		}
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return built[name] }) {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
			if err != nil {
				continue // no fix can break it further
			}
			unit := &packages.Package{ID: name, PkgPath: name, Name: file.Name.Name}
			seen := map[string]bool{}
			if home := homeOf(name, file.Name.Name, listed); home != nil {
				*unit = *home
				maps.Copy(seen, sees[home])
			}
			unit.GoFiles = append(slices.Clone(unit.GoFiles), name)
			for _, spec := range file.Imports {
				path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
				maps.Copy(seen, sees[byPath[path]])
			}
			units, sees[unit] = append(units, unit), seen
		}
	}
	return units, nil
}

// homeOf returns the listed package that a file would be a part of, or nil.
func homeOf(name, pkgName string, listed []*packages.Package) *packages.Package {
	for _, meta := range listed {
		if meta.Name == pkgName && len(meta.GoFiles) > 0 && filepath.Dir(meta.GoFiles[0]) == filepath.Dir(name) {
			return meta
		}
	}
	return nil
}

// goFiles returns the Go files of the module in root that the go command would build under some tags.
func goFiles(root string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		name, base := filepath.Join(root, path), entry.Name()
		hidden := strings.HasPrefix(base, ".") || strings.HasPrefix(base, "_")
		if !entry.IsDir() {
			if !hidden && strings.HasSuffix(base, ".go") {
				names = append(names, name)
			}
			return nil
		}
		if _, err := os.Stat(filepath.Join(name, "go.mod")); err == nil || hidden || base == "testdata" ||
			base == "vendor" {
			return fs.SkipDir
		}
		return nil
	})
	return names, err
}
