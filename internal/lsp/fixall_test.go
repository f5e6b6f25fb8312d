package lsp

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const examples = "../../testdata"

func buildCommand(tb testing.TB) string {
	dir := tb.TempDir()
	if out, err := exec.Command("go", "build", "-o", dir, "../../cmd/toolcallvet").CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(dir, name)
}

func TestFixAllMatchesTheCommand(t *testing.T) {
	t.Parallel()
	c := startReal(t, examples)
	command := exec.Command(buildCommand(t), "-fix", "./...")
	command.Dir = copyOf(t, examples)
	out, err := command.CombinedOutput()
	const findingsLeft = 3
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != findingsLeft) {
		t.Fatalf("%v: %s", err, out)
	}

	fixed := 0
	must(t, fs.WalkDir(os.DirFS(command.Dir), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		want, err := os.ReadFile(filepath.Join(command.Dir, path))
		if err == nil && string(want) != c.read(path) {
			fixed++
			c.open(path)
			equal(t, path, c.fixAll(path), string(want))
			c.close(path)
		} else if _, err := os.Stat(filepath.Join(c.dir, path+".golden")); err == nil {
			t.Errorf("%s is fixable, yet the command left it alone", path)
		}
		return err
	}))
	t.Logf("compared %d files", fixed)
	if fixed == 0 {
		t.Errorf("the command fixed nothing: %s", out)
	}
}
