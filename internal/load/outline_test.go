package load

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOutline(t *testing.T) {
	for _, test := range []struct{ name, src, want string }{
		{"body", "func f() {\n\tif x {\n\t}\n}\nvar y int", "func f() { \n\n\n}\nvar y int"},
		{"braces in literals", "func f() { a, b, c := \"}\\\"\", '}', `\\` }", "func f() { }"},
		{"quote as a rune", `func f() { a, b := '"', '\'' }`, "func f() { }"},
		{"braces in comments", "func f() { /* } */ // }\n}", "func f() { \n}"},
		{"comment keeps its lines", "var a /* x\ny */ int // z\n", "var a  \n int  \n"},
		{"division", "const a = 4 / 2", "const a = 4 / 2"},
		{"struct result", "func f() struct{ a int } { return x }", "func f() struct{ a int } { }"},
		{"tag", "type T struct /**/ { a int `x:\"{\"` }", "type T struct   { a int `x:\"{\"` }"},
		{"interface", "type I interface{ f() }", "type I interface{ f() }"},
		{"name ending in a keyword", "var v = mystruct{1}", "var v = mystruct{ }"},
		{"counted array", "var v = [...]T{{1}, 5: {2}}", "var v = [...]T{{ }, 5: { }}"},
		{"counted array of structs", "var v = [ ... ]struct{ a int }{{1}}", "var v = [ ... ]struct{ a int }{{ }}"},
		{"table of numbers", "var v = [...]byte{\n0x1, 2,\n3,\n}", "var v = [...]byte{2: 0,\n\n\n}"},
		{"table with a key", "var v = [...]int{1, 7: 2}", "var v = [...]int{1, 7: 2}"},
		{"table with a call", "var v = [...]int{1 + max(2, 3)}", "var v = [...]int{1 + max(2, 3)}"},
		{"table of names", "var v = [...]T{a, b}", "var v = [...]T{a, b}"},
		{"empty table", "var v = [...]T{}", "var v = [...]T{}"},
		{"variadic", "func f(a ...int) { g() }", "func f(a ...int) { }"},
		{"unclosed", `func f() { "\`, "func f() { "},
	} {
		if got := string(outline([]byte(test.src))); got != test.want {
			t.Errorf("%s: outline(%q) = %q, want %q", test.name, test.src, got, test.want)
		}
	}
}

func TestSameDeclarations(t *testing.T) {
	const src = "package p\ntype T struct{ a int }\nfunc f() { g() }\n"
	for changed, want := range map[string]bool{
		strings.Replace(src, "g()", "\ng()\nh()\n", 1):     true,
		strings.Replace(src, "a int", "a, b int", 1):       false,
		strings.Replace(src, "\n", "\nimport `maps`\n", 1): false,
	} {
		if got := SameDeclarations([]byte(src), []byte(changed)); got != want {
			t.Errorf("SameDeclarations with %q = %v, want %v", changed, got, want)
		}
	}
}

// What importers see of a package must not depend on how much of it was read.
func TestDeclarationsMatchAFullCheck(t *testing.T) {
	program, err := List(t.Context(), Config{Dir: t.TempDir()}, "encoding/json", "go/token", "io/fs", "log/slog", "net/url", "reflect", "slices", "sync/atomic", "syscall", "time", "unicode")
	if err != nil {
		t.Fatal(err)
	}
	for _, meta := range program.Packages {
		full := program.Check(t.Context(), meta, nil)
		if full.IllTyped {
			t.Errorf("%s: %v", meta.ID, full.Errors)
		}
		dep := program.known(meta.ID)
		program.declareAll(map[string]*dependency{meta.ID: dep})
		want := describeAPI(full.Types)
		if diff := cmp.Diff(want, describeAPI(dep.types)); diff != "" || len(want) == 0 {
			t.Errorf("%s: %d declarations, with these differences:\n%s", meta.ID, len(want), diff)
		}
	}
}

// describeAPI describes the exported names of pkg, and the types in pkg that they lead to.
func describeAPI(pkg *types.Package) []string {
	var lines []string
	seen := map[*types.Named]bool{}
	var follow func(types.Type)
	follow = func(typ types.Type) {
		switch typ := types.Unalias(typ).(type) {
		case interface{ Elem() types.Type }:
			follow(typ.Elem())
		case *types.Struct:
			for field := range typ.Fields() {
				follow(field.Type())
			}
		case *types.Signature:
			for result := range typ.Results().Variables() {
				follow(result.Type())
			}
		case *types.Named:
			if typ = typ.Origin(); typ.Obj().Pkg() == pkg && !seen[typ] {
				seen[typ] = true
				lines = append(lines, typ.Obj().String(), types.NewMethodSet(types.NewPointer(typ)).String())
				follow(typ.Underlying())
			}
		}
	}
	for _, name := range pkg.Scope().Names() {
		if obj := pkg.Scope().Lookup(name); obj.Exported() {
			lines = append(lines, obj.String())
			if constant, ok := obj.(*types.Const); ok {
				lines = append(lines, fmt.Sprint(constant.Val()))
			}
			follow(obj.Type())
		}
	}
	return lines
}
