package lsp

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/load"
	"github.com/toolcallvet/toolcallvet/internal/relevance"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// A folder is the package in one directory. Each is listed by itself, so the
// go command finds its module, and the workspace's layout does not matter.
type folder struct {
	dir   string
	due   time.Time // when to refresh; zero if nothing has happened
	retry bool      // list again if the last listing failed

	inputs  *inputs           // of the last listing; nil before the first
	program *load.Program     // nil if the listing failed
	meta    *packages.Package // likewise

	checked  map[string][]byte // the text that findings come from, by path
	errors   int               // in that text
	patterns []lint.Finding    // what the patterns alone find in it
	findings []lint.Finding    // those, with what the runs last added

	needsRuns bool
	lastRuns  *outcome // moved to fit checked; nil before the first
}

// refresh brings the findings of f's patterns up to date with the editor and the disk, doing no more than it must.
// It leaves the runs to the background.
func (s *server) refresh(ctx context.Context, f *folder) {
	f.due = time.Time{}
	defer s.publish(ctx, f)
	overlay := s.overlay()
	source := readFolder(f.dir, overlay)
	if !slices.ContainsFunc(slices.Collect(maps.Values(source)), relevance.Mentions) {
		s.reset(f, nil)
		f.lastRuns = nil
		return
	}
	relist := f.inputs == nil || f.retry && f.failed() || f.inputs.changed(source, overlay)
	f.retry = false
	if relist || !maps.EqualFunc(source, f.checked, bytes.Equal) {
		s.reset(f, source)
		if relist {
			s.list(ctx, f, overlay)
		}
		s.findPatterns(ctx, f)
	}
	if f.program != nil {
		f.program.SetUnsaved(overlay)
	}
	if f.inputs.bodiesChanged {
		f.inputs.bodiesChanged = false
		s.wantRuns(f)
	}
}

// reset drops all that was found in f, whose text is now source.
func (s *server) reset(f *folder, source map[string][]byte) {
	s.cancelRuns()
	f.checked, f.patterns, f.findings, f.needsRuns = source, nil, nil, false
}

func (s *server) findPatterns(ctx context.Context, f *folder) {
	if f.program == nil {
		return
	}
	pkg := f.check(ctx)
	found, _, err := lint.Examine(s.analyzers, pkg, runs.Host{Skip: true})
	s.logError(err)
	f.errors, f.patterns, f.findings = len(pkg.Errors), found, found
	if f.lastRuns != nil {
		f.lastRuns.moveTo(f.checked)
		f.findings = f.lastRuns.amend(found)
	}
	s.wantRuns(f)
}

func (f *folder) check(ctx context.Context) *load.Package {
	return f.program.Check(ctx, f.meta, f.checked)
}

func (f *folder) failed() bool {
	if f.program == nil || f.program.ModuleError != nil {
		return true
	}
	for meta := range packages.Postorder(f.program.Packages) {
		if len(meta.Errors) > 0 {
			return true
		}
	}
	return false
}

func (s *server) list(ctx context.Context, f *folder, overlay map[string][]byte) {
	f.inputs, f.program, f.meta = newInputs(f.dir, f.checked), nil, nil
	program, err := load.List(ctx, loadConfig(f.dir, overlay), f.dir)
	switch {
	case ctx.Err() != nil:
	case err != nil:
		s.warn(ctx, "cannot analyse %s: %v", f.dir, err)
	case len(program.Packages) == 1:
		s.released.Share(program)
		f.inputs.addImports(program.Packages[0], overlay)
		f.program, f.meta = program, program.Packages[0]
	}
}

// loadConfig runs the go command in dir or, until a new package is saved, above it.
func loadConfig(dir string, overlay map[string][]byte) load.Config {
	config := load.Config{Overlay: overlay}
	for config.Dir = range ancestors(dir) {
		if _, err := os.Stat(config.Dir); err == nil {
			break
		}
	}
	return config
}

// readFolder returns the text of the files in dir, by path. The loader reports those that cannot be read.
func readFolder(dir string, overlay map[string][]byte) map[string][]byte {
	source := map[string][]byte{}
	for _, path := range goFiles(dir, overlay) {
		if text, err := readFile(path, overlay); err == nil {
			source[path] = text
		}
	}
	return source
}

func readFile(path string, overlay map[string][]byte) ([]byte, error) {
	if text, open := overlay[path]; open {
		return text, nil
	}
	return os.ReadFile(path)
}

// goFiles returns the sorted paths of the Go files in dir, saved or not, less the tests.
func goFiles(dir string, overlay map[string][]byte) []string {
	paths := slices.Collect(maps.Keys(overlay))
	entries, _ := os.ReadDir(dir) // a new package has no directory yet
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || filepath.Dir(path) != dir
	})
	slices.Sort(paths)
	return slices.Compact(paths)
}
