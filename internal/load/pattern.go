package load

import (
	"go/build"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// unmatched returns the wildcard patterns that match none of metas. The go
// command only warns about those, and go/packages drops the warning.
func unmatched(dir string, patterns []string, metas []*packages.Package) []string {
	if len(metas) == 0 {
		return patterns
	}
	return slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool {
		if len(patterns) == 1 || !strings.Contains(pattern, "...") {
			return true
		}
		name := func(meta *packages.Package) string { return meta.PkgPath }
		if filepath.IsAbs(pattern) || build.IsLocalImport(filepath.ToSlash(pattern)) {
			name = func(meta *packages.Package) string { return filepath.ToSlash(meta.Dir) }
			if !filepath.IsAbs(pattern) {
				pattern = filepath.Join(dir, pattern)
			}
		}
		wildcard := compileWildcard(filepath.ToSlash(filepath.Clean(pattern)))
		return slices.ContainsFunc(metas, func(meta *packages.Package) bool {
			// A pattern that failed comes back as a package that holds the error.
			return wildcard.MatchString(name(meta)) || meta.Dir == "" && meta.ID == pattern
		})
	})
}

// compileWildcard follows "go help packages": x/... also matches x.
func compileWildcard(pattern string) *regexp.Regexp {
	expr := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "...")), `\.\.\.`, `.*`)
	if parent, ok := strings.CutSuffix(expr, `/.*`); ok {
		expr = parent + `(/.*)?`
	}
	return regexp.MustCompile(`^` + expr + `$`)
}
