package assemblecmd_test

import (
	"bytes"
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

func TestPrintsTheWholeReply(t *testing.T) {
	const body = `{"id":"r","model":"m","choices":[{"delta":{"reasoning":"Hm.","content":"Hi."}}]}
{"choices":[{"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{}"}}]}}]}
{"choices":[{"delta":{"tool_calls":[{"index":1,"id":"b","function":{"name":"g","arguments":"{"}}]}}]}
{"choices":[{"finish_reason":"length"}],"usage":{"prompt_tokens":3,"completion_tokens":4}}`
	const cut = `"truncated: call 1 (name \"g\", id \"b\"): ` +
		`the finish reason is \"length\" and the arguments are unfinished"`
	const want = `{"calls":[{"id":"a","name":"f","arguments":"{}"}],` +
		`"bad_calls":[{"id":"b","name":"g","arguments":"{","error":` + cut + `}],"error":` + cut + `,` +
		`"partial":[{"id":"a","name":"f","arguments":"{}"},{"id":"b","name":"g","arguments":"{"}],` +
		`"text":"Hi.","reasoning":[{"type":"reasoning","text":"Hm."}],"finish":"length","finish_reason":"length",` +
		`"usage":{"input":3,"output":4},"id":"r","model":"m"}`
	code, stdout, _ := run(body)
	var got bytes.Buffer
	if err := json.Compact(&got, []byte(stdout)); err != nil || code != 1 || got.String() != want {
		t.Errorf("got %d, %s, %v\nwant 1, %s", code, &got, err, want)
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
		"text stays text": {[]string{"-"}, markup, 0, `"{\"a\":\"<é>&\"}"`, ""},
		"no calls":        {[]string{"-"}, `{"done":true}`, 0, `"calls": []`, ""},
		"a repair": {
			[]string{streams + "chat-index-always-0.sse"}, "", 0, `"calls"`, "line 5: repaired index-reused in call 1",
		},
		"a repair refused": {
			[]string{"-strict", streams + "chat-index-always-0.sse"}, "", 1, `"partial"`, "line 5: strict: ",
		},
		"an empty file":  {[]string{"-"}, "", 1, "", "standard input: malformed: the body is empty"},
		"an HTML page":   {[]string{"-"}, "<title>Not Found</title>", 1, "", `an HTML page, not a stream: "Not Found"`},
		"terminal codes": {[]string{"-"}, `{"error":"\u001b[2J"}`, 1, `\u001b[2J`, `provider error: \x1b[2J`},
		"no such file":   {[]string{"missing.sse"}, "", 1, "", "missing.sse"},
		"a directory":    {[]string{"."}, "", 1, "", ". is a directory"},
		"no file":        {nil, markup, 0, `"finish": "tool_calls"`, ""},
		"two files":      {[]string{"a", "b"}, "", 2, "", "usage: "},
		"a failed capture": {
			nil,
			"HTTP/2 429\n\n" + `{"error":{"code":"slow"}}`, 1, `"error_code": "slow",` + "\n" + `  "http_status": 429`,
			"HTTP 429",
		},
		"two responses":   {nil, markup + "\n" + markup, 1, `"partial"`, "line 2: replay: "},
		"an unknown flag": {[]string{"-x", "-"}, "", 2, "", "not defined: -x"},
		"help":            {[]string{"-h"}, "", 0, "usage: ", ""},
	} {
		holds := func(got, want string) bool { return strings.Contains(got, want) && (got == "") == (want == "") }
		if code, stdout, stderr := run(c.stdin, c.args...); code != c.code || !holds(stdout, c.stdout) || !holds(stderr, c.stderr) {
			t.Errorf("%s: got %d, %q, %q; want %d, %q, %q", name, code, stdout, stderr, c.code, c.stdout, c.stderr)
		}
	}
}
