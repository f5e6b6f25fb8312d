package assemblecmd_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/toolcallvet/toolcallvet/internal/assemblecmd"
)

const streams = "../../assembler/internal/corpus/streams/"

func run(stdin string, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = assemblecmd.Run(args, strings.NewReader(stdin), &out, &errs)
	return code, out.String(), errs.String()
}

// An answer keeps the calls as written, so that a missing or extra key shows.
type answer struct {
	Calls, Partial []map[string]json.RawMessage
	Error          string
}

func TestPrintsTheAnswers(t *testing.T) {
	files, err := filepath.Glob(streams + "*-*")
	files = slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, ".want.json") })
	if err != nil || len(files) == 0 {
		t.Fatalf("no streams: %v", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(strings.TrimSuffix(file, filepath.Ext(file)) + ".want.json")
			if err != nil {
				t.Fatal(err)
			}
			code, stdout, stderr := run("", file)
			got, want := decode(t, stdout), decode(t, string(text))
			if diff := cmp.Diff(want.Calls, got.Calls); diff != "" {
				t.Errorf("calls (-want +got):\n%s", diff)
			}
			if diff := cmp.Diff(want.Partial, got.Partial); want.Partial != nil && diff != "" {
				t.Errorf("partial calls (-want +got):\n%s", diff)
			}
			kind, _, broken := strings.Cut(want.Error, ":")
			named := strings.HasPrefix(got.Error, kind) && strings.Contains(stderr, ": line ") && strings.Contains(stderr, kind)
			if broken && (code != 1 || !named) || !broken && code != 0 {
				t.Errorf("got exit code %d and %q, want the error %q", code, stderr, want.Error)
			}
		})
	}
}

func decode(t *testing.T, text string) (a answer) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &a); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return a
}

func TestMessages(t *testing.T) {
	const markup = `{"message":{"tool_calls":[{"function":{"name":"f","arguments":{"a":"<é>&"}}}]},"done":true}`
	for name, c := range map[string]struct {
		args           []string
		stdin          string
		code           int
		stdout, stderr string // what each must hold; "" for nothing at all
	}{
		"text stays text":  {[]string{"-"}, markup, 0, `"{\"a\":\"<é>&\"}"`, ""},
		"no calls":         {[]string{"-"}, `{"done":true}`, 0, `"calls": []`, ""},
		"a repair":         {[]string{streams + "chat-index-always-0.sse"}, "", 0, `"calls"`, "line 5: repaired index-reused in call 1"},
		"a repair refused": {[]string{"-strict", streams + "chat-index-always-0.sse"}, "", 1, `"partial"`, "line 5: strict: "},
		"an empty file":    {[]string{"-"}, "", 1, "", "standard input: malformed: the body is empty"},
		"an HTML page":     {[]string{"-"}, "<title>Not Found</title>", 1, "", `an HTML page, not a stream: "Not Found"`},
		"terminal codes":   {[]string{"-"}, `{"error":"\u001b[2J"}`, 1, "", `provider error: \x1b[2J`},
		"no such file":     {[]string{"missing.sse"}, "", 1, "", "missing.sse"},
		"a directory":      {[]string{"."}, "", 1, "", ". is a directory"},
		"no file":          {nil, "", 2, "", "usage: "},
		"an unknown flag":  {[]string{"-x", "-"}, "", 2, "", "not defined: -x"},
		"help":             {[]string{"-h"}, "", 0, "usage: ", ""},
	} {
		holds := func(got, want string) bool { return strings.Contains(got, want) && (got == "") == (want == "") }
		if code, stdout, stderr := run(c.stdin, c.args...); code != c.code || !holds(stdout, c.stdout) || !holds(stderr, c.stderr) {
			t.Errorf("%s: got %d, %q, %q; want %d, %q, %q", name, code, stdout, stderr, c.code, c.stdout, c.stderr)
		}
	}
}
