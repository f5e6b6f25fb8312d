//go:build routes

// These tests compile the SDKs and need golangci-lint with the plugin on PATH,
// so .ci/steps/30-routes.sh runs them.

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/format"
	"go/token"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

const (
	fixtures      = "../../testdata"
	exampleConfig = "../../.golangci.example.yml"
)

func TestRoutesThroughGolangci(t *testing.T) {
	params := scriptParams(t, "testdata/golangci")
	setup, config := params.Setup, readFile(t, exampleConfig)
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("GOLANGCI_LINT_CACHE", filepath.Join(env.WorkDir, ".cache"))
		return errors.Join(setup(env), os.WriteFile(filepath.Join(env.WorkDir, ".golangci.yml"), []byte(config), 0o666))
	}
	// replace FILE OLD NEW edits a file. <LF> stands for the end of a line.
	params.Cmds["replace"] = func(ts *testscript.TestScript, _ bool, args []string) {
		lineEnds := strings.NewReplacer("<LF>", "\n")
		before, after, found := strings.Cut(ts.ReadFile(args[0]), lineEnds.Replace(args[1]))
		if !found {
			ts.Fatalf("no %q in %s", args[1], args[0])
		}
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+lineEnds.Replace(args[2])+after), 0o666))
	}
	testscript.Run(t, params)
}

// A route is one way to run the rules on the module in a directory.
type route struct {
	name string
	find func(t *testing.T, dir string, strict bool) []string
	fix  func(t *testing.T, dir string)
}

var standaloneRoute = route{
	name: "standalone",
	find: func(t *testing.T, dir string, strict bool) []string {
		return vetFindings(t, dir, output(t, dir, exitFindings, "toolcallvet", "-json", fmt.Sprint("-strict=", strict), "./..."))
	},
	fix: func(t *testing.T, dir string) { output(t, dir, exitFindings, "toolcallvet", "-fix", "./...") },
}

var otherRoutes = []route{{
	name: "govet",
	find: func(t *testing.T, dir string, strict bool) []string {
		return vetFindings(t, dir, goCommand(t, dir, "vet", "-vettool="+self(t), "-json", fmt.Sprint("-strict=", strict), "./..."))
	},
	fix: func(t *testing.T, dir string) { goCommand(t, dir, "vet", "-vettool="+self(t), "-fix", "./...") },
}, {
	name: "golangci",
	find: func(t *testing.T, dir string, strict bool) (findings []string) {
		var result struct {
			Issues []struct {
				Text string
				Pos  token.Position
			}
		}
		if err := json.Unmarshal(golangci(t, dir, strict, "--output.json.path=stdout", "--show-stats=false"), &result); err != nil {
			t.Fatal(err)
		}
		for _, issue := range result.Issues {
			findings = append(findings, issue.Pos.String()+": "+issue.Text)
		}
		return slices.Sorted(slices.Values(findings))
	},
	fix: func(t *testing.T, dir string) { golangci(t, dir, false, "--fix") },
}}

func TestRoutesAgree(t *testing.T) {
	// go vet -trimpath would serve one copy the cached paths of another with the same text.
	stamp := "\n// " + t.TempDir() + "\n"
	type result struct {
		Findings, Strict []string
		Fixed            map[string]string
	}
	take := func(t *testing.T, r route) (got result) {
		dir := copyFixtures(t, stamp)
		before := sources(t, dir)
		got.Findings, got.Strict = r.find(t, dir, false), r.find(t, dir, true)
		r.fix(t, dir)
		got.Fixed = sources(t, dir)
		maps.DeleteFunc(got.Fixed, func(name, text string) bool { return text == before[name] })
		// A fix may bring out a finding whose own fix needs a proof, so the command has the last word.
		if r.name != standaloneRoute.name {
			standaloneRoute.fix(t, dir)
		}
		settled := sources(t, dir)
		// The other routes format the whole of a file that they fix.
		for name := range got.Fixed {
			formatted, err := format.Source([]byte(settled[name]))
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			got.Fixed[name] = string(formatted)
		}
		return got
	}

	want := take(t, standaloneRoute)
	t.Logf("%d findings, %d with -strict, %d files fixed", len(want.Findings), len(want.Strict), len(want.Fixed))
	if len(want.Fixed) == 0 || len(want.Strict) <= len(want.Findings) {
		t.Fatal("the fixtures must hold fixes and strict findings")
	}
	for _, r := range otherRoutes {
		t.Run(r.name, func(t *testing.T) {
			// They follow no call into another package and prove no fix, so they may do less, but nothing else.
			got := take(t, r)
			isPart(t, "default findings", got.Findings, want.Findings, 0.95)
			isPart(t, "findings with -strict", got.Strict, want.Strict, 0.95)
			isPart(t, "fixed files", slices.Collect(maps.Keys(got.Fixed)), slices.Collect(maps.Keys(want.Fixed)), 0.75)
			for name, text := range got.Fixed {
				if diff := cmp.Diff(want.Fixed[name], text); diff != "" {
					t.Errorf("%s, -standalone +%s:\n%s", name, r.name, diff)
				}
			}
		})
	}
}

// isPart checks that part holds at least a share of whole, and nothing else.
func isPart(t *testing.T, what string, part, whole []string, share float64) {
	t.Helper()
	for _, item := range part {
		if !slices.Contains(whole, item) {
			t.Errorf("%s: the command does not give %s", what, item)
		}
	}
	if float64(len(part)) < share*float64(len(whole)) {
		t.Errorf("%s: only %d of the command's %d", what, len(part), len(whole))
	}
}

func TestRoutesWithoutDependencies(t *testing.T) {
	dir := copyFixtures(t, "")
	whole := standaloneRoute.find(t, dir, true)

	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOPROXY", "off")
	partial := vetFindings(t, dir, output(t, dir, exitFailed, "toolcallvet", "-json", "-strict", "./..."))
	t.Logf("%d of %d findings need no dependency", len(partial), len(whole))
	if len(partial) == 0 {
		t.Error("no findings without the dependencies")
	}
	for _, finding := range partial {
		// The advice after the semicolon depends on the types, and on whether there is a fix.
		mistake, _, _ := strings.Cut(finding, "; ")
		if !slices.ContainsFunc(whole, func(full string) bool { return full == mistake || strings.HasPrefix(full, mistake+"; ") }) {
			t.Errorf("only without the dependencies: %s", finding)
		}
	}
}

func TestRoutesWithWindowsFiles(t *testing.T) {
	convert := func(files map[string]string) map[string]string {
		for name, text := range files {
			files[name] = "\ufeff" + strings.NewReplacer("\ufeff", "", "\r", "", "\n", "\r\n").Replace(text)
		}
		return files
	}
	plain, windows := copyFixtures(t, ""), copyFixtures(t, "")
	for name, text := range convert(sources(t, windows)) {
		writeFile(t, filepath.Join(windows, name), text)
	}
	if diff := cmp.Diff(standaloneRoute.find(t, plain, true), standaloneRoute.find(t, windows, true)); diff != "" {
		t.Errorf("findings, -plain +windows:\n%s", diff)
	}
	standaloneRoute.fix(t, plain)
	standaloneRoute.fix(t, windows)
	if diff := cmp.Diff(convert(sources(t, plain)), sources(t, windows)); diff != "" {
		t.Errorf("fixes, -plain +windows:\n%s", diff)
	}
}

// copyFixtures copies the fixtures' module, with stamp added to each Go file.
func copyFixtures(t *testing.T, stamp string) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, os.DirFS(fixtures)); err != nil {
		t.Fatal(err)
	}
	for name, text := range sources(t, dir) {
		writeFile(t, filepath.Join(dir, name), text+stamp)
	}
	return dir
}

// sources returns the text of the Go files under dir, by relative path.
func sources(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") {
			files[name] = readFile(t, filepath.Join(dir, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// vetFindings reads a sequence of go vet's JSON trees.
func vetFindings(t *testing.T, dir string, trees []byte) (findings []string) {
	for decoder := json.NewDecoder(bytes.NewReader(trees)); ; {
		var tree map[string]map[string][]struct{ Posn, Message string }
		if err := decoder.Decode(&tree); errors.Is(err, io.EOF) {
			return slices.Sorted(slices.Values(findings))
		} else if err != nil {
			t.Fatal(err)
		}
		for _, rules := range tree {
			for _, d := range slices.Concat(slices.Collect(maps.Values(rules))...) {
				findings = append(findings, strings.TrimPrefix(d.Posn, dir+string(filepath.Separator))+": "+d.Message)
			}
		}
	}
}

func golangci(t *testing.T, dir string, strict bool, flags ...string) []byte {
	t.Setenv("GOLANGCI_LINT_CACHE", t.TempDir())
	writeFile(t, filepath.Join(dir, ".golangci.yml"), strings.Replace(readFile(t, exampleConfig), "strict: false", fmt.Sprint("strict: ", strict), 1))
	const issuesFound = 1
	return output(t, dir, issuesFound, "golangci-lint", append([]string{"run", "--allow-parallel-runners", "--enable-only=toolcallvet"}, flags...)...)
}

func goCommand(t testing.TB, dir string, args ...string) []byte {
	t.Helper()
	return output(t, dir, 0, "go", args...)
}

// output returns the standard output of a command that must exit with the given code.
func output(t testing.TB, dir string, exit int, name string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != exit {
		t.Fatalf("%s: %v, want exit code %d\n%s", cmd, err, exit, &stderr)
	}
	return out
}
