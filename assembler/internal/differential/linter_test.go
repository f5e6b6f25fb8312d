package differential

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	// The command is built apart, so only this tells go test's cache that the rules matter.
	_ "github.com/toolcallvet/toolcallvet/analyzer"
)

const module = "github.com/toolcallvet/toolcallvet"

func TestLinter(t *testing.T) {
	bin := t.TempDir()
	run(t, ".", "go", "build", "-o", bin, module+"/cmd/toolcallvet")
	toolcallvet := filepath.Join(bin, "toolcallvet")

	t.Run("is silent on the assembler", func(t *testing.T) {
		run(t, ".", toolcallvet, "-strict", module+"/assembler/...", module+"/internal/assemblecmd")
	})

	t.Run("fixes the examples", func(t *testing.T) {
		const originals = "testdata/mistakes"
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(originals)))
		run(t, dir, "go", "mod", "init", module+"/assembler/internal/differential/"+originals)
		run(t, dir, toolcallvet, "-fix", ".")

		// Run this package's other tests again, with the fixed files in place of the originals.
		files, err := filepath.Glob(filepath.Join(originals, "*.go"))
		must(t, err)
		replace := map[string]string{}
		for _, file := range files {
			replace[file] = filepath.Join(dir, filepath.Base(file))
		}
		overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
		must(t, err)
		overlayFile := filepath.Join(dir, "overlay.json")
		must(t, os.WriteFile(overlayFile, overlay, 0o600))
		run(t, ".", "go", "test", "-overlay", overlayFile, "-vet=off", "-run", "^TestExamples", ".", "-fixed")
	})
}

// run fails the test unless the program exits 0, which toolcallvet does only
// when no finding is left.
func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
