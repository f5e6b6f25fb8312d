// Package load type-checks packages without compiling anything.
//
// [List] asks the go command for metadata alone. [Program.Check] then checks one
// package in full against the declarations of its dependencies, which are read
// from source on first use and kept.
package load

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"
)

// Config says where and how to run the go command.
type Config struct {
	Dir        string
	BuildFlags []string
	// Overlay replaces or adds files, by absolute path, for the life of the Program.
	Overlay map[string][]byte
	// Tests also lists the test variants of each package.
	Tests bool
}

// A Program is the packages that matched some patterns, and their dependencies.
// It is safe for concurrent use. It never sees later changes to go.mod, to the
// set of files or to a dependency's declarations: list again after those.
type Program struct {
	// Packages holds the metadata of the matches, sorted by ID.
	Packages []*packages.Package
	// Unmatched holds the patterns that matched no package.
	Unmatched []string
	// GoVersion is that of the go command, such as "go1.26.0".
	GoVersion string
	// ModuleError is why the go command rejected the module, if it did. The
	// packages then come from a stand-in go.mod, and each carries this error.
	ModuleError error

	config Config
	sizes  types.Sizes
	list   lister
	cpus   chan struct{} // bounds the files and syntax trees held at once

	mu      sync.Mutex
	deps    map[string]*dependency     // by package ID
	unsaved map[string][]byte          // what runs read in place of the disk, by absolute path
	readers map[string]func() []reader // by the directory of a module
}

// A lister returns the metadata of the packages that match patterns.
type lister func(ctx context.Context, patterns ...string) ([]*packages.Package, error)

// List finds the packages that match patterns, as go vet would.
func List(ctx context.Context, config Config, patterns ...string) (*Program, error) {
	env, err := readGoEnv(ctx, config.Dir)
	if err != nil {
		return nil, err
	}
	p := &Program{
		GoVersion: env.GOVERSION,
		config:    config,
		sizes:     types.SizesFor("gc", env.GOARCH),
		list:      config.lister(nil, nil),
		cpus:      make(chan struct{}, runtime.GOMAXPROCS(0)),
		deps:      map[string]*dependency{},
		unsaved:   config.Overlay,
		readers:   map[string]func() []reader{},
	}
	p.Packages, err = p.list(ctx, patterns...)
	if err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		p.ModuleError = err
		if p.list, p.Packages = salvage(ctx, config, env, patterns); p.list == nil {
			return nil, err
		}
	}
	if env.outsideModule() && !slices.ContainsFunc(p.Packages, hasFiles) {
		return nil, fmt.Errorf("not in a Go module: no go.mod in %s or any parent directory", config.Dir)
	}
	slices.SortFunc(p.Packages, func(a, b *packages.Package) int { return strings.Compare(a.ID, b.ID) })
	p.Unmatched = unmatched(config.Dir, patterns, p.Packages)
	p.add(p.Packages)
	return p, nil
}

func hasFiles(meta *packages.Package) bool { return len(meta.GoFiles) > 0 }

// Asking for compiled files, types or sizes would run cgo and the compiler.
const metadata = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule

func (c Config) lister(flags, env []string) lister {
	return func(ctx context.Context, patterns ...string) ([]*packages.Package, error) {
		metas, err := packages.Load(&packages.Config{
			Context:    ctx,
			Mode:       metadata,
			Dir:        c.Dir,
			Env:        environ(env...),
			BuildFlags: slices.Concat(c.BuildFlags, flags),
			Overlay:    c.Overlay,
			Tests:      c.Tests,
		}, patterns...)
		if err != nil {
			return nil, goError(err.Error())
		}
		return metas, nil
	}
}

// goError keeps what the go command said, without wrapping or download notices.
func goError(text string) error {
	if _, stderr, ok := strings.Cut(text, "stderr: "); ok {
		text = stderr
	}
	var kept []string
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "go: downloading ") || strings.Contains(line, "failed") {
			kept = append(kept, strings.TrimSpace(strings.TrimPrefix(line, "go: ")))
		}
	}
	return errors.New(strings.TrimSpace(strings.Join(kept, " ")))
}

// add records metas and all that they import. Packages already known keep their types.
func (p *Program) add(metas []*packages.Package) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for meta := range packages.Postorder(metas) {
		if p.deps[meta.ID] != nil {
			continue
		}
		dep := &dependency{meta: meta, imports: map[string]*dependency{}}
		if len(meta.Errors) > 0 {
			dep.listError = firstError(meta)
		}
		for _, path := range sortedKeys(meta.Imports) {
			imported := p.deps[meta.Imports[path].ID]
			dep.imports[path] = imported
			if dep.listError == nil {
				dep.listError = imported.listError
			}
		}
		p.deps[meta.ID] = dep
	}
}

// firstError names the package if it is missing, as a failed download does not.
func firstError(meta *packages.Package) *packages.Error {
	err := meta.Errors[0]
	if !hasFiles(meta) && !strings.Contains(err.Msg, meta.ID) {
		err.Msg = meta.ID + ": " + err.Msg
	}
	return &err
}

func (p *Program) known(id string) *dependency {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.deps[id]
}

// resolve finds what meta means by each import path. A fix or an unsaved edit
// may have added one since the listing; those are listed now.
func (p *Program) resolve(ctx context.Context, meta *packages.Package, paths []string) map[string]*dependency {
	unknown := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return meta.Imports[path] != nil || p.known(path) != nil || !isImportPath(path)
	})
	if len(unknown) > 0 {
		// After a failure the type checker reports the import as missing.
		if metas, err := p.list(ctx, unknown...); err == nil {
			p.add(metas)
		}
	}
	resolved := map[string]*dependency{}
	for _, path := range paths {
		id := path
		if imported := meta.Imports[path]; imported != nil {
			id = imported.ID
		}
		if dep := p.known(id); dep != nil && id != meta.ID {
			resolved[path] = dep
		}
	}
	return resolved
}

// isImportPath rules out what the go command would take for a pattern or a file.
func isImportPath(path string) bool {
	return module.CheckImportPath(path) == nil && !strings.Contains(path, "...") && !strings.HasSuffix(path, ".go") &&
		!slices.Contains([]string{"C", "all", "cmd", "std", "tool", "work"}, path)
}
