package report

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"a\t\"é世\\":    "a\t\"é世\\",
		"a\r\nb\x1b[m": `a\r\nb\x1b[m`,
		"\u202eb\xff":  `\u202eb\xff`,
	} {
		if got := Escape(text); got != want {
			t.Errorf("Escape(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSARIFMessage(t *testing.T) {
	for text, want := range map[string]string{
		"calls[i] = T{0}": "calls[i] = T{{0}}",
		`f[T](x, "\n")`:   `f\[T\](x, "\\n")`,
	} {
		if got := sarifMessage(text).Text; got != want {
			t.Errorf("sarifMessage(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDiffSuitsGitApply(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	for base, old := range map[string]string{
		"with space.go": "a\nold\nb\n",
		"windows.go":    "\ufeffa\r\nold\r\nb\r\n",
		"unended.go":    "a\nold",
	} {
		r := Report{Dir: t.TempDir()}
		name, fixed := filepath.Join(r.Dir, base), strings.Replace(old, "old", "new", 1)
		if err := os.WriteFile(name, []byte(old), 0o666); err != nil {
			t.Fatal(err)
		}
		git := exec.Command("git", "-c", "core.autocrlf=false", "apply")
		git.Dir, git.Stdin = r.Dir, strings.NewReader(r.Diff(name, []byte(old), []byte(fixed)))
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", base, err, out)
		}
		if got, err := os.ReadFile(name); string(got) != fixed {
			t.Errorf("%s holds %q (%v), want %q", base, got, err, fixed)
		}
	}
}
