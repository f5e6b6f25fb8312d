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

// The analyzer's tests check every fixture's fix. A sample is enough to compare two drivers.
func TestFixAllMatchesTheCommand(t *testing.T) {
	t.Parallel()
	c := startReal(t, examples)
	var fixable []string
	must(t, fs.WalkDir(os.DirFS(filepath.Join(examples, "cases")), ".", func(path string, _ fs.DirEntry, err error) error {
		if path, ok := strings.CutSuffix(path, ".golden"); ok {
			fixable = append(fixable, filepath.Join("cases", path))
		}
		return err
	}))
	const sampleSize = 10
	var sample []string
	command := exec.Command(buildCommand(t), "-fix")
	for i := range sampleSize {
		sample = append(sample, fixable[i*len(fixable)/sampleSize])
		command.Args = append(command.Args, "./"+filepath.Dir(sample[i]))
	}
	command.Dir = copyOf(t, examples)
	out, err := command.CombinedOutput()
	const findingsLeft = 3
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != findingsLeft) {
		t.Fatalf("%v: %s", err, out)
	}

	for _, path := range sample {
		want, err := os.ReadFile(filepath.Join(command.Dir, path))
		must(t, err)
		if string(want) == c.read(path) {
			t.Errorf("%s is fixable, yet the command left it alone: %s", path, out)
		}
		c.open(path)
		equal(t, path, c.fixAll(path), string(want))
		c.close(path)
	}
}
