package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/internal/relevance"
)

// Limits that keep the cost linear in the size of the package.
const (
	maxDistance = 2    // callers further than this from a mention are not walked
	maxHelper   = 1500 // bytes; a longer function is entered only if it is near a mention
	maxEntries  = 8    // of one function, beyond one for each call in the source
)

// A survey chooses the functions that are worth walking.
type survey struct {
	info      *types.Info
	functions []*function
	byDecl    map[*ast.FuncDecl]*function
	byObject  map[*types.Func]*function
	byName    map[string][]*function

	fieldNames map[string]bool          // fields whose tag or type mentions tool calls
	callTypes  map[*types.TypeName]bool // elements of a list of tool calls
	structs    []*ast.StructType
	omitting   []types.Object // chunk types that drop index 0 when they are encoded
	wholeCalls bool           // the package talks only to a provider that never splits a call
}

type function struct {
	decl     *ast.FuncDecl
	distance int // in calls, to a function that mentions tool calls
	calls    []*ast.Ident
	fields   []*ast.Ident
	callers  []*function
	entries  int
	walked   bool
}

const far = maxDistance + 1

// Checked reports whether a file gives evidence. Tests do not: mocks are wrong on purpose.
func Checked(fset *token.FileSet, file *ast.File) bool {
	return !strings.HasSuffix(fset.Position(file.Package).Filename, "_test.go")
}

// newSurvey returns nil for a package that never mentions tool calls.
func newSurvey(pass *analysis.Pass) *survey {
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool { return !Checked(pass.Fset, file) })
	if !slices.ContainsFunc(files, func(file *ast.File) bool { return mentions(file) }) {
		return nil
	}
	s := &survey{
		info:       pass.TypesInfo,
		byDecl:     map[*ast.FuncDecl]*function{},
		byObject:   map[*types.Func]*function{},
		byName:     map[string][]*function{},
		fieldNames: map[string]bool{},
		callTypes:  map[*types.TypeName]bool{},
	}
	var hosts endpoints
	for _, file := range files {
		for _, decl := range file.Decls {
			s.scan(decl, &hosts)
		}
	}
	s.wholeCalls = hosts.sendWholeCalls()
	for _, f := range s.functions {
		if slices.ContainsFunc(f.fields, func(name *ast.Ident) bool { return s.fieldNames[name.Name] }) || s.usesOmitting(f) {
			f.distance = 0
		}
		for _, name := range f.calls {
			if len(s.byName[name.Name]) == 0 {
				continue
			}
			if object, ok := s.info.Uses[name].(*types.Func); ok && s.byObject[object.Origin()] != nil {
				callee := s.byObject[object.Origin()]
				callee.callers = append(callee.callers, f)
			}
		}
	}
	s.spread()
	return s
}

func (s *survey) usesOmitting(f *function) bool {
	if len(s.omitting) == 0 {
		return false
	}
	for node := range ast.Preorder(f.decl) {
		if name, ok := node.(*ast.Ident); ok && slices.Contains(s.omitting, s.info.Uses[name]) {
			return true
		}
	}
	return false
}

func mentions(root ast.Node) (found bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			found = found || relevance.Mentions(node.Name)
		case *ast.BasicLit:
			found = found || relevance.Mentions(node.Value)
		}
		return !found
	})
	return found
}

func (s *survey) scan(decl ast.Decl, hosts *endpoints) {
	f := &function{distance: far}
	ast.Inspect(decl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if f.distance > 0 && relevance.Mentions(node.Name) && !isLocal(s.info.ObjectOf(node)) {
				f.distance = 0
			}
		case *ast.BasicLit:
			hosts.note(node.Value)
			if f.distance > 0 && relevance.Mentions(node.Value) {
				f.distance = 0
			}
		case *ast.SelectorExpr:
			f.fields = append(f.fields, node.Sel)
		case *ast.CallExpr:
			switch callee := node.Fun.(type) {
			case *ast.Ident:
				f.calls = append(f.calls, callee)
			case *ast.SelectorExpr:
				f.calls = append(f.calls, callee.Sel)
			}
		case *ast.StructType:
			s.scanStruct(node)
		case *ast.TypeSpec:
			if name := s.info.Defs[node.Name]; name != nil && OmitsIndex(FragmentIn(name.Type())) {
				s.omitting = append(s.omitting, name)
			}
		}
		return true
	})
	if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
		if object, ok := s.info.Defs[decl.Name].(*types.Func); ok {
			f.decl = decl
			s.functions = append(s.functions, f)
			s.byDecl[decl], s.byObject[object] = f, f
			s.byName[object.Name()] = append(s.byName[object.Name()], f)
		}
	}
}

func isLocal(object types.Object) bool {
	v, ok := object.(*types.Var)
	return ok && !v.IsField()
}

func (s *survey) scanStruct(node *ast.StructType) {
	s.structs = append(s.structs, node)
	for _, field := range node.Fields.List {
		tagged := field.Tag != nil && relevance.Mentions(field.Tag.Value)
		for _, name := range field.Names {
			if tagged || namesCallType(field.Type) {
				s.fieldNames[name.Name] = true
			}
			if tagged && strings.Contains(flow.Fold(field.Tag.Value), "toolcalls") || name.Name == "ToolCalls" {
				if elem := flow.Declaration(flow.ElemOf(s.info.TypeOf(field.Type))); elem != nil {
					s.callTypes[elem] = true
				}
			}
		}
	}
}

func namesCallType(expr ast.Expr) bool {
	if star, ok := expr.(*ast.StarExpr); ok {
		expr = star.X
	}
	name, ok := expr.(*ast.SelectorExpr)
	return ok && relevance.Mentions(name.Sel.Name)
}

// spread gives callers their distance.
func (s *survey) spread() {
	for distance := range maxDistance {
		for _, f := range s.functions {
			if f.distance == distance {
				for _, caller := range f.callers {
					caller.distance = min(caller.distance, distance+1)
				}
			}
		}
	}
}

// include adds the functions that use one of the fields.
func (s *survey) include(fields map[*types.Var][]*Move) {
	names := map[string]bool{}
	for field := range fields {
		names[field.Name()] = true
	}
	for _, f := range s.functions {
		if !f.walked && slices.ContainsFunc(f.fields, func(name *ast.Ident) bool {
			if !names[name.Name] {
				return false
			}
			field, _ := s.info.Uses[name].(*types.Var)
			return fields[field] != nil
		}) {
			f.distance = 0
		}
	}
	s.spread()
}

// roots yields the functions to walk: callers first, then whatever those walks did not enter.
func (s *survey) roots() iter.Seq[*ast.FuncDecl] {
	outermost := func(f *function) bool {
		return f.distance < far && !slices.ContainsFunc(f.callers, func(caller *function) bool {
			return caller != f && caller.distance < far && !caller.walked
		})
	}
	return func(yield func(*ast.FuncDecl) bool) {
		first := slices.DeleteFunc(slices.Clone(s.functions), func(f *function) bool { return !outermost(f) })
		rest := slices.DeleteFunc(slices.Clone(s.functions), func(f *function) bool { return f.distance > 0 })
		for _, f := range append(first, rest...) {
			if !f.walked {
				f.walked = true
				if !yield(f.decl) {
					return
				}
			}
		}
	}
}

func (s *survey) follow(callee *types.Func, caller *ast.FuncDecl) *ast.FuncDecl {
	f := s.byObject[callee]
	if f == nil || f.entries >= maxEntries+len(f.callers) {
		return nil
	}
	if from := s.byDecl[caller].distance; f.distance == far {
		// A mere caller's other helpers are not about tool calls.
		if from > 0 && from < far || f.decl.End()-f.decl.Pos() > maxHelper {
			return nil
		}
	}
	f.entries++
	f.walked = true
	return f.decl
}
