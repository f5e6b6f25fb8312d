package analyzer_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

// A rewrite changes how a package is written and not what it does.
type rewrite func(*packages.Package, *rand.Rand) []analysis.TextEdit

func TestRewritesKeepFindings(t *testing.T) {
	t.Parallel()
	cases := loadCases(t)
	all, _ := loaded()
	imports := importsOf(all...)
	applied := 0
	for _, c := range cases {
		for _, original := range c.packages {
			want := rulesOf(analyse(t, analyzer.Config{Strict: true}, original))
			for seed := range uint64(3) {
				random := rand.New(rand.NewPCG(seed, 1))
				files := sourcesOf(t, original)
				pkg := check(original.PkgPath, files, imports)
				for _, step := range []rewrite{countLoops, addTemporaries, rename} {
					edits := step(pkg, random)
					applied += len(edits)
					maps.Copy(files, edited(t, pkg.Fset, files, edits))
					if pkg = check(original.PkgPath, files, imports); pkg.IllTyped {
						t.Fatalf("%s: the rewrite broke it: %v", c.name, pkg.TypeErrors[0])
					}
				}
				findings := analyse(t, analyzer.Config{Strict: true}, pkg)
				if got := rulesOf(findings); got != want {
					t.Errorf("%s, seed %d: got [%s], want [%s]\n%s", c.name, seed, got, want, files[original.GoFiles[0]])
					break
				}
				// Whatever fixes are left must still compile.
				maps.Copy(files, edited(t, pkg.Fset, files, fixEdits(findings)))
				if pkg = check(original.PkgPath, files, imports); pkg.IllTyped {
					t.Errorf("%s, seed %d: the fix does not compile: %v\n%s", c.name, seed, pkg.TypeErrors[0], files[original.GoFiles[0]])
					break
				}
			}
		}
	}
	if applied < len(cases) {
		t.Errorf("only %d edits were made", applied)
	}
}

func rulesOf(findings []analysis.Diagnostic) string {
	var rules []string
	for _, found := range findings {
		rules = append(rules, found.Category)
	}
	return strings.Join(rules, " ")
}

func replace(pos, end token.Pos, format string, args ...any) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: end, NewText: fmt.Appendf(nil, format, args...)}
}

func nodes[T ast.Node](pkg *packages.Package) (found []T) {
	for _, file := range pkg.Syntax {
		for node := range ast.Preorder(file) {
			if node, ok := node.(T); ok {
				found = append(found, node)
			}
		}
	}
	return found
}

// rename gives locals and unexported fields names that say nothing.
func rename(pkg *packages.Package, random *rand.Rand) (edits []analysis.TextEdit) {
	prefix := string(rune('a' + random.IntN(26)))
	// The variable of a type switch is one object for each case, all at one position.
	declared := map[token.Pos]bool{}
	for _, stmt := range nodes[*ast.TypeSwitchStmt](pkg) {
		if assign, ok := stmt.Assign.(*ast.AssignStmt); ok {
			declared[assign.Lhs[0].Pos()] = true
		}
	}
	for _, name := range nodes[*ast.Ident](pkg) {
		v, _ := pkg.TypesInfo.ObjectOf(name).(*types.Var)
		switch {
		case name.Name == "_":
		case declared[name.Pos()] || v != nil && !v.IsField() && v.Kind() != types.PackageVar, v != nil && v.IsField() && !v.Exported() && !v.Embedded():
			// One name for one name keeps shadowing, and the identity of struct types.
			sum := 0
			for _, r := range name.Name {
				sum = (sum*131 + int(r)) % 1e9
			}
			edits = append(edits, replace(name.Pos(), name.End(), "%s%d", prefix, sum))
		}
	}
	return edits
}

// addTemporaries puts the selectors that are assigned, appended or ranged over in variables.
func addTemporaries(pkg *packages.Package, random *rand.Rand) (edits []analysis.TextEdit) {
	for _, block := range nodes[*ast.BlockStmt](pkg) {
		for _, stmt := range block.List {
			var operand ast.Expr
			switch stmt := stmt.(type) {
			case *ast.AssignStmt:
				operand = stmt.Rhs[0]
			case *ast.RangeStmt:
				operand = stmt.X
			case *ast.ExprStmt:
				if call, ok := stmt.X.(*ast.CallExpr); ok && len(call.Args) > 0 {
					operand = call.Args[0]
				}
			}
			if field, ok := operand.(*ast.SelectorExpr); ok && pkg.TypesInfo.Selections[field] != nil && random.IntN(3) > 0 {
				name := fmt.Sprint("held", len(edits))
				edits = append(edits, replace(stmt.Pos(), stmt.Pos(), "%s := %s\n", name, types.ExprString(field)), replace(field.Pos(), field.End(), "%s", name))
			}
		}
	}
	return edits
}

// countLoops turns ranges over slices into counted loops.
func countLoops(pkg *packages.Package, random *rand.Rand) (edits []analysis.TextEdit) {
	for _, loop := range nodes[*ast.RangeStmt](pkg) {
		_, isSlice := pkg.TypesInfo.TypeOf(loop.X).Underlying().(*types.Slice)
		list := types.ExprString(loop.X)
		if !isSlice || loop.Value == nil || loop.Tok != token.DEFINE || strings.Contains(list, "(") || strings.Contains(list, "{") || random.IntN(3) == 0 {
			continue
		}
		counter := fmt.Sprint("counter", len(edits))
		text := fmt.Sprintf("for %[1]s := 0; %[1]s < len(%[2]s); %[1]s++ {\n%[3]s := %[2]s[%[1]s]\n", counter, list, types.ExprString(loop.Value))
		if key := types.ExprString(loop.Key); key != "_" {
			text += key + " := " + counter + "\n"
		}
		edits = append(edits, replace(loop.Pos(), loop.Body.Lbrace+1, "%s{", text), replace(loop.Body.Rbrace, loop.Body.Rbrace, "}"))
	}
	return edits
}

// The editor hands the passes code with missing imports, and code that stops half way.
func TestBrokenCode(t *testing.T) {
	t.Parallel()
	cases := loadCases(t)
	all, _ := loaded()
	imports := importsOf(all...)
	standard := func(path string) (*types.Package, error) {
		if strings.Contains(path, ".") {
			return nil, errors.New("missing")
		}
		return imports(path)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range cases {
		for _, pkg := range c.packages {
			files, whole := sourcesOf(t, pkg), rulesOf(analyse(t, analyzer.Config{Strict: true}, pkg))
			for _, found := range analyse(t, analyzer.Config{Strict: true}, check(pkg.PkgPath, files, standard)) {
				if !strings.Contains(whole, found.Category) {
					t.Errorf("%s: missing types cause %s", c.name, found.Message)
				}
			}
			name := pkg.GoFiles[0]
			text := files[name]
			for range 8 {
				lines := strings.SplitAfter(text, "\n")
				cut := random.IntN(len(lines))
				for _, broken := range []string{strings.Join(slices.Delete(lines, cut, cut+1), ""), text[:random.IntN(len(text))]} {
					files[name] = broken
					analyse(t, analyzer.Config{Strict: true}, check(pkg.PkgPath, files, imports)) // fails the test if a pass panics
				}
			}
		}
	}
}
