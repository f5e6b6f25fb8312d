package load

import (
	"context"
	"crypto/sha256"
	"os"
	"slices"
	"sync"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// The most source that a package may have for runs to follow calls into it: one of
// the user's own, a dependency that takes events out of their frames, and any
// other. The last lets in small helpers, and no SDK.
const (
	maxLinkedBytes  = 1 << 20
	maxFramingBytes = 96 << 10
	maxHelperBytes  = 8 << 10
)

// linked is the code of a dependency with its bodies, once a run has needed them.
type linked struct {
	mu      sync.Mutex
	digests [][sha256.Size]byte // of the files that code was built from
	code    *ssa.Package
}

// SetUnsaved replaces Config.Overlay for [Package.Link]. Only function bodies
// may differ from those of the listing.
func (p *Program) SetUnsaved(texts map[string][]byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unsaved = texts
}

// Link returns the code of another package, or nil. The
// Program keeps what build returns for as long as that package's text stays the same.
func (pkg *Package) Link(path string, build func(runs.Source) *ssa.Package) *ssa.Package {
	if pkg.program == nil {
		return nil
	}
	dep := pkg.program.known(path)
	if dep == nil || dep.meta.Module == nil || !hasFiles(dep.meta) {
		return nil
	}
	limit := maxHelperBytes
	if Local(dep.meta) {
		limit = maxLinkedBytes
	} else if slices.Contains(dialect.FramingPackages, dep.meta.Name) {
		limit = maxFramingBytes
	}
	source := pkg.program.currentText(dep.meta.GoFiles, limit)
	if source == nil {
		return nil
	}
	var digests [][sha256.Size]byte
	for _, name := range dep.meta.GoFiles {
		digests = append(digests, sha256.Sum256(source[name]))
	}

	dep.linked.mu.Lock()
	defer dep.linked.mu.Unlock()
	if !slices.Equal(digests, dep.linked.digests) {
		dep.linked.code = build(pkg.program.Check(context.Background(), dep.meta, source).forRuns())
		dep.linked.digests = digests
	}
	return dep.linked.code
}

// Recheck returns pkg as it is with other text in its files, and whether that has no more errors than pkg.
func (pkg *Package) Recheck(ctx context.Context, source map[string][]byte) (runs.Source, bool) {
	if pkg.program == nil {
		return runs.Source{}, false
	}
	// Check adds to the errors that it is given, so here only those of the listing are kept.
	meta := *pkg.Package
	meta.Errors = slices.DeleteFunc(slices.Clone(pkg.Errors), func(err packages.Error) bool {
		return err.Kind != packages.ListError
	})
	edited := pkg.program.Check(ctx, &meta, source)
	return edited.forRuns(), len(edited.Errors) <= len(pkg.Errors)
}

func (pkg *Package) forRuns() runs.Source {
	return runs.Source{Fset: pkg.Fset, Files: pkg.Syntax, Types: pkg.Types, Info: pkg.TypesInfo, Errors: pkg.TypeErrors}
}

// currentText returns nil if the files cannot be read, or are too large to link.
func (p *Program) currentText(names []string, limit int) map[string][]byte {
	p.mu.Lock()
	unsaved := p.unsaved
	p.mu.Unlock()
	source, total := map[string][]byte{}, 0
	for _, name := range names {
		text, ok := unsaved[name]
		if !ok {
			var err error
			if text, err = os.ReadFile(name); err != nil {
				return nil
			}
		}
		if total += len(text); total > limit {
			return nil
		}
		source[name] = text
	}
	return source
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
