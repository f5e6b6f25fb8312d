package edit

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

// An index finds the mentions of an object and the parent of a node. Each part is made when
// first asked for, so a package without findings pays nothing.
type index struct {
	mentions map[types.Object][]*ast.Ident
	abstract map[string]bool // the names of the package's interface methods
	parents  map[ast.Node]ast.Node
	byType   *typeIndex
	excluded map[string]bool // the words of the files that build tags leave out
}

// Object returns what name declares or refers to. A member of a generic type is one object for all its instances.
func (e *Editor) Object(name *ast.Ident) types.Object {
	switch object := e.Info.ObjectOf(name).(type) {
	case *types.Var:
		return object.Origin()
	case *types.Func:
		return object.Origin()
	default:
		return object
	}
}

// mentionsOf returns the names that declare or refer to object, in order. Tests are left out.
func (e *Editor) mentionsOf(object types.Object) []*ast.Ident {
	if e.mentions == nil {
		e.mentions, e.abstract = map[types.Object][]*ast.Ident{}, map[string]bool{}
		for _, file := range e.files() {
			for name := range file.Preorder((*ast.Ident)(nil)) {
				e.note(name.Node().(*ast.Ident))
			}
		}
	}
	return e.mentions[object]
}

func (e *Editor) note(name *ast.Ident) {
	object := e.Object(name)
	if object == nil {
		return
	}
	e.mentions[object] = append(e.mentions[object], name)
	if method, ok := object.(*types.Func); ok && isAbstract(method) {
		e.abstract[name.Name] = true
	}
}

func isAbstract(method *types.Func) bool {
	receiver := method.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

// files returns the package's files without its tests, which a driver may or may not include.
func (e *Editor) files() []inspector.Cursor {
	return slices.DeleteFunc(slices.Collect(e.syntax.Root().Children()), func(file inspector.Cursor) bool {
		return e.inTest(file.Node().(*ast.File).FileStart)
	})
}

func (e *Editor) inTest(pos token.Pos) bool {
	return strings.HasSuffix(e.pass.Fset.PositionFor(pos, false).Filename, "_test.go")
}

// Declaration returns the name that declares v, or nil if that is in another package.
func (e *Editor) Declaration(v *types.Var) ast.Expr {
	for _, name := range e.mentionsOf(v.Origin()) {
		if name.Pos() == v.Pos() {
			return name
		}
	}
	return nil
}

// Parent returns the node around node, or nil.
func (e *Editor) Parent(node ast.Node) ast.Node {
	if _, known := e.parents[node]; known || node == nil {
		return e.parents[node]
	}
	holder := File(e.pass, node.Pos())
	for file := range e.syntax.Root().Children() {
		if file.Node() != holder {
			continue
		}
		for decl := range file.Children() {
			if e.parents[decl.Node()] == nil && decl.Node().Pos() <= node.Pos() && node.Pos() < decl.Node().End() {
				for inner := range decl.Preorder() {
					e.parents[inner.Node()] = inner.Parent().Node()
				}
			}
		}
	}
	return e.parents[node]
}

// Enclosing returns the innermost T around node, or nil.
func Enclosing[T ast.Node](f *Fix, node ast.Node) (none T) {
	for outer := f.Parent(node); outer != nil; outer = f.Parent(outer) {
		if found, ok := outer.(T); ok {
			return found
		}
	}
	return none
}

// Contains reports whether inner is outer or lies inside it.
func Contains(outer, inner ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// Declares reports whether object is declared inside node.
func Declares(node ast.Node, object types.Object) bool {
	return node.Pos() <= object.Pos() && object.Pos() < node.End()
}

// excludedMention reports whether a file behind a build tag has the name. Such a file has no
// types, so any use of the word counts.
func (e *Editor) excludedMention(name string) bool {
	if e.excluded == nil {
		e.excluded = map[string]bool{}
		for _, path := range e.pass.IgnoredFiles {
			if strings.HasSuffix(path, ".go") {
				e.readExcluded(path)
			}
		}
	}
	return e.excluded[name] || e.excluded[unreadable]
}

// unreadable stands for all the words of a file that could not be read.
const unreadable = ""

func (e *Editor) readExcluded(path string) {
	src, err := e.pass.ReadFile(path)
	if err != nil {
		e.excluded[unreadable] = true
		return
	}
	// A broken file still has a tree.
	file, _ := parser.ParseFile(token.NewFileSet(), path, src, parser.SkipObjectResolution)
	if file.Name.Name != e.pass.Pkg.Name() {
		return
	}
	for node := range ast.Preorder(file) {
		if name, ok := node.(*ast.Ident); ok {
			e.excluded[name.Name] = true
		}
	}
}

// public reports whether other packages can name object.
func (e *Editor) public(object types.Object) bool {
	return object.Exported() && e.pass.Pkg.Name() != "main"
}

// shared reports whether code that the pass cannot see may use v.
func (e *Editor) shared(v *types.Var) bool {
	if !v.IsField() && v.Kind() != types.PackageVar {
		return false
	}
	if v.Pkg() != e.pass.Pkg || e.excludedMention(v.Name()) {
		return true
	}
	if !v.IsField() || !e.public(v) {
		return e.public(v)
	}
	for outer := e.Parent(e.Declaration(v)); outer != nil; outer = e.Parent(outer) {
		if spec, ok := outer.(*ast.TypeSpec); ok {
			return spec.Name.IsExported()
		}
	}
	return false
}

func byPosition[T ast.Node](a, b T) int { return cmp.Compare(a.Pos(), b.Pos()) }
