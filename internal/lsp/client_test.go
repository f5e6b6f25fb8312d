package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/sourcegraph/jsonrpc2"
)

// patience bounds a hang. No test depends on it otherwise.
const patience = 2 * time.Minute

// A client plays the editor.
type client struct {
	testing.TB
	dir      string // the paths given to methods are relative to this
	input    io.WriteCloser
	received chan message
	exited   chan int
	log      strings.Builder // complete once the server has exited

	lastID    int
	versions  map[string]int           // by path
	texts     map[string]string        // by path
	published map[string]publishParams // by URI
	shown     []string
}

type message struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *jsonrpc2.Error
}

// launch starts a server, which has yet to be initialized.
func launch(tb testing.TB, dir string, run func(stdin io.Reader, stdout, stderr io.Writer) int) *client {
	stdin, input := io.Pipe()
	output, stdout := io.Pipe()
	c := &client{
		TB: tb, dir: dir, input: input, received: make(chan message, 1<<10), exited: make(chan int, 1),
		versions: map[string]int{}, texts: map[string]string{}, published: map[string]publishParams{},
	}
	go func() {
		c.exited <- run(stdin, stdout, &c.log)
		_ = stdout.Close()
	}()
	go func() {
		defer close(c.received)
		for frames := bufio.NewReader(output); ; {
			var m message
			if (jsonrpc2.VSCodeObjectCodec{}).ReadObject(frames, &m) != nil {
				return
			}
			c.received <- m
		}
	}()
	tb.Cleanup(func() { _ = input.Close() })
	return c
}

const versionedEdits = `{"capabilities": {"workspace": {"workspaceEdit": {"documentChanges": true}}}}`

func (c *client) initialize(params string) *client {
	c.Helper()
	if reply := c.call("initialize", json.RawMessage(params)); reply.Error != nil {
		c.Fatal(reply.Error)
	}
	c.notify("initialized", struct{}{})
	return c
}

// finish shuts the server down, and returns what it logged.
func (c *client) finish() string {
	c.Helper()
	if reply := c.call("shutdown", nil); string(reply.Result) != "null" {
		c.Errorf("shutdown: %s, %v", reply.Result, reply.Error)
	}
	c.notify("exit", nil)
	c.wantExit(0)
	return c.log.String()
}

func (c *client) wantExit(want int) {
	c.Helper()
	select {
	case got := <-c.exited:
		equal(c, "exit status", got, want)
	case <-time.After(patience):
		c.Fatal("the server did not exit")
	}
}

func (c *client) send(body string) {
	_, err := fmt.Fprintf(c.input, "Content-Length: %d\r\n\r\n%s", len(body), body)
	must(c, err)
}

func (c *client) sendObject(id, method string, params any) {
	encoded, err := json.Marshal(params)
	must(c, err)
	c.send(fmt.Sprintf(`{"jsonrpc": "2.0", %s"method": %q, "params": %s}`, id, method, encoded))
}

func (c *client) notify(method string, params any) { c.sendObject("", method, params) }

func (c *client) call(method string, params any) message {
	c.Helper()
	c.lastID++
	c.sendObject(fmt.Sprintf(`"id": %d, `, c.lastID), method, params)
	reply := c.await("")
	equal(c, "id of the reply", string(reply.ID), fmt.Sprint(c.lastID))
	return reply
}

// await returns the next message with the method; "" stands for a reply.
func (c *client) await(method string) message {
	c.Helper()
	for {
		select {
		case m, open := <-c.received:
			if !open {
				c.Fatalf("the server has ended: %s", &c.log)
			}
			switch m.Method {
			case "textDocument/publishDiagnostics":
				params := unmarshal[publishParams](c, m.Params)
				c.published[params.URI] = params
			case "window/showMessage":
				c.shown = append(c.shown, unmarshal[messageParams](c, m.Params).Message)
			}
			if m.Method == method {
				return m
			}
		case <-time.After(patience):
			c.Fatalf("no %q came; last published: %+v", method, c.published)
		}
	}
}

func (c *client) id(path string) documentID {
	slashed := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(c.dir, path)), "/")
	return documentID{(&url.URL{Scheme: "file", Path: slashed}).String(), c.versions[path]}
}

// edit opens the document if need be, and gives it the text.
func (c *client) edit(path, text string) {
	_, open := c.texts[path]
	c.versions[path]++
	c.texts[path] = text
	if open {
		c.notify("textDocument/didChange", changeParams{c.id(path), []contentChange{{Text: &text}}})
		return
	}
	var params openParams
	params.Document.documentID, params.Document.Text = c.id(path), &text
	c.notify("textDocument/didOpen", params)
}

func (c *client) open(path string) { c.edit(path, c.read(path)) }

func (c *client) close(path string) {
	delete(c.texts, path)
	c.notify("textDocument/didClose", documentParams{c.id(path)})
}

func (c *client) read(path string) string {
	text, err := os.ReadFile(filepath.Join(c.dir, path))
	must(c, err)
	return string(text)
}

// write changes the disk, and tells the server nothing.
func (c *client) write(path, text string) {
	path = filepath.Join(c.dir, path)
	must(c, os.MkdirAll(filepath.Dir(path), 0o750))
	must(c, os.WriteFile(path, []byte(text), 0o600))
}

// diagnostics waits for those of the document's current version.
func (c *client) diagnostics(path string) []diagnostic {
	c.Helper()
	for id := c.id(path); ; c.await("textDocument/publishDiagnostics") {
		if last := c.published[id.URI]; last.Version != nil && *last.Version == id.Version {
			return last.Diagnostics
		}
	}
}

// wantFindings checks how many the document's current version has.
func (c *client) wantFindings(path string, want int) {
	c.Helper()
	equal(c, "findings in "+path, len(c.diagnostics(path)), want)
}

// awaitFindings waits for a document that was not itself edited.
func (c *client) awaitFindings(path string, want int) {
	c.Helper()
	for len(c.diagnostics(path)) != want {
		c.await("textDocument/publishDiagnostics")
	}
}

func (c *client) actions(path string, at span, context actionContext) []codeAction {
	c.Helper()
	reply := c.call("textDocument/codeAction", actionParams{c.id(path), at, context})
	if reply.Error != nil {
		c.Fatal(reply.Error)
	}
	return unmarshal[[]codeAction](c, reply.Result)
}

// fixAll returns the text that a save would leave.
func (c *client) fixAll(path string) string {
	c.Helper()
	actions := c.actions(path, span{}, actionContext{Only: []actionKind{"source.fixAll"}, Trigger: triggerAutomatic})
	if len(actions) == 0 {
		return c.texts[path]
	}
	equal(c, "actions on save", kinds(actions), []actionKind{"source.fixAll.toolcallvet"})
	return c.applied(path, actions[0])
}

// applied returns the document after the action, counting in UTF-16 as an editor does.
func (c *client) applied(path string, action codeAction) string {
	c.Helper()
	change := action.Edit.DocumentChanges[0]
	equal(c, "document of the edit", change.Document, c.id(path))
	lines := strings.SplitAfter(c.texts[path], "\n")
	offset := func(at position) int {
		units := utf16.Encode([]rune(lines[at.Line]))[:at.Character]
		return len(strings.Join(lines[:at.Line], "") + string(utf16.Decode(units)))
	}
	text := c.texts[path]
	for _, edit := range slices.Backward(change.Edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	return text
}

func kinds(actions []codeAction) (kinds []actionKind) {
	for _, action := range actions {
		kinds = append(kinds, action.Kind)
	}
	return kinds
}

func unmarshal[T any](tb testing.TB, raw json.RawMessage) (value T) {
	tb.Helper()
	must(tb, json.Unmarshal(raw, &value))
	return value
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		tb.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(tb testing.TB, text, part string) {
	tb.Helper()
	if !strings.Contains(text, part) {
		tb.Errorf("want %q in %q", part, text)
	}
}
