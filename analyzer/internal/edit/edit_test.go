package edit_test

import (
	"go/ast"
	"go/format"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/passtest"
)

// A sample is a package to edit.
type sample struct {
	*edit.Editor
	t    *testing.T
	pass *analysis.Pass
	text string
}

func newSample(t *testing.T, source string) sample {
	pass := passtest.New(t, source)
	return sample{edit.NewEditor(pass, inspector.New(pass.Files)), t, pass, passtest.Header + source}
}

// node returns the first and outermost node that is written as text.
func (s sample) node(text string) ast.Node {
	file := s.pass.Fset.File(s.pass.Files[0].Pos())
	for node := range ast.Preorder(s.pass.Files[0]) {
		if s.text[file.Offset(node.Pos()):file.Offset(node.End())] == text {
			return node
		}
	}
	s.t.Fatalf("no %s in %s", text, s.text)
	return nil
}

// applied returns the source after fix, which must compile; or "" if the fix is withheld.
func (s sample) applied(fix *edit.Fix) string {
	fixes, text := fix.Finish(), s.text
	if len(fixes) == 0 {
		return ""
	}
	for _, change := range slices.Backward(fixes[0].TextEdits) {
		file := s.pass.Fset.File(change.Pos)
		text = text[:file.Offset(change.Pos)] + string(change.NewText) + text[file.Offset(change.End):]
	}
	formatted, err := format.Source([]byte(text))
	if err != nil {
		s.t.Fatalf("%v in\n%s", err, text)
	}
	text = strings.TrimPrefix(string(formatted), passtest.Header)
	passtest.New(s.t, text)
	return text
}

func TestAFixLeavesCodeThatCompiles(t *testing.T) {
	s := newSample(t, `
func f(text string) (out string) {
	index, unused := 1, 2
	_, _ = index, unused
	old := text + "x"
	// Why it is kept.
	out = old
	return out
}
`)
	fix, use := s.NewFix(s.node("out = old"), "Trim"), s.node("out = old").(*ast.AssignStmt).Rhs[0]
	name := fix.Fresh(use, "index", "trimmed")
	fix.Before(use, name+" := "+fix.Import("strings", use.Pos())+".TrimSpace(text)")
	fix.Replace(use, name)
	got := s.applied(fix)
	const want = "\ttrimmed := strings.TrimSpace(text)\n\t// Why it is kept.\n\tout = trimmed\n"
	if !strings.Contains(got, want) || strings.Contains(got, "old") {
		t.Errorf("got\n%s", got)
	}
}

func TestAFixKeepsComments(t *testing.T) {
	s := newSample(t, "func f(a int) int { return a + /* why */ 1 }")
	sum := s.node("a + /* why */ 1")
	fix := s.NewFix(sum, "Drop it")
	fix.Replace(sum, "a")
	if got := s.applied(fix); got != "" {
		t.Errorf("got\n%s", got)
	}
}

func TestAFieldIsAddedOnlyIfNothingCanTell(t *testing.T) {
	for use, want := range map[string]bool{
		`var _ = slot{text: "x"}`:                        true,
		`var _ = slot{"x"}`:                              false,
		`var _ = slot(struct{ text string }{})`:          false,
		`type outer struct{ slot; id int }`:              false,
		`func f(a, b [1]slot) bool { return a == b }`:    false,
		`func f(m map[string][]*slot) { fmt.Sprint(m) }`: false,
	} {
		s := newSample(t, "import \"fmt\"\nvar _ = fmt.Sprint\ntype slot struct {\n\ttext string\n}\n"+use)
		fix := s.NewFix(s.node("text string"), "Add id")
		fix.AddField(s.pass.Pkg.Scope().Lookup("slot").Type(), "id", "string")
		if got := s.applied(fix); strings.Contains(got, "id ") != want {
			t.Errorf("%s: want a fix: %t, got\n%s", use, want, got)
		}
	}
}

func TestAValueIsFollowedThroughCopiesAndHelpers(t *testing.T) {
	s := newSample(t, `
func get(m map[int]int, key int) int { return m[key] }
func f(m map[int]int, list []int, unseen func(int)) {
	n := len(list) - 1
	k := n
	_ = get(m, k)
	unseen(n)
}`)
	var got []string
	for use := range s.Follow(s.node("len(list) - 1").(ast.Expr)).Uses() {
		if use.Is(edit.Key, edit.Passed) {
			got = append(got, types.ExprString(use.In.(ast.Expr)))
		}
	}
	if slices.Sort(got); !slices.Equal(got, []string{"m[key]", "unseen(n)"}) {
		t.Errorf("got %q", got)
	}
}

func TestPure(t *testing.T) {
	for expr, want := range map[string]bool{
		`strings.ToUpper(s)`: true, `same(s)`: true, `b.String()`: true,
		`counted(s)`: false, `<-ch`: false, `unseen(s)`: false,
	} {
		s := newSample(t, `import "strings"
		var n int
		func same(s string) string { return s }
		func counted(s string) string { n++; return s }
		func f(s string, b *strings.Builder, ch chan string, unseen func(string) string) string { return `+expr+` }`)
		if got := s.Pure(s.node(expr).(ast.Expr)); got != want {
			t.Errorf("%s: got %t", expr, got)
		}
	}
}
