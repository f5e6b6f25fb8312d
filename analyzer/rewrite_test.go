package analyzer_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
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
	plans := [][]rewrite{
		{countLoops, addTemporaries, rename},
		{addGuards, addTemporaries, rename, pad},
		{extractHelpers, countLoops, pad},
	}
	imports := fixtureImports(t)
	applied := make([]int, len(plans))
	for original := range fixturePackages(t) {
		want := sortedRules(analyse(t, analyzer.Config{Strict: true}, original))
		for seed, plan := range plans {
			pkg, files, n := rewritten(t, original, imports, uint64(seed), plan...)
			applied[seed] += n
			findings := analyse(t, analyzer.Config{Strict: true}, pkg)
			if got := sortedRules(findings); !slices.Equal(got, want) {
				t.Errorf("%s, seed %d: got %v, want %v\n%s", pkg.PkgPath, seed, got, want, files[original.GoFiles[0]])
				break
			}
			// Whatever fixes are left must still compile.
			maps.Copy(files, edited(t, pkg.Fset, files, fixEdits(findings)))
			if pkg = check(pkg.PkgPath, files, imports); pkg.IllTyped {
				t.Errorf("%s, seed %d: the fix does not compile: %v", pkg.PkgPath, seed, pkg.TypeErrors[0])
				break
			}
		}
	}
	if slices.Min(applied) < len(loadCases(t)) {
		t.Errorf("only %v edits were made", applied)
	}
}

// Patterns do not see into another package, so a finding may go. What is unknown must not cause one.
func TestMovedHelpersCauseNoFinding(t *testing.T) {
	t.Parallel()
	helpers := check(helpersPath, sources{"helpers.go": "package helpers\n" + strings.Join(helperDecls(""), "")}, nil)
	others := fixtureImports(t)
	imports := func(path string) (*types.Package, error) {
		if path == helpersPath {
			return helpers.Types, nil
		}
		return others(path)
	}
	applied := 0
	for original := range fixturePackages(t) {
		allowed := sortedRules(analyse(t, analyzer.Config{Strict: true}, original))
		for seed := range uint64(2) {
			pkg, files, n := rewritten(t, original, imports, seed, moveHelpers)
			applied += n
			for _, found := range analyse(t, analyzer.Config{}, pkg) {
				if !slices.Contains(allowed, found.Category) {
					t.Errorf("%s, seed %d: got %s\n%s", pkg.PkgPath, seed, found.Message, files[original.GoFiles[0]])
				}
			}
		}
	}
	if applied < len(loadCases(t)) {
		t.Errorf("only %d edits were made", applied)
	}
}

func fixtureImports(t *testing.T) importer {
	all, err := loaded()
	if err != nil {
		t.Fatal(err)
	}
	return importsOf(all...)
}

func fixturePackages(t *testing.T) iter.Seq[*packages.Package] {
	var pkgs []*packages.Package
	for _, c := range loadCases(t) {
		pkgs = append(pkgs, c.packages...)
	}
	return slices.Values(pkgs)
}

// rewritten returns a package after the steps, with its files and the number of edits.
func rewritten(
	t *testing.T, original *packages.Package, imports importer, seed uint64, steps ...rewrite,
) (pkg *packages.Package, files sources, applied int) {
	random := rand.New(rand.NewPCG(seed, 1))
	files = sourcesOf(t, original)
	pkg = check(original.PkgPath, files, imports)
	for _, step := range steps {
		edits := step(pkg, random)
		applied += len(edits)
		maps.Copy(files, edited(t, pkg.Fset, files, edits))
		if pkg = check(original.PkgPath, files, imports); pkg.IllTyped {
			t.Fatalf("%s: the rewrite broke it: %v", pkg.PkgPath, pkg.TypeErrors[0])
		}
	}
	return pkg, files, applied
}

func sortedRules(findings []analysis.Diagnostic) []string {
	return slices.Sorted(strings.FieldsSeq(rulesOf(findings)))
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

// pad puts a long comment at the top of every function.
func pad(pkg *packages.Package, _ *rand.Rand) (edits []analysis.TextEdit) {
	comment := strings.Repeat("// A note that says nothing of the code, and takes up room.\n", 40)
	for _, decl := range nodes[*ast.FuncDecl](pkg) {
		edits = append(edits, replace(decl.Body.Lbrace+1, decl.Body.Lbrace+1, "\n%s", comment))
	}
	return edits
}

// addGuards skips the passes of some loops while a flag, which nothing sets, is true.
func addGuards(pkg *packages.Package, random *rand.Rand) (edits []analysis.TextEdit) {
	for _, loop := range nodes[*ast.RangeStmt](pkg) {
		if random.IntN(3) > 0 {
			edits = append(edits, replace(loop.Body.Lbrace+1, loop.Body.Lbrace+1, "\nif Suspended {\ncontinue\n}\n"))
		}
	}
	end := pkg.Syntax[0].FileEnd
	return append(edits, replace(end, end, "\nvar Suspended bool\n"))
}

const helpersPath = "example.com/fixtures/helpers"

// helperDecls returns the helpers that useHelpers calls, with a suffix to their names.
func helperDecls(suffix string) []string {
	return []string{
		"func Extend" + suffix + "(text *string, more string) { *text += more }\n",
		"func Assign" + suffix + "(text *string, other string) { *text = other }\n",
		"func Filled" + suffix + "(text string) bool { return text != \"\" }\n",
	}
}

// useHelpers replaces some appends, assignments and tests of strings with calls. name gives each helper's name.
func useHelpers(pkg *packages.Package, random *rand.Rand, name func(ast.Node, string) string) (edits []analysis.TextEdit) {
	isString := func(expr ast.Expr) bool { return pkg.TypesInfo.TypeOf(expr) == types.Typ[types.String] }
	for _, stmt := range nodes[*ast.AssignStmt](pkg) {
		helper := map[token.Token]string{token.ADD_ASSIGN: "Extend", token.ASSIGN: "Assign"}[stmt.Tok]
		_, isField := stmt.Lhs[0].(*ast.SelectorExpr)
		if helper != "" && isField && len(stmt.Lhs) == 1 && isString(stmt.Lhs[0]) && random.IntN(2) == 0 {
			edits = append(edits, replace(stmt.Pos(), stmt.Pos(), "%s(&", name(stmt, helper)),
				replace(stmt.Lhs[0].End(), stmt.Rhs[0].Pos(), ", "), replace(stmt.End(), stmt.End(), ")"))
		}
	}
	for _, test := range nodes[*ast.BinaryExpr](pkg) {
		if test.Op == token.NEQ && isString(test.X) && types.ExprString(test.Y) == `""` && random.IntN(2) == 0 {
			edits = append(edits, replace(test.Pos(), test.Pos(), "%s(", name(test, "Filled")), replace(test.X.End(), test.End(), ")"))
		}
	}
	return edits
}

// extractHelpers gives each place a helper of its own, so that two findings do not fall on one line.
func extractHelpers(pkg *packages.Package, random *rand.Rand) []analysis.TextEdit {
	var decls []string
	edits := useHelpers(pkg, random, func(_ ast.Node, helper string) string {
		suffix := fmt.Sprint(len(decls))
		decls = append(decls, helperDecls(suffix)...)
		return helper + suffix
	})
	end := pkg.Syntax[0].FileEnd
	return append(edits, replace(end, end, "\n%s", strings.Join(decls, "")))
}

// moveHelpers calls the helpers in another package.
func moveHelpers(pkg *packages.Package, random *rand.Rand) []analysis.TextEdit {
	importers := map[*token.File]bool{}
	edits := useHelpers(pkg, random, func(at ast.Node, helper string) string {
		importers[pkg.Fset.File(at.Pos())] = true
		return "helpers." + helper
	})
	for _, file := range pkg.Syntax {
		if importers[pkg.Fset.File(file.Pos())] {
			edits = append(edits, replace(file.Name.End(), file.Name.End(), "\nimport %q\n", helpersPath))
		}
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
