package lsp

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/internal/fix"
)

func TestFixesKeepTheFilesForm(t *testing.T) {
	c := startToy(t, toyModule)
	for form, reshape := range map[string]func(string) string{
		"plain":            func(s string) string { return s },
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"BOM":              func(s string) string { return "\ufeff" + s },
		"emoji":            strings.NewReplacer("return", "return /* é😀 */").Replace,
		"no final newline": strings.TrimSpace,
	} {
		c.edit("app/app.go", reshape(buggyApp))
		at := c.diagnostics("app/app.go")[0]
		actions := c.actions("app/app.go", at.Range, actionContext{})
		equal(t, form+": titles", []string{actions[0].Title, actions[1].Title}, []string{"Use Index", "Ignore toy here"})
		equal(t, form+": diagnostics", actions[0].Diagnostics, []diagnostic{at})
		equal(t, form+": quick fix", c.applied("app/app.go", actions[0]), reshape(app))
		equal(t, form+": ignore", c.applied("app/app.go", actions[1]),
			reshape(strings.Replace(buggyApp, "\treturn", "\t//toolcallvet:ignore toy TODO: say why\n\treturn", 1)))
		equal(t, form+": fix-all", c.fixAll("app/app.go"), reshape(app))
	}
}

func TestActionsOffered(t *testing.T) {
	c := startToy(t, toyModule)
	c.edit("app/app.go", buggyApp+"\nvar _ = wire.Next().Position\n")
	finding := span{position{5, 0}, position{5, 0}}
	for _, test := range []struct {
		name    string
		at      span
		context actionContext
		want    []actionKind
	}{
		{"menu", finding, actionContext{}, []actionKind{kindQuickFix, kindQuickFix, kindFixAll}},
		{"menu elsewhere", span{}, actionContext{}, nil},
		{"cursor move", finding, actionContext{Trigger: triggerAutomatic}, []actionKind{kindQuickFix, kindQuickFix}},
		{"quick fixes", finding, actionContext{Only: []actionKind{"quickfix"}}, []actionKind{kindQuickFix, kindQuickFix}},
		{"source", finding, actionContext{Only: []actionKind{"source"}}, []actionKind{kindFixAll}},
		{"own kind", span{}, actionContext{Only: []actionKind{kindFixAll}}, []actionKind{kindFixAll}},
		{"other kinds", finding, actionContext{Only: []actionKind{"source.fix", "source.fixAll.eslint"}}, nil},
	} {
		equal(t, test.name, kinds(c.actions("app/app.go", test.at, test.context)), test.want)
	}
	equal(t, "unopened file", kinds(c.actions("wire/wire.go", finding, actionContext{})), nil)
}

func TestUnversionedEdits(t *testing.T) {
	t.Parallel()
	c := launchToy(t, toyModule).initialize("{}")
	c.edit("app/app.go", buggyApp)
	equal(t, "edit", c.actions("app/app.go", c.diagnostics("app/app.go")[0].Range, actionContext{})[0].Edit,
		workspaceEdit{Changes: map[string][]textEdit{
			c.id("app/app.go").URI: {{span{position{5, 0}, position{6, 0}}, "\treturn call.Index\n"}},
		}})
}

func TestEditsComeFromTheLatestText(t *testing.T) {
	c := startToy(t, toyModule)
	heading := ""
	for line := range 20 {
		c.edit("app/app.go", app)
		heading += "// More.\n"
		c.edit("app/app.go", heading+buggyApp)
		at := position{Line: line + 6}
		actions := c.actions("app/app.go", span{at, at}, actionContext{Trigger: triggerAutomatic})
		equal(t, "quick fix", c.applied("app/app.go", actions[0]), heading+app)
	}
}

func TestNoEditsAfterALostChange(t *testing.T) {
	t.Parallel()
	c := launchToy(t, toyModule).initialize(versionedEdits)
	for _, change := range []string{`{"text": "x", "range": {}}`, `{"text": 1}`, `{}`} {
		c.edit("app/app.go", buggyApp)
		equal(t, "before "+change, c.fixAll("app/app.go"), app)
		c.notify("textDocument/didChange", json.RawMessage(`{"textDocument": {"uri": "`+c.id("app/app.go").URI+`"}, "contentChanges": [`+change+`]}`))
		equal(t, "after "+change, c.fixAll("app/app.go"), buggyApp)
	}
	contains(t, c.finish(), "does not give the whole text")
}

func TestFixAllLeavesErrorsAlone(t *testing.T) {
	c := startToy(t, toyModule)
	c.edit("app/app.go", buggyApp)
	for sibling, want := range map[string]string{
		"package app\nfunc half(":                                       buggyApp,
		"package app\nvar x int = ``":                                   buggyApp,
		"package app\nvar x struct{ Position int }\nvar _ = x.Position": app,
	} {
		c.write("app/sibling.go", sibling)
		equal(t, "beside "+sibling, c.fixAll("app/app.go"), want)
	}
}

func TestFixAllSparesImporters(t *testing.T) {
	c := startToy(t, toyModule)
	const text = wire + "\ntype Done struct{ NoID int }\n\nvar _ = Next().Position\n\nfunc f() int { return Next().Position }\n"
	c.edit("wire/wire.go", text)
	fixed := strings.ReplaceAll(text, ").Position", ").Index")
	equal(t, "with no importer", c.fixAll("wire/wire.go"), strings.Replace(fixed, "NoID", "ID, Name", 1))
	c.edit("app/app.go", app+"\nvar _ = wire.Done{1}\n")
	equal(t, "with an unkeyed literal", c.fixAll("wire/wire.go"), strings.Replace(text, "Position }", "Index }", 1))
	contains(t, strings.Join(c.shown, ""), "the fix would break")
}

func TestIgnoreEdit(t *testing.T) {
	const directive = "//toolcallvet:ignore toy TODO: say why"
	for text, want := range map[string]string{
		"BUG":                                directive + "\nBUG",
		"f(`a\nb`, BUG)\n":                   "f(`a\nb`, BUG) " + directive + "\n",
		"/* a\r\n*/ BUG\r\n":                 "/* a\r\n*/ BUG " + directive + "\r\n",
		"x := `a\nb` + BUG // why\n":         "",
		"x := `a\nb` + BUG + `c\nd`\n":       "",
		"\t// why\n\tf(BUG, `a\nb`) // so\n": "\t// why\n\t" + directive + "\n\tf(BUG, `a\nb`) // so\n",
	} {
		got := ""
		if edit, ok := ignoreEdit([]byte(text), strings.Index(text, "BUG"), "toy"); ok {
			got = string(fix.Apply([]byte(text), []fix.Edit{edit}))
		}
		equal(t, text, got, want)
	}
}
