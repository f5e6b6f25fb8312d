package load

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// NestedModules returns the directories of the modules that patterns such as ./... stop at.
func (p *Program) NestedModules(patterns []string) (dirs []string) {
	listed := map[string]bool{}
	for _, meta := range p.Packages {
		if meta.Module != nil {
			listed[meta.Module.Dir] = true
		}
	}
	for _, pattern := range patterns {
		root, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		if build.IsLocalImport(root) {
			root = filepath.Join(p.config.Dir, root)
		}
		if !isTree || !filepath.IsAbs(root) {
			continue
		}
		root = filepath.Clean(root)
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch dir := filepath.Dir(path); {
			case err != nil || path == root: // the go command has reported what cannot be read
			case entry.IsDir() && isIgnored(entry.Name()):
				return filepath.SkipDir
			case entry.Name() == "go.mod" && dir != root && !listed[dir]:
				dirs = append(dirs, dir)
			}
			return nil
		})
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// isIgnored reports whether a directory holds no code of the project's, whatever modules are in it.
func isIgnored(name string) bool {
	return strings.ContainsAny(name[:1], "._") || slices.Contains([]string{"testdata", "vendor", "node_modules"}, name)
}
