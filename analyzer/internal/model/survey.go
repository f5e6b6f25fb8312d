package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/relevance"
)

// A function is what one look at a declaration's syntax tells.
type function struct {
	decl             *ast.FuncDecl
	cursor           inspector.Cursor
	mention          token.Pos // where it first speaks of tool calls, if it does
	callers, callees []*function

	traits  *traits // nil until they are needed
	rank    rank
	entries int // in all walks
	walked  bool
}

type traits struct {
	size    int  // in syntax nodes, comments aside
	args    bool // reads or writes something named like a call's arguments
	id      bool // assigns something named like an id
	streams bool // speaks of streams, chunks or deltas
	loops   bool
	omits   bool // uses a chunk type that drops index 0
}

// A survey finds where a package mentions tool calls and who calls whom, so that few functions need to be walked.
type survey struct {
	pass      *analysis.Pass
	files     []inspector.Cursor
	functions []*function
	byDecl    map[*ast.FuncDecl]*function
	byObject  map[*types.Func]*function

	structs    []types.Type
	callTypes  map[*types.TypeName]bool // elements of a list of tool calls
	omitting   []types.Object           // chunk types that drop index 0 when they are encoded
	wholeCalls bool                     // it talks only to providers that never split a call
}

// Checked reports whether a file gives evidence. Tests do not: mocks are wrong on purpose.
func Checked(fset *token.FileSet, file *ast.File) bool {
	return !strings.HasSuffix(fset.Position(file.Package).Filename, "_test.go")
}

// newSurvey returns nil for a package that never mentions tool calls.
func newSurvey(pass *analysis.Pass, syntax *inspector.Inspector) *survey {
	s := &survey{pass: pass}
	for file := range syntax.Root().Children() {
		if Checked(pass.Fset, file.Node().(*ast.File)) {
			s.files = append(s.files, file)
		}
	}
	if !slices.ContainsFunc(s.files, func(file inspector.Cursor) bool { return s.firstMention(file).IsValid() }) {
		return nil
	}
	s.findFunctions()
	s.readTypes()
	s.wholeCalls = s.talksToWholeCallHosts()
	return s
}

// each yields the nodes of type T in the files that give evidence.
func each[T ast.Node](s *survey) iter.Seq2[T, inspector.Cursor] {
	return func(yield func(T, inspector.Cursor) bool) {
		for _, file := range s.files {
			for cursor := range file.Preorder(*new(T)) {
				if !yield(cursor.Node().(T), cursor) {
					return
				}
			}
		}
	}
}

func (s *survey) firstMention(in inspector.Cursor) token.Pos {
	for cursor := range in.Preorder((*ast.Ident)(nil), (*ast.BasicLit)(nil)) {
		switch node := cursor.Node().(type) {
		case *ast.BasicLit:
			if relevance.Mentions(node.Value) {
				return node.Pos()
			}
		case *ast.Ident:
			if !relevance.Mentions(node.Name) {
				continue
			}
			// What a variable is called is no evidence.
			if v, ok := s.pass.TypesInfo.ObjectOf(node).(*types.Var); !ok || v.IsField() {
				return node.Pos()
			}
		}
	}
	return token.NoPos
}

func (s *survey) findFunctions() {
	s.byDecl, s.byObject = map[*ast.FuncDecl]*function{}, map[*types.Func]*function{}
	for decl, cursor := range each[*ast.FuncDecl](s) {
		if object, ok := s.pass.TypesInfo.Defs[decl.Name].(*types.Func); ok && decl.Body != nil {
			f := &function{decl: decl, cursor: cursor, mention: s.firstMention(cursor)}
			s.functions, s.byDecl[decl], s.byObject[object] = append(s.functions, f), f, f
		}
	}
	for _, f := range s.functions {
		for call := range f.cursor.Preorder((*ast.CallExpr)(nil)) {
			callee := s.byObject[typeutil.StaticCallee(s.pass.TypesInfo, call.Node().(*ast.CallExpr))]
			if callee != nil {
				callee.callers, f.callees = append(callee.callers, f), append(f.callees, callee)
			}
		}
	}
}

// readTypes finds the package's call types, and the fields that stand for a mention although their names are none:
//
//	Calls []call `json:"tool_calls"`
//	acc   openai.ChatCompletionAccumulator
func (s *survey) readTypes() {
	s.callTypes = map[*types.TypeName]bool{}
	telling := map[*types.Var]bool{}
	for node, cursor := range each[*ast.StructType](s) {
		fields, _ := s.pass.TypesInfo.TypeOf(node).(*types.Struct)
		for i := 0; fields != nil && i < fields.NumFields(); i++ {
			field := fields.Field(i)
			name, _ := gotype.WireName(fields, i)
			lists := name == dialect.ToolCallsField && gotype.Is[*types.Slice](gotype.Pointee(field.Type()))
			if lists {
				s.callTypes[gotype.Declaration(gotype.ElemOf(field.Type()))] = true
			}
			if known := accumulatorOf(field.Type()); lists || known != nil && !known.Resets {
				telling[field] = !relevance.Mentions(field.Name())
			}
		}
		s.structs = append(s.structs, s.pass.TypesInfo.TypeOf(node))
		if spec, ok := cursor.Parent().Node().(*ast.TypeSpec); ok && fields != nil && OmitsIndex(FragmentIn(fields)) {
			s.omitting = append(s.omitting, s.pass.TypesInfo.Defs[spec.Name])
		}
	}
	delete(s.callTypes, nil)
	maps.DeleteFunc(telling, func(_ *types.Var, tells bool) bool { return !tells })
	for f, pos := range s.users(telling) {
		if !f.mention.IsValid() || pos < f.mention {
			f.mention = pos
		}
	}
}

// users returns the functions that select one of the fields, each with the first place where it does.
func (s *survey) users(fields map[*types.Var]bool) map[*function]token.Pos {
	users := map[*function]token.Pos{}
	for i := 0; i < len(s.functions) && len(fields) > 0; i++ {
		for expr := range s.functions[i].cursor.Preorder((*ast.SelectorExpr)(nil)) {
			field, _ := s.pass.TypesInfo.Uses[expr.Node().(*ast.SelectorExpr).Sel].(*types.Var)
			if fields[field] {
				users[s.functions[i]] = expr.Node().Pos()
				break
			}
		}
	}
	return users
}

// talksToWholeCallHosts reports whether every address in the package is of a provider that never splits a call.
// Unless the package is named for that provider, an address that only stands in for a configured one says nothing.
func (s *survey) talksToWholeCallHosts() bool {
	whole := false
	for literal := range each[*ast.BasicLit](s) {
		switch {
		case !strings.HasPrefix(literal.Value[min(1, len(literal.Value)):], dialect.HostScheme):
		case hasWord(literal.Value, dialect.WholeCallHost...):
			whole = true
		case hasWord(literal.Value, dialect.APIHost...):
			return false
		}
	}
	return whole && (hasWord(s.pass.Pkg.Name(), dialect.WholeCallSDK...) || !s.fallsBack())
}

// fallsBack reports whether such an address is one choice of several, as in cmp.Or(configured, address).
func (s *survey) fallsBack() bool {
	for _, f := range s.functions {
		for cursor := range f.cursor.Preorder((*ast.Ident)(nil), (*ast.BasicLit)(nil)) {
			value := s.pass.TypesInfo.Types[cursor.Node().(ast.Expr)].Value
			if value == nil || !hasWord(value.ExactString(), dialect.WholeCallHost...) {
				continue
			}
			if call, ok := cursor.Parent().Node().(*ast.CallExpr); ok {
				fn := typeutil.StaticCallee(s.pass.TypesInfo, call)
				if fn != nil && libcall.Of(fn, fn.Name()) == libcall.Picks {
					return true
				}
			} else if cursor.Parent().Parent().ParentEdgeKind() == edge.IfStmt_Body ||
				cursor.Parent().Parent().ParentEdgeKind() == edge.IfStmt_Else {
				return true
			}
		}
	}
	return false
}

func (s *survey) traitsOf(f *function) *traits {
	if f.traits != nil {
		return f.traits
	}
	t := &traits{}
	word := func(name string) string {
		folded := gotype.Fold(name)
		t.streams = t.streams || hasWord(folded, dialect.PieceWords...) || slices.Contains(dialect.StreamMethods, name)
		return folded
	}
	for cursor := range f.cursor.Preorder() {
		t.size++
		switch node := cursor.Node().(type) {
		case *ast.CommentGroup, *ast.Comment:
			t.size--
		case *ast.Ident:
			t.omits = t.omits || len(s.omitting) > 0 && slices.Contains(s.omitting, s.pass.TypesInfo.Uses[node])
			switch cursor.ParentEdgeKind() {
			case edge.SelectorExpr_Sel:
				t.args = hasWord(word(node.Name), dialect.ArgsWordFields...) || t.args || takesChunks(node.Name)
			case edge.KeyValueExpr_Key:
				word(node.Name)
			}
		case *ast.BasicLit:
			text := strings.Trim(word(node.Value), "\"`")
			t.args = t.args || RoleOf(text) == Args || hasWord(text, dialect.ArgumentsField, dialect.PartialJSONField)
		case *ast.AssignStmt:
			target, ok := node.Lhs[0].(*ast.SelectorExpr)
			t.id = t.id || ok && RoleOf(gotype.Fold(target.Sel.Name)) == ID
		case *ast.ForStmt, *ast.RangeStmt:
			t.loops = true
		case *ast.ChanType:
			t.streams = true
		case *ast.FuncType:
			for _, param := range node.Params.List {
				word(gotype.TypeName(s.pass.TypesInfo.TypeOf(param.Type)))
			}
		}
	}
	f.traits = t
	return t
}

// takesChunks reports whether a method may deal in arguments without naming them.
func takesChunks(method string) bool {
	feeds := func(known dialect.SDKAccumulator) bool { return known.Method == method }
	return slices.ContainsFunc(dialect.SDKAccumulators, feeds) || slices.Contains(dialect.RecvMethods, method)
}
