package interp

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// Build returns the SSA form of a package. Code that is not well typed is left without a body.
func Build(source runs.Source) (pkg *ssa.Package, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			pkg, err = nil, fmt.Errorf("%s has no SSA form: %v", source.Types.Path(), cause)
		}
	}()
	program := ssa.NewProgram(source.Fset, ssa.BareInits)
	for _, imported := range source.Types.Imports() {
		program.CreatePackage(imported, nil, nil, true)
	}
	source = wellTyped(source)
	pkg = program.CreatePackage(source.Types, source.Files, source.Info, true)
	pkg.Build()
	return pkg, nil
}

// wellTyped leaves out the code that go/ssa cannot build. The syntax is shared, so it edits copies.
func wellTyped(source runs.Source) runs.Source {
	if len(source.Errors) == 0 && !slices.ContainsFunc(source.Files, importsC) {
		return source
	}
	info := *source.Info
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		return isBroken(source, init.Rhs)
	})
	info.FileVersions = map[*ast.File]string{}
	var files []*ast.File
	for _, original := range source.Files {
		file := *original
		file.Decls = slices.Clone(file.Decls)
		for i, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Body != nil && isBroken(source, function) {
				bodiless := *function
				bodiless.Body = nil
				file.Decls[i] = &bodiless
			}
		}
		info.FileVersions[&file] = source.Info.FileVersions[original]
		files = append(files, &file)
	}
	source.Files, source.Info = files, &info
	return source
}

func importsC(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}

// isBroken also looks at each expression, since the checker keeps quiet about what follows from a missing import.
func isBroken(s runs.Source, root ast.Node) bool {
	broken := slices.ContainsFunc(s.Errors, func(err types.Error) bool {
		return !err.Soft && root.Pos() <= err.Pos && err.Pos < root.End()
	})
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			broken = broken || isUntyped(s.Info, node)
		case *ast.CallExpr, *ast.CompositeLit, *ast.IndexExpr:
			broken = broken || isInvalid(s.Info.TypeOf(node.(ast.Expr)))
		}
		return !broken
	})
	return broken
}

func isUntyped(info *types.Info, name *ast.Ident) bool {
	switch object := info.ObjectOf(name).(type) {
	case nil:
		_, declared := info.Defs[name]
		return !declared && name.Name != "_"
	case *types.PkgName, *types.Label, *types.Builtin:
		return false
	default:
		return isInvalid(object.Type())
	}
}

func isInvalid(t types.Type) bool {
	for depth := 0; t != nil && depth < 4; depth++ {
		if t.Underlying() == types.Typ[types.Invalid] {
			return true
		}
		if t = Elem(t); t == nil {
			return false
		}
	}
	return t == nil
}

// A Program is the code that machines can run, with what they have worked out
// about it. It is not safe for concurrent use.
type Program struct {
	Root *ssa.Package
	// Release, if set, gives the version of the module that holds a package, or "".
	Release func(path string) string

	link     func(path string) *ssa.Package
	library  Library
	packages map[string]*ssa.Package

	callees      map[*types.Func]callee
	layouts      map[*ssa.Function]*layout
	initialisers map[*ssa.Global]*initialiser
	globalNames  map[*ssa.Global]string
	typeNames    map[types.Type]string
	selections   map[methodKey]selection
	resolved     map[resolution]types.Type
	memos        map[reflect.Type]any
}

// A Library models the code that has no body.
type Library interface {
	// Func returns the model of a function or a concrete method, or nil.
	Func(fn *types.Func) Model
	// Var returns the value of a package's variable, or nil.
	Var(m *Machine, v *types.Var) Value
}

// NewProgram returns the code of root. link, which may be nil, gives the code
// of another package when a run first needs it, or nil if there is none.
func NewProgram(root *ssa.Package, library Library, link func(path string) *ssa.Package) *Program {
	return &Program{
		Root:         root,
		link:         link,
		library:      library,
		packages:     map[string]*ssa.Package{root.Pkg.Path(): root},
		callees:      map[*types.Func]callee{},
		layouts:      map[*ssa.Function]*layout{},
		initialisers: map[*ssa.Global]*initialiser{},
		globalNames:  map[*ssa.Global]string{},
		typeNames:    map[types.Type]string{},
		selections:   map[methodKey]selection{},
		resolved:     map[resolution]types.Type{},
		memos:        map[reflect.Type]any{},
	}
}

// Package returns the code of pkg, or nil.
func (p *Program) Package(pkg *types.Package) *ssa.Package {
	if pkg == nil {
		return nil
	}
	code, ok := p.packages[pkg.Path()]
	if !ok && p.link != nil {
		code = p.link(pkg.Path())
		p.packages[pkg.Path()] = code
	}
	return code
}

// A callee is how a declared function is run: by its model, its code, or neither.
type callee struct {
	name  string
	model Model
	code  *ssa.Function
}

func (p *Program) callee(fn *types.Func) callee {
	fn = fn.Origin()
	found, ok := p.callees[fn]
	if ok {
		return found
	}
	found.name = fn.FullName()
	if fn.Pkg() != p.Root.Pkg {
		found.model = p.library.Func(fn)
	}
	if found.model == nil {
		found.code = p.findCode(fn)
	}
	if found.code != nil && isTextCast(found.code) {
		found.model, found.code = castText, nil
	}
	p.callees[fn] = found
	return found
}

// Code returns the body of a declared function or concrete method, or nil.
func (p *Program) Code(fn *types.Func) *ssa.Function { return p.callee(fn).code }

func (p *Program) findCode(fn *types.Func) *ssa.Function {
	pkg := p.Package(fn.Pkg())
	if pkg == nil {
		return nil
	}
	object := pkg.Pkg.Scope().Lookup(fn.Name())
	if receiver := fn.Signature().Recv(); receiver != nil {
		named, ok := types.Unalias(gotype.Pointee(receiver.Type())).(*types.Named)
		if !ok || pkg.Pkg.Scope().Lookup(named.Obj().Name()) == nil {
			return nil
		}
		owner := pkg.Pkg.Scope().Lookup(named.Obj().Name()).Type()
		object, _, _ = types.LookupFieldOrMethod(owner, true, pkg.Pkg, fn.Name())
	}
	declared, ok := object.(*types.Func)
	if !ok {
		return nil
	}
	if code := pkg.Prog.FuncValue(declared.Origin()); code != nil && code.Blocks != nil {
		return code
	}
	return nil
}
