package load

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/packages"
)

// A unit is one package on its way through the parser and the type checker.
// It goes on after errors, and collects them.
type unit struct {
	meta   *packages.Package
	fset   *token.FileSet
	files  []*ast.File
	errors []packages.Error

	typeErrors []types.Error // those among errors
	fromC      unknowns      // set by check
}

func (u *unit) parse(name string, src []byte, mode parser.Mode) {
	if src == nil {
		src = []byte{} // the parser would read the file itself
	}
	file, err := parser.ParseFile(u.fset, name, src, mode)
	u.report(err)
	switch {
	case file.Name.Name == u.meta.Name && file.Package.IsValid():
		u.files = append(u.files, file)
	case err == nil:
		// The type checker would skip this file, and leave it without any types.
		message := "package " + file.Name.Name + "; expected " + u.meta.Name
		u.report(types.Error{Fset: u.fset, Pos: file.Name.Pos(), Msg: message})
	}
}

func (u *unit) check(config types.Config, imports importer, info *types.Info) *types.Package {
	var errs []error
	config.Importer = imports
	config.Error = func(err error) { errs = append(errs, err) }
	pkg := types.NewPackage(u.meta.PkgPath, u.meta.Name)
	_ = types.NewChecker(&config, u.fset, pkg, info).Files(u.files) // config.Error has seen it

	u.fromC = unknownFromC(u.files, pkg, imports)
	for _, err := range errs {
		if !u.fromC.explains(err) {
			u.report(err)
		}
	}
	return pkg
}

func (u *unit) report(err error) {
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		at := list[0].Pos.String()
		u.errors = append(u.errors, packages.Error{Pos: at, Msg: list[0].Msg, Kind: packages.ParseError})
	} else if typeErr, ok := errors.AsType[types.Error](err); ok {
		u.typeErrors = append(u.typeErrors, typeErr)
		at := u.fset.Position(typeErr.Pos).String()
		u.errors = append(u.errors, packages.Error{Pos: at, Msg: typeErr.Msg, Kind: packages.TypeError})
	} else if err != nil {
		u.errors = append(u.errors, packages.Error{Msg: err.Error()})
	}
}
