package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/internal/relevance"
)

// A survey is one quick pass over a package's syntax. It finds where tool calls
// are mentioned and who calls whom, so that few functions need to be walked.
type survey struct {
	info      *types.Info
	functions []*function
	calls     []*ast.Ident // the callees of every function, in a row
	mentioned bool

	structs    []*ast.StructType
	omitting   []types.Object           // chunk types that drop index 0 when they are encoded
	fieldNames map[string]bool          // fields whose tag or type mentions tool calls
	callTypes  map[*types.TypeName]bool // elements of a list of tool calls
	hosts      endpoints

	current function
}

// Checked reports whether a file gives evidence. Tests do not: mocks are wrong on purpose.
func Checked(fset *token.FileSet, file *ast.File) bool {
	return !strings.HasSuffix(fset.Position(file.Package).Filename, "_test.go")
}

// newSurvey returns nil for a package that never mentions tool calls.
func newSurvey(pass *analysis.Pass) *survey {
	s := &survey{info: pass.TypesInfo}
	var specs []*ast.TypeSpec
	for _, file := range pass.Files {
		if !Checked(pass.Fset, file) {
			continue
		}
		for _, decl := range file.Decls {
			s.current = function{firstCall: len(s.calls)}
			ast.Walk(s, decl)
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if f := s.current; decl.Body != nil {
					f.decl, f.lastCall = decl, len(s.calls)
					s.functions = append(s.functions, &f)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok {
						specs = append(specs, spec)
					}
				}
			}
		}
	}
	if !s.mentioned {
		return nil
	}
	s.readTypes(specs)
	return s
}

// Visit handles the commonest nodes itself, because this pass is most of what an unrelated package costs.
func (s *survey) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.Ident:
		s.ident(node)
	case *ast.SelectorExpr:
		if operand, ok := node.X.(*ast.Ident); ok {
			s.ident(operand)
		} else {
			ast.Walk(s, node.X)
		}
		s.ident(node.Sel)
	case *ast.BasicLit:
		s.hosts.note(node.Value)
		if relevance.Mentions(node.Value) {
			s.mention(node.Pos())
		}
	case *ast.CallExpr:
		switch callee := node.Fun.(type) {
		case *ast.Ident:
			s.calls = append(s.calls, callee)
		case *ast.SelectorExpr:
			s.calls = append(s.calls, callee.Sel)
		}
		return s
	case *ast.StructType:
		s.structs = append(s.structs, node)
		return s
	case *ast.CommentGroup, nil:
	default:
		return s
	}
	return nil
}

func (s *survey) ident(name *ast.Ident) {
	if s.current.mention.IsValid() || !relevance.Mentions(name.Name) {
		return
	}
	// What a variable is called is no evidence.
	if v, ok := s.info.ObjectOf(name).(*types.Var); !ok || v.IsField() {
		s.mention(name.Pos())
	}
}

func (s *survey) mention(pos token.Pos) {
	if s.mentioned = true; !s.current.mention.IsValid() {
		s.current.mention = pos
	}
}

func (s *survey) readTypes(specs []*ast.TypeSpec) {
	s.fieldNames, s.callTypes = map[string]bool{}, map[*types.TypeName]bool{}
	lists := false
	for _, node := range s.structs {
		for _, field := range node.Fields.List {
			_, isList := field.Type.(*ast.ArrayType)
			tagged := isList && field.Tag != nil && strings.Contains(field.Tag.Value, `"tool_calls`)
			for _, name := range field.Names {
				if (tagged || namesAccumulator(field.Type)) && !relevance.Mentions(name.Name) {
					s.fieldNames[name.Name] = true
				}
				if tagged || name.Name == "ToolCalls" {
					lists = true
					s.callTypes[flow.Declaration(flow.ElemOf(flow.Pointee(s.info.TypeOf(field.Type))))] = true
				}
			}
		}
	}
	delete(s.callTypes, nil)
	for _, spec := range specs {
		if fields, ok := spec.Type.(*ast.StructType); ok && lists && slices.ContainsFunc(fields.Fields.List, isChoices) {
			if name := s.info.Defs[spec.Name]; name != nil && OmitsIndex(FragmentIn(name.Type())) {
				s.omitting = append(s.omitting, name)
			}
		}
	}
	if len(s.fieldNames) > 0 {
		s.markUsers(func(field *types.Var) bool { return s.fieldNames[field.Name()] }, func(f *function, pos token.Pos) {
			if !f.mention.IsValid() || pos < f.mention {
				f.mention = pos
			}
		})
	}
}

func isChoices(field *ast.Field) bool {
	return len(field.Names) == 1 && field.Names[0].Name == "Choices"
}

func namesAccumulator(expr ast.Expr) bool {
	if star, ok := expr.(*ast.StarExpr); ok {
		expr = star.X
	}
	name, ok := expr.(*ast.SelectorExpr)
	return ok && slices.ContainsFunc(accumulators, func(known accumulator) bool { return !known.resets && known.typ == name.Sel.Name })
}

// markUsers calls mark for each place where a function selects a field that passes test.
func (s *survey) markUsers(test func(*types.Var) bool, mark func(*function, token.Pos)) {
	ordered := slices.SortedFunc(slices.Values(s.functions), func(a, b *function) int { return int(a.decl.Pos() - b.decl.Pos()) })
	for expr, selection := range s.info.Selections {
		if field, ok := selection.Obj().(*types.Var); ok && test(field) {
			i, _ := slices.BinarySearchFunc(ordered, expr.Pos(), func(f *function, pos token.Pos) int { return int(f.decl.End() - pos) })
			if i < len(ordered) && ordered[i].decl.Pos() <= expr.Pos() {
				mark(ordered[i], expr.Pos())
			}
		}
	}
}
