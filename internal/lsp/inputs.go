package lsp

import (
	"crypto/sha256"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/internal/load"
)

// inputs records what a package's listing and its dependencies' types rest on.
// It asks the disk itself, because not every editor reports changes there.
type inputs struct {
	manifests map[string]stamp          // go.mod and its kin, present or not
	headers   map[string]string         // of the package's own files
	imported  map[string][]importedFile // by directory; local packages alone

	// bodiesChanged is set by changed when an imported file differs in what only runs can see.
	bodiesChanged bool
}

// A stamp changes when a file on disk does. It is zero for a missing file.
type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// newInputs comes before the listing, so that a change during it is seen afterwards.
func newInputs(dir string, source map[string][]byte) *inputs {
	in := &inputs{manifests: map[string]stamp{}, headers: map[string]string{}, imported: map[string][]importedFile{}}
	for dir := range ancestors(dir) {
		for _, manifest := range []string{"go.mod", "go.sum", "go.work", "vendor/modules.txt"} {
			in.addManifest(filepath.Join(dir, manifest))
		}
	}
	for path, text := range source {
		in.headers[path], _ = header(text)
	}
	return in
}

func (in *inputs) addManifest(path string) {
	if _, known := in.manifests[path]; !known {
		in.manifests[path] = stampOf(path)
	}
}

// addImports adds the local packages that root imports, however indirectly.
func (in *inputs) addImports(root *packages.Package, overlay map[string][]byte) {
	for meta := range packages.Postorder([]*packages.Package{root}) {
		if meta == root || !load.Local(meta) {
			continue
		}
		in.addManifest(meta.Module.GoMod)
		var files []importedFile
		for _, path := range goFiles(meta.Dir, overlay) {
			file := importedFile{path: path}
			file.update(overlay)
			files = append(files, file)
		}
		in.imported[meta.Dir] = files
	}
}

// changed reports whether the package, whose files now hold source, must be listed again.
func (in *inputs) changed(source, overlay map[string][]byte) bool {
	for path, old := range in.manifests {
		if stampOf(path) != old {
			return true
		}
	}
	for path, text := range source {
		// A half-typed import is not worth a run of the go command.
		old, known := in.headers[path]
		if now, complete := header(text); !known || complete && now != old {
			return true
		}
	}
	for dir, files := range in.imported {
		isAt := func(f importedFile, path string) bool { return f.path == path }
		if !slices.EqualFunc(files, goFiles(dir, overlay), isAt) {
			return true
		}
		for i := range files {
			old := files[i]
			if files[i].update(overlay); files[i].declarations != old.declarations {
				return true
			}
			in.bodiesChanged = in.bodiesChanged || files[i].text != old.text
		}
	}
	return len(source) != len(in.headers)
}

// header returns what the go command reads of a file: its build constraint, package and imports.
func header(text []byte) (_ string, complete bool) {
	const mode = parser.ImportsOnly | parser.ParseComments | parser.SkipObjectResolution
	file, err := parser.ParseFile(token.NewFileSet(), "", string(text), mode)
	if err != nil {
		return "", false
	}
	parts := []string{file.Name.Name}
	for _, group := range file.Comments {
		i := slices.IndexFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) })
		if i >= 0 {
			parts = append(parts, group.List[i].Text)
		}
	}
	for _, spec := range file.Imports {
		parts = append(parts, spec.Path.Value)
	}
	return strings.Join(parts, "\n"), true
}

// An importedFile is a file of another local package.
type importedFile struct {
	path  string
	stamp stamp // zero while the file is open in the editor
	// The digests of the whole file, and of what its importers' types rest on.
	text, declarations [sha256.Size]byte
}

func (f *importedFile) update(overlay map[string][]byte) {
	old := *f
	if _, open := overlay[f.path]; open {
		f.stamp = stamp{}
	} else if f.stamp = stampOf(f.path); f.stamp == old.stamp && f.stamp != (stamp{}) {
		return
	}
	text, _ := readFile(f.path, overlay) // unreadable counts as empty
	if f.text = sha256.Sum256(text); f.text != old.text {
		head, _ := header(text)
		f.declarations = sha256.Sum256(append(load.Declarations(text), head...))
	}
}

// ancestors yields dir, then each directory above it.
func ancestors(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}
