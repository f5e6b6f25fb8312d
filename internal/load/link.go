package load

import (
	"context"
	"os"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// maxLinkedBytes is the most source that a package may have for runs to follow calls into it.
const maxLinkedBytes = 1 << 20

// Link returns the code of another of the user's own packages, or nil. The Program keeps what build returns.
func (pkg *Package) Link(path string, build func(runs.Source) *ssa.Package) *ssa.Package {
	if pkg.program == nil {
		return nil
	}
	dep := pkg.program.known(path)
	if dep == nil || !Local(dep.meta) || !hasFiles(dep.meta) {
		return nil
	}
	dep.linked.Do(func() {
		if sourceBytes(dep.meta.GoFiles) <= maxLinkedBytes {
			full := pkg.program.Check(context.Background(), dep.meta, nil)
			dep.code = build(runs.Source{Fset: full.Fset, Files: full.Syntax, Types: full.Types, Info: full.TypesInfo, Errors: full.TypeErrors})
		}
	})
	return dep.code
}

func sourceBytes(names []string) (total int64) {
	for _, name := range names {
		if info, err := os.Stat(name); err == nil {
			total += info.Size()
		}
	}
	return total
}

// Release returns the version of the module that holds a dependency of pkg. It is "" for a directory or a fork.
func (pkg *Package) Release(path string) string {
	if pkg.program == nil {
		return ""
	}
	dep := pkg.program.known(path)
	if dep == nil || dep.meta.Module == nil {
		return ""
	}
	module := dep.meta.Module
	if module.Replace == nil {
		return module.Version
	}
	if module.Replace.Path == module.Path {
		return module.Replace.Version
	}
	return ""
}
