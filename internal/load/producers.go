package load

import (
	"bytes"
	"cmp"
	"context"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/relevance"
)

// maxProducers bounds the packages that are offered for one format.
const maxProducers = 2

// A reader is a package whose text has the words of some formats' streams.
type reader struct {
	path    string
	text    []byte
	formats []*dialect.Format
}

// Producers returns the other packages of the module that may turn each format's stream into events
// of a type, likeliest first. The answer does not depend on the patterns, so it may list them for [Package.Link].
func (pkg *Package) Producers(ctx context.Context, event *types.TypeName) map[*dialect.Format][]string {
	if pkg.program == nil || pkg.Module == nil || pkg.Module.Dir == "" {
		return nil
	}
	home := event.Pkg().Path()
	found := map[*dialect.Format][]string{}
	for _, r := range pkg.program.readersIn(pkg.Module) {
		seesType := r.path == home || bytes.Contains(r.text, []byte(strconv.Quote(home)))
		if r.path != pkg.PkgPath && seesType && bytes.Contains(r.text, []byte(event.Name())) {
			for _, format := range r.formats {
				found[format] = append(found[format], r.path)
			}
		}
	}
	var all []string
	for _, format := range dialect.Formats {
		// The package named for a format's own provider is the one that the others imitate.
		isNamed := func(path string) int {
			return min(strings.Count(strings.TrimPrefix(path, pkg.Module.Path), format.Maker), 1)
		}
		slices.SortStableFunc(found[format], func(a, b string) int {
			return cmp.Or(isNamed(b)-isNamed(a), len(a)-len(b))
		})
		found[format] = found[format][:min(len(found[format]), maxProducers)]
		all = append(all, found[format]...)
	}
	slices.Sort(all)
	pkg.program.resolve(ctx, pkg.Package, slices.Compact(all))
	return found
}

// readersIn reads a module's files once. That costs far less than to have the go command list them.
func (p *Program) readersIn(module *packages.Module) []reader {
	p.mu.Lock()
	if p.readers[module.Dir] == nil {
		p.readers[module.Dir] = sync.OnceValue(func() []reader { return findReaders(module) })
	}
	find := p.readers[module.Dir]
	p.mu.Unlock()
	return find()
}

func findReaders(module *packages.Module) (readers []reader) {
	_ = filepath.WalkDir(module.Dir, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil // what cannot be read produces nothing
		}
		if dir != module.Dir && (isIgnored(entry.Name()) || holds(dir, "go.mod") && !holds(module.Dir, "go.work")) {
			return filepath.SkipDir
		}
		text := textAboutCalls(dir)
		if formats := dialect.ReadBy(text); len(formats) > 0 {
			inside := filepath.ToSlash(strings.TrimPrefix(dir, module.Dir))
			readers = append(readers, reader{path.Join(module.Path, inside), text, formats})
		}
		return nil
	})
	return readers
}

func holds(dir, file string) bool {
	_, err := os.Stat(filepath.Join(dir, file))
	return err == nil
}

// textAboutCalls joins the files of a directory, or returns nil if none
// mentions tool calls or they are too large to link.
func textAboutCalls(dir string) (text []byte) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			source, _ := os.ReadFile(filepath.Join(dir, name))
			if text = append(text, source...); len(text) > maxLinkedBytes {
				return nil
			}
		}
	}
	if !relevance.Mentions(text) {
		return nil
	}
	return text
}
