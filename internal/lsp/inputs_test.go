package lsp

import (
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestKeepsDependencyTypes(t *testing.T) {
	c := startToy(t, toyModule)
	text := strings.Replace(app, "import", "import _ \"errors\"\nimport", 1)
	imports := func() (std, local *types.Package) {
		t.Helper()
		text += "\n"
		c.edit("app/app.go", text)
		c.diagnostics("app/app.go")
		runs := c.takeRuns()
		last := runs[slices.IndexFunc(runs, func(pkg *types.Package) bool { return pkg.Name() == "app" })]
		return last.Imports()[0], last.Imports()[1]
	}
	editWire := func(text string) {
		c.edit("wire/wire.go", text)
		c.diagnostics("wire/wire.go")
	}
	std, local := imports()
	want := func(after string, reloaded bool) {
		t.Helper()
		oldStd, oldLocal := std, local
		std, local = imports()
		equal(t, "standard library read again after "+after, std != oldStd, false)
		equal(t, "local import read again after "+after, local != oldLocal, reloaded)
	}
	want("an edit", false)
	editWire(strings.Replace(wire, "ToolCall{}", "ToolCall{Index: 1}", 1))
	want("an edit to an imported function's body", false)
	editWire(wideWire)
	want("an edit to an imported type", true)
	text = strings.Replace(text, "wire\"\n", "wire\"\nimport _ \"io\"\n", 1)
	want("a new import", true)
}

func TestChecksOnlyTheEditedPackage(t *testing.T) {
	c := startToy(t, toyModule+"-- other/other.go --\npackage other\n")
	paths := []string{"app/app.go", "wire/wire.go", "other/other.go"}
	analysed := func() (names []string) {
		for _, path := range paths {
			c.actions(path, span{}, actionContext{})
		}
		for _, pkg := range c.takeRuns() {
			names = append(names, pkg.Name())
		}
		slices.Sort(names)
		return names
	}
	for _, path := range paths {
		c.open(path)
	}
	equal(t, "analysed on opening", analysed(), []string{"app", "wire"})
	c.edit("app/app.go", buggyApp)
	equal(t, "analysed after an edit", analysed(), []string{"app"})
}

func TestUnsavedDependency(t *testing.T) {
	c := startToy(t, toyModule)
	c.edit("app/app.go", buggyApp)
	c.wantFindings("app/app.go", 1)
	c.edit("wire/wire.go", wideWire)
	c.awaitFindings("app/app.go", 0)
	c.close("wire/wire.go")
	c.awaitFindings("app/app.go", 1)
}

func TestUnsavedSibling(t *testing.T) {
	c := startToy(t, toyModule)
	c.edit("app/app.go", strings.Replace(app, "call.Index", "fresh.Position", 1))
	c.wantFindings("app/app.go", 0)
	c.edit("app/new.go", "package app\n\nvar fresh struct{ Position int }\n")
	c.awaitFindings("app/app.go", 1)
	c.close("app/new.go")
	c.awaitFindings("app/app.go", 0)
}

// Each change happens behind the editor's back, and turns the finding on or off.
func TestChangesOnDisk(t *testing.T) {
	c := startToy(t, toyModule+"-- fork/go.mod --\nmodule example.com/m/wire\n-- fork/wire.go --\n"+wire)
	remove := func(path string) { must(t, os.RemoveAll(filepath.Join(c.dir, path))) }
	const alias = "package app\n\nimport \"example.com/m/wire\"\n\ntype call = wire.ToolCall\n"
	for i, step := range []struct {
		name   string
		change func()
	}{
		{"nothing", func() {}},
		{"new sibling", func() { c.write("app/alias.go", alias) }},
		{"build constraint", func() { c.write("app/alias.go", "//go:build ignore\n\n"+alias) }},
		{"no build constraint", func() { c.write("app/alias.go", alias) }},
		{"edited import", func() { c.write("wire/wire.go", wideWire) }},
		{"renamed import", func() { remove("wire/wire.go"); c.write("wire/renamed.go", wire) }},
		{"deleted import", func() { remove("wire") }},
		{"go.mod", func() {
			c.write("go.mod", c.read("go.mod")+"require example.com/m/wire v0.0.0\nreplace example.com/m/wire => ./fork\n")
		}},
		{"edited replacement", func() { c.write("fork/wire.go", wideWire) }},
		{"restored replacement", func() { c.write("fork/wire.go", wire) }},
		{"deleted sibling", func() { remove("app/alias.go") }},
	} {
		step.change()
		c.edit("app/app.go", "package app\n\nvar toolCall = call{}.Position\n")
		equal(t, "findings after "+step.name, len(c.diagnostics("app/app.go")), i%2)
	}
}

func TestWatchedFiles(t *testing.T) {
	t.Parallel()
	c := launchToy(t, "-- go.mod --\nmodule example.com/m\n")
	c.initialize(`{"capabilities": {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}}`)
	contains(t, string(c.await("client/registerCapability").Params), `"globPattern":"**/*.go"`)
	c.edit("app/app.go", buggyApp)
	c.wantFindings("app/app.go", 0)
	c.write("wire/wire.go", wire)
	c.notify("workspace/didChangeWatchedFiles", struct{}{})
	c.awaitFindings("app/app.go", 1)
}

// A release's types outlive a listing, but not the release.
func TestUpgradedDependency(t *testing.T) {
	c := startToy(t, "")
	for i, release := range []struct{ version, text string }{{"v1.0.0", wideWire}, {"v1.1.0", wire}} {
		c.write("go.mod", "module app\n\ngo 1.26\n\nrequire example.com/m "+release.version+"\n")
		c.write("vendor/modules.txt", "# example.com/m "+release.version+"\n## explicit; go 1.26\nexample.com/m/wire\n")
		c.write("vendor/example.com/m/wire/wire.go", release.text)
		c.edit("app.go", buggyApp)
		c.wantFindings("app.go", i)
	}
}
