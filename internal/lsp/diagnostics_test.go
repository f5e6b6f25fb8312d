package lsp

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestUnsavedText(t *testing.T) {
	c := startToy(t, toyModule)
	c.open("app/app.go")
	c.wantFindings("app/app.go", 0)
	c.edit("app/app.go", buggyApp)
	c.diagnostics("app/app.go")
	c.edit("app/app.go", "//line other.go:40\n"+strings.Replace(buggyApp, "return", "return /* é😀 */", 1))
	equal(t, "notification", string(c.await("textDocument/publishDiagnostics").Params),
		`{"uri":"`+c.id("app/app.go").URI+`","version":3,"diagnostics":[{`+
			`"range":{"start":{"line":6,"character":23},"end":{"line":6,"character":31}},"severity":2,"code":"toy",`+
			`"codeDescription":{"href":"https://example.com/toy"},"source":"toolcallvet","message":"Position is wrong"}]}`)
	c.close("app/app.go")
	contains(t, string(c.await("textDocument/publishDiagnostics").Params), `"diagnostics":[]`)
	equal(t, "file on disk", c.read("app/app.go"), app)
}

func TestNoCompilerErrors(t *testing.T) {
	c := startToy(t, toyModule)
	for text, want := range map[string]int{
		buggyApp + "func half(":                        1,
		app + "var x int = ``":                         0,
		"\x00 toolcall":                                0,
		strings.Replace(buggyApp, "m/wire", "m/wi", 1): 0,
	} {
		c.edit("app/app.go", text)
		c.wantFindings("app/app.go", want)
	}
	equal(t, "warnings", c.shown, nil)
}

func TestPanickingRule(t *testing.T) {
	t.Parallel()
	c := launchToy(t, toyModule).initialize(versionedEdits)
	c.edit("app/app.go", buggyApp+"var explode int\n")
	equal(t, "after a save", c.fixAll("app/app.go"), c.texts["app/app.go"])
	c.edit("app/app.go", buggyApp)
	c.wantFindings("app/app.go", 1)
	contains(t, c.finish(), "internal error in toy: panic: as asked")
}

func TestSeveralModules(t *testing.T) {
	c := startToy(t, toyModule+`
-- nested/go.mod --
module example.com/m

go 1.26
-- nested/wire/wire.go --
`+wideWire)
	c.edit("app/app.go", buggyApp)
	c.edit("nested/app/app.go", buggyApp)
	c.wantFindings("app/app.go", 1)
	c.wantFindings("nested/app/app.go", 0)
	c.edit("nested/wire/wire.go", wire)
	c.awaitFindings("nested/app/app.go", 1)
}

func TestLinkedWorkspace(t *testing.T) {
	c := startToy(t, toyModule)
	if err := os.Symlink(c.dir, c.dir+" link"); err != nil {
		t.Skip(err)
	}
	c.dir += " link"
	c.edit("app/app.go", buggyApp)
	equal(t, "after a save", c.fixAll("app/app.go"), app)
}

func TestOutsideModule(t *testing.T) {
	c := startToy(t, "-- a.go --\npackage a\n")
	c.open("a.go")
	c.wantFindings("a.go", 0)
	equal(t, "warnings about unrelated code", c.shown, nil)
	const text = "package a\n\nvar toolCall struct{ Position int }\nvar _ = toolCall.Position\n"
	c.edit("a.go", text)
	c.wantFindings("a.go", 0)
	contains(t, strings.Join(c.shown, ""), "go.mod")
	c.write("go.mod", "module a\n")
	c.edit("a.go", text)
	c.wantFindings("a.go", 1)
}

func TestSourcePath(t *testing.T) {
	tests := map[string]string{
		"untitled:a.go":    "",
		"git:/m/a.go":      "",
		"file:///m/go.mod": "",
		"file:///m/%zz.go": "",
		"file:///c:/m/vendor/example.com/sdk/a.go":            "",
		"file:///c:/go/pkg/mod/example.com/sdk%40v1.2.3/a.go": "",
	}
	if runtime.GOOS == "windows" {
		tests["file:///c%3A/a%20b/c.go"] = "C:/a b/c.go"
		tests["file://host/share/c.go"] = "//host/share/c.go"
	} else {
		tests["file:///a%20b/caf%c3%a9%2B+%25.go"] = "/a b/café++%.go"
		tests["file://localhost/me@vm/vendor/a.go"] = "/me@vm/vendor/a.go"
	}
	for uri, want := range tests {
		got, ok := sourcePath(uri)
		equal(t, uri, got, filepath.FromSlash(want))
		equal(t, uri+" accepted", ok, want != "")
	}
}
