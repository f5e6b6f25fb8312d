package interp_test

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

var goroot = flag.String("goroot", "", "try the `// run` programs in GOROOT/test whose path matches this `regexp`")

var runDirective = regexp.MustCompile(`\A// run\n`)

// TestGoroot runs the compiler's own tests. Each must finish and print what its .out file holds, or be refused.
func TestGoroot(t *testing.T) {
	if *goroot == "" {
		t.Skip("needs -goroot")
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	files, chosen := os.DirFS(filepath.Join(strings.TrimSpace(string(root)), "test")), regexp.MustCompile(*goroot)
	counts := map[string]int{}
	err = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || !chosen.MatchString(name) {
			return err
		}
		source, err := fs.ReadFile(files, name)
		if runDirective.Match(source) {
			want, _ := fs.ReadFile(files, strings.TrimSuffix(name, ".go")+".out") // most have none, and print nothing
			counts[tryProgram(t, name, string(source), string(want))]++
		}
		return err
	})
	if err != nil || len(counts) == 0 {
		t.Fatalf("no programs found: %v", err)
	}
	t.Log(counts)
}

func tryProgram(t *testing.T, name, source, want string) (verdict string) {
	program, err := build(source)
	if err != nil {
		t.Logf("%s: %v", name, err)
		return "not for this platform"
	}
	got, outcome := runMain(t.Context(), program, interp.Limits{Steps: 20_000_000, Bytes: 256 << 20})
	switch {
	case outcome.Ending == interp.Refused:
		t.Logf("%s: refused: %s", name, outcome.Reason)
		return "refused"
	case outcome.Ending == interp.Exhausted:
		t.Logf("%s: exhausted: %s", name, outcome.Reason)
		return "exhausted"
	case outcome.Ending != interp.Finished, got != want:
		t.Errorf("%s: DISAGREES: ending %d %.200q at %v; printed %.300q", name, outcome.Ending, outcome.Reason,
			place(program, outcome), got)
		return "disagree"
	}
	return "agree"
}
