package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"toolcallvet": main,
		// The same command with a pass that does as the scripts say, however unwise.
		"scripted": func() {
			os.Exit(standalone(os.Args[1:], func(analyzer.Config) []*analysis.Analyzer { return []*analysis.Analyzer{swap} }))
		},
	})
}

// swap obeys comments of the form
//
//	//toolcall "OLD" "NEW"
//
// by reporting OLD where it precedes the comment on its line, with NEW, if
// given, as the fix. It panics on a comment that it cannot read.
var swap = &analysis.Analyzer{
	Name: "swap",
	Doc:  "Swaps text.\n\nAt length.",
	URL:  "https://example.com/swap",
	Run: func(pass *analysis.Pass) (any, error) {
		for _, file := range pass.Files {
			lines := pass.Fset.File(file.FileStart)
			src, err := pass.ReadFile(lines.Name())
			if err != nil {
				return nil, err
			}
			for _, group := range file.Comments {
				for _, comment := range group.List {
					if orders, ok := strings.CutPrefix(comment.Text, "//toolcall "); ok {
						start := lines.LineStart(lines.PositionFor(comment.Pos(), false).Line)
						obey(pass, orders, start, src[lines.Offset(start):lines.Offset(comment.Pos())])
					}
				}
			}
		}
		return nil, nil
	},
}

func obey(pass *analysis.Pass, orders string, start token.Pos, line []byte) {
	for order := range strings.SplitSeq(orders, " | ") {
		var old, replacement string
		n, err := fmt.Sscanf(order, "%q %q", &old, &replacement)
		if n == 0 {
			panic(err)
		}
		before, _, found := bytes.Cut(line, []byte(old))
		if !found {
			continue
		}
		pos := start + token.Pos(len(before))
		d := analysis.Diagnostic{Pos: pos, End: pos + token.Pos(len(old)), Message: "swap: found " + old}
		if n == 2 {
			d.SuggestedFixes = []analysis.SuggestedFix{{Message: "Swap it", TextEdits: []analysis.TextEdit{{Pos: d.Pos, End: d.End, NewText: []byte(replacement)}}}}
		}
		pass.Report(d)
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, scriptParams(t, "testdata/script"))
}

func scriptParams(t *testing.T, dir string) testscript.Params {
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	var goEnv map[string]string
	if err := json.Unmarshal(out, &goEnv); err != nil {
		t.Fatal(err)
	}
	return testscript.Params{
		Dir:                dir,
		RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			for name, value := range goEnv {
				env.Setenv(name, value)
			}
			env.Setenv("GOPROXY", "off")
			env.Setenv("GOTOOLCHAIN", "local")
			env.Setenv("TOOLCALLVET", self(t))
			return os.CopyFS(filepath.Join(env.WorkDir, "example"), os.DirFS("testdata/example"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":      exits,
			"unescape":   unescape,
			"validsarif": validSARIF,
		},
	}
}

// self returns the path under which the test binary acts as the command.
func self(t *testing.T) string {
	name, err := exec.LookPath("toolcallvet")
	if err != nil {
		t.Fatal(err)
	}
	return name
}

// exits CODE COMMAND... runs a command that must exit with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// unescape FILE... turns names such as <CR> into what a script cannot hold.
func unescape(ts *testscript.TestScript, _ bool, args []string) {
	names := strings.NewReplacer("<CR>", "\r", "<BOM>", "\ufeff", "<ESC>", "\x1b")
	for _, name := range args {
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(names.Replace(ts.ReadFile(name))), 0o666))
	}
}
