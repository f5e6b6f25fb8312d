package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
)

func wantCode(t *testing.T, what string, reply message, want int64) {
	t.Helper()
	if reply.Error == nil || reply.Error.Code != want {
		t.Errorf("%s: got %s, %v; want error %d", what, reply.Result, reply.Error, want)
	}
}

func TestArguments(t *testing.T) {
	for arg, want := range map[string]int{"-h": 0, "-port=1": 2, "extra": 2} {
		var stdout, stderr strings.Builder
		equal(t, "exit status of "+arg, Run([]string{arg}, strings.NewReader(""), &stdout, &stderr), want)
		equal(t, "standard output", stdout.String(), "")
		contains(t, stderr.String(), "usage: toolcallvet lsp")
	}
}

func TestLifeCycle(t *testing.T) {
	c := launchToy(t, toyModule)
	wantCode(t, "too early", c.call("shutdown", nil), codeServerNotInitialized)
	wantCode(t, "bad initialize", c.call("initialize", "text"), jsonrpc2.CodeInvalidParams)
	result := string(c.call("initialize", struct{}{}).Result)
	contains(t, result, `"codeActionKinds":["quickfix","source.fixAll.toolcallvet"]`)
	wantCode(t, "second initialize", c.call("initialize", struct{}{}), jsonrpc2.CodeInvalidRequest)
	equal(t, "shutdown", string(c.call("shutdown", nil).Result), "null")
	wantCode(t, "too late", c.call("textDocument/codeAction", actionParams{}), jsonrpc2.CodeInvalidRequest)
	c.notify("exit", nil)
	c.wantExit(0)
}

func TestBadRequests(t *testing.T) {
	c := startToy(t, toyModule)
	for _, test := range []struct {
		body, id string
		code     int64
	}{
		{`{"id": 1, "method"`, "null", jsonrpc2.CodeParseError},
		{``, "null", jsonrpc2.CodeParseError},
		{`null`, "null", jsonrpc2.CodeInvalidRequest},
		{`[{"id": 1, "method": "shutdown"}]`, "null", jsonrpc2.CodeInvalidRequest},
		{`{"id": {}, "method": "shutdown"}`, "null", jsonrpc2.CodeInvalidRequest},
		{`{"id": 7}`, "7", jsonrpc2.CodeInvalidRequest},
		{`{"id": "a", "method": 7}`, `"a"`, jsonrpc2.CodeInvalidRequest},
		{`{"id": 7, "method": "textDocument/hover", "params": {}}`, "7", jsonrpc2.CodeMethodNotFound},
		{`{"id": 7, "method": "textDocument/codeAction"}`, "7", jsonrpc2.CodeInvalidParams},
		{`{"id": 7, "method": "textDocument/codeAction", "params": {}}`, "7", jsonrpc2.CodeInvalidParams},
		{`{"id": 7, "method": "textDocument/codeAction", "params": {"range": 1}}`, "7", jsonrpc2.CodeInvalidParams},
	} {
		c.notify("$/unknown", nil)
		c.send(test.body)
		reply := c.await("")
		wantCode(t, test.body, reply, test.code)
		equal(t, "id for "+test.body, string(reply.ID), test.id)
	}
	c.edit("app/app.go", buggyApp)
	c.wantFindings("app/app.go", 1)
}

func TestExitsWithoutShutdown(t *testing.T) {
	for last, logged := range map[string]string{
		"":                                     "",
		"Content-Length: 5\r\n\r\n{":           "unexpected EOF",
		"Content-Length: many\r\n\r\n":         "no valid Content-Length",
		"Content-Length: 999999999999\r\n\r\n": "over the limit",
	} {
		c := launchToy(t, "").initialize("{}")
		_, err := io.WriteString(c.input, last)
		must(t, err)
		must(t, c.input.Close())
		c.wantExit(1)
		contains(t, c.log.String(), logged)
	}
}

func TestExitsWithEditorProcess(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("needs cat")
	}
	editor := exec.CommandContext(t.Context(), "cat")
	keyboard, err := editor.StdinPipe()
	must(t, err)
	must(t, editor.Start())
	c := launchToy(t, "").initialize(fmt.Sprintf(`{"processId": %d}`, editor.Process.Pid))
	must(t, keyboard.Close())
	must(t, editor.Wait())
	c.wantExit(1)
}

func TestSettings(t *testing.T) {
	t.Parallel()
	c := launchToy(t, toyModule)
	c.write("wire/wire.go", wideWire)
	c.initialize(`{"initializationOptions": {"strict": true}}`)
	c.edit("app/app.go", buggyApp)
	c.wantFindings("app/app.go", 1)
	for _, step := range []struct {
		settings string
		findings int
		shown    string
	}{
		{`null`, 1, ""},
		{`{"gopls": {"strict": false}}`, 1, ""},
		{`{"toolcallvet": {"strict": "no"}}`, 1, `"strict" must be a boolean`},
		{`{"toolcallvet": {"strict": false, "path": "x"}}`, 0, ""},
		{`{"strict": true, "disable": ["typo"]}`, 1, `unknown rule "typo": the rules are toy`},
		{`{"toolcallvet": {"strict": true, "disable": ["toy"]}}`, 0, ""},
	} {
		c.shown = nil
		c.notify("workspace/didChangeConfiguration", configurationParams{json.RawMessage(step.settings)})
		c.actions("app/app.go", span{}, actionContext{}) // diagnostics come before the reply
		c.wantFindings("app/app.go", step.findings)
		equal(t, "warned of "+step.settings, len(c.shown) > 0, step.shown != "")
		contains(t, strings.Join(c.shown, ""), step.shown)
	}
}
