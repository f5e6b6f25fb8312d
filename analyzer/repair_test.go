package analyzer_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

// harness runs the fixtures' tests in one binary, because linking one for each would take minutes.
const harness = `package fixtures
import ("testing"; %s)
func TestAll(t *testing.T) {
	run := func(name string, test func(*testing.T)) {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if cause := recover(); cause != nil {
					t.Error(cause)
				}
			}()
			test(t)
		})
	}
	%s
}`

var testFunction = regexp.MustCompile(`(?m)^func (Test\w*)\(`)

// TestRepairs runs each fixture: a bug's test fails, and passes once the bug is fixed; a clean one's passes.
func TestRepairs(t *testing.T) {
	t.Parallel()
	module := t.TempDir()
	if err := os.CopyFS(module, os.DirFS(fixtures(t))); err != nil {
		t.Fatal(err)
	}
	var imports, runs strings.Builder
	wantPass := map[string]bool{}
	add := func(c fixture, state string, changed sources, pass bool) {
		name := state + "_" + c.name
		files, err := filepath.Glob(filepath.Join(c.dir, "*.go"))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			text, ok := changed[file]
			if !ok {
				text = read(t, file)
			}
			write(t, filepath.Join(module, name, strings.Replace(filepath.Base(file), "_test.go", "_check.go", 1)), text)
			for _, test := range testFunction.FindAllStringSubmatch(text, -1) {
				fmt.Fprintf(&runs, "run(%q, %s.%s)\n", name+"/"+test[1], name, test[1])
			}
		}
		fmt.Fprintf(&imports, "%s \"example.com/fixtures/%[1]s\"\n", name)
		wantPass[name] = pass
	}
	cases := loadCases(t)
	all, _ := loaded()
	for _, c := range cases {
		runnable := c.label[0] != "mixed"
		if runnable {
			add(c, "before", nil, c.label[0] == "clean")
		}
		for _, pkg := range c.packages {
			changed := fixed(t, pkg, analyse(t, analyzer.Config{}, pkg))
			if len(changed) == 0 {
				continue
			}
			if runnable {
				add(c, "after", changed, true)
			}
			files := sourcesOf(t, pkg)
			maps.Copy(files, changed)
			for _, found := range analyse(t, analyzer.Config{}, check(pkg.PkgPath, files, importsOf(all...))) {
				if runnable || len(found.SuggestedFixes) > 0 {
					t.Errorf("%s: a second pass finds %s", c.name, found.Message)
				}
			}
		}
	}
	write(t, filepath.Join(module, "all_test.go"), fmt.Sprintf(harness, imports.String(), runs.String()))

	out, _ := exec.Command("go", "-C", module, "test", "-trimpath", "-vet=off", "-v", ".").CombinedOutput() // it fails, as the bugs must
	if !strings.Contains(string(out), "--- FAIL: TestAll ") {
		t.Fatalf("the fixtures did not run:\n%s", out)
	}
	for name, want := range wantPass {
		failed := strings.Contains(string(out), "--- FAIL: TestAll/"+name+"/")
		if failed == want || want && !strings.Contains(string(out), "--- PASS: TestAll/"+name+"/") {
			t.Errorf("%s: want its test to pass: %t", name, want)
		}
	}
}

func write(t testing.TB, name, text string) {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
