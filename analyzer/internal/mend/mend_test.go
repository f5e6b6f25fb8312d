package mend_test

import (
	"bytes"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/load"
)

var (
	wantedFix = regexp.MustCompile(`\A// fix: (.*)`)
	comment   = regexp.MustCompile(`// .*`)
)

// TestKinds compiles and runs each case before and after its fix.
func TestKinds(t *testing.T) {
	dir := extract(t, "testdata/kinds.txtar")
	program, err := load.List(t.Context(), load.Config{Dir: dir}, "./cases/...")
	if err != nil {
		t.Fatal(err)
	}
	before := passing(t, dir)
	titles := map[string]string{}
	for _, meta := range program.Packages {
		pkg := program.Check(t.Context(), meta, nil)
		titles[meta.Name] = string(wantedFix.FindSubmatch(pkg.Source[meta.GoFiles[0]])[1])
		t.Run(meta.Name, func(t *testing.T) { repair(t, pkg, titles[meta.Name]) })
	}
	after := passing(t, dir)
	for name, title := range titles {
		if passed := slices.Contains(before, name); passed != strings.HasPrefix(title, "none") {
			t.Errorf("%s: its check passes before the fix: %t", name, passed)
		}
		if !slices.Contains(after, name) {
			t.Errorf("%s: its check fails after the fix", name)
		}
	}
}

// repair writes the fix of a case's finding.
func repair(t *testing.T, pkg *load.Package, title string) {
	analyzers := analyzer.New(analyzer.Config{Strict: true})
	findings, err := lint.Prove(t.Context(), analyzers, pkg)
	if err != nil || len(findings) == 0 {
		t.Fatalf("%d findings, error %v", len(findings), err)
	}
	var titles []string
	rule, isForOne := strings.CutPrefix(title, "none for ")
	for _, found := range findings {
		if !isForOne || found.Rule == rule {
			titles = append(titles, found.FixTitle)
		}
	}
	if strings.HasPrefix(title, "none") && len(titles) > 0 && strings.Join(titles, "") == "" {
		return
	}
	i := slices.IndexFunc(titles, func(got string) bool { return strings.HasPrefix(got, title+" (proven by a run") })
	if i < 0 {
		t.Fatalf("the fixes are %q, want %q and a proof", titles, title)
	}
	found := findings[i]
	text := fix.Apply(found.Source, fix.Tidy(found.Source, found.Edits))
	if formatted, err := format.Source(text); err != nil || !bytes.Equal(formatted, text) {
		t.Errorf("gofmt would change:\n%s", text)
	}
	old, kept := comment.FindAll(found.Source, -1), comment.FindAll(text, -1)
	slices.SortFunc(old, bytes.Compare) // a statement may move, with its comment
	slices.SortFunc(kept, bytes.Compare)
	if !slices.EqualFunc(old, kept, bytes.Equal) {
		t.Errorf("the comments are %q, want %q", kept, old)
	}
	if err := os.WriteFile(found.Start.Filename, text, 0o666); err != nil {
		t.Fatal(err)
	}

	// A driver that cannot prove must not be given the fix.
	unproven, err := lint.Analyze(analyzers, pkg)
	isSame := func(f lint.Finding) bool { return slices.Equal(f.Edits, found.Edits) }
	if err != nil || slices.ContainsFunc(unproven, isSame) {
		t.Errorf("the fix is attached without a proof, or error %v", err)
	}
}

// TestPatternsFixes checks what a proof makes of the fixes that go vet would apply as they are.
func TestPatternsFixes(t *testing.T) {
	program, err := load.List(t.Context(), load.Config{Dir: extract(t, "testdata/patterns.txtar")}, "./cases/...")
	if err != nil {
		t.Fatal(err)
	}
	analyzers := analyzer.New(analyzer.Config{})
	for _, meta := range program.Packages {
		pkg := program.Check(t.Context(), meta, nil)
		plain, plainErr := lint.Analyze(analyzers, pkg)
		proven, err := lint.Prove(t.Context(), analyzers, pkg)
		if plainErr != nil || err != nil || len(plain) == 0 || len(proven) != len(plain) {
			t.Fatalf("%s: %d findings and then %d, errors %v and %v", meta.Name, len(plain), len(proven), plainErr, err)
		}
		ending := string(wantedFix.FindSubmatch(pkg.Source[meta.GoFiles[0]])[1])
		for i, found := range plain {
			want := found.FixTitle + " " + ending
			if ending == "none" {
				want = ""
			}
			if found.FixTitle == "" || proven[i].FixTitle != want {
				t.Errorf("%s: the fix %q became %q, want %q", meta.Name, found.FixTitle, proven[i].FixTitle, want)
			}
		}
	}
}

func extract(t testing.TB, name string) string {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "module")
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

// passing returns the cases whose checks pass.
func passing(t *testing.T, dir string) []string {
	out, err := exec.Command("go", "-C", dir, "run", "-trimpath", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return strings.Fields(string(out))
}
