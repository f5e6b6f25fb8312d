package lsp

import (
	"io"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// typeLoss passes over the calls in a chunk that has text, which no pattern knows.
var typeLoss = strings.NewReplacer(
	"\t\tfor _, part :=", "\t\tif delta.Content != \"\" {\n\t\t\tcontinue\n\t\t}\n\t\tfor _, part :=",
	"var delta Delta", "var chunk struct{ Choices []struct{ Delta Delta } }",
	"&delta); err != nil {\n\t\t\treturn nil, err\n\t\t}\n",
	"&chunk); err != nil {\n\t\t\treturn nil, err\n\t\t}\n\t\tif len(chunk.Choices) == 0 {\n\t\t\tcontinue\n\t\t}\n"+
		"\t\tdelta := chunk.Choices[0].Delta\n",
).Replace

// startLossy returns once the runs have reported typeLoss.
func startLossy(t *testing.T) (c *client, text string, found diagnostic) {
	t.Parallel()
	c = startReal(t, fixture)
	text = typeLoss(c.read("stream.go"))
	c.edit("stream.go", text)
	c.wantFindings("stream.go", 0) // the patterns do not wait for the runs
	c.awaitFindings("stream.go", 1)
	return c, text, c.diagnostics("stream.go")[0]
}

func TestRunFindingsFollowEdits(t *testing.T) {
	c, text, found := startLossy(t)
	equal(t, "code", found.Code, "lostcall")
	contains(t, found.Message, "content:Hello.")
	contains(t, found.Message, "\nwant: call_kx41 find_train")

	// The first word on each version has the finding, at its new place.
	found.Range.Start.Line += 2
	found.Range.End.Line += 2
	text = "\n\n" + text + "// é\n"
	c.edit("stream.go", text)
	equal(t, "after edits above and below", c.diagnostics("stream.go"), []diagnostic{found})
	c.edit("stream.go", strings.Replace(text, "return calls, nil", "return calls, ni", 1))
	equal(t, "in half-typed code", c.diagnostics("stream.go"), []diagnostic{found})

	c.edit("stream.go", strings.Replace(text, `delta.Content != ""`, `len(delta.ToolCalls) == 0`, 1))
	c.awaitFindings("stream.go", 0)
}

func TestDirectiveForARunFinding(t *testing.T) {
	c, _, found := startLossy(t)
	actions := c.actions("stream.go", found.Range, actionContext{})
	silenced := c.applied("stream.go", actions[len(actions)-1])
	c.edit("stream.go", silenced)
	c.awaitFindings("stream.go", 0)
	c.edit("stream.go", silenced+"\n")
	c.wantFindings("stream.go", 0)

	c.edit("stream.go", strings.Replace(silenced, `delta.Content != ""`, `len(delta.ToolCalls) == 0`, 1))
	c.awaitFindings("stream.go", 1)
	equal(t, "code once it is stale", c.diagnostics("stream.go")[0].Code, directiveRule)
}

func TestRunsSeeAnotherPackagesBody(t *testing.T) {
	t.Parallel()
	c := startReal(t, fixture)
	module := strings.Fields(c.read("go.mod"))[1]
	helper := func(result string) string {
		return "package filter\n\nfunc Skips(text string) bool { return " + result + " }\n"
	}
	c.write("filter/filter.go", helper("false"))
	text := strings.Replace(typeLoss(c.read("stream.go")), `delta.Content != ""`, "filter.Skips(delta.Content)", 1)
	c.edit("stream.go", strings.Replace(text, "import", "import \""+module+"/filter\"\nimport", 1))
	c.wantFindings("stream.go", 0)

	c.edit("filter/filter.go", helper(`text != ""`))
	c.awaitFindings("stream.go", 1)
	c.close("filter/filter.go")
	c.awaitFindings("stream.go", 0)
	c.write("filter/filter.go", helper(`len(text) > 0`))
	c.notify("workspace/didChangeWatchedFiles", struct{}{})
	c.awaitFindings("stream.go", 1)
}

func TestEditsAndExitCancelRuns(t *testing.T) {
	t.Parallel()
	started, cancelled := make(chan bool, 10), make(chan bool, 10)
	endless := &analysis.Analyzer{
		Name: runs.PassName, Doc: "runs until it is cancelled", Requires: []*analysis.Analyzer{runs.HostPass},
		Run: func(pass *analysis.Pass) (any, error) {
			if host := pass.ResultOf[runs.HostPass].(*runs.Host); !host.Skip {
				started <- true
				<-host.Context.Done()
				pass.Reportf(pass.Files[0].Pos(), "from a cancelled run")
				cancelled <- true
			}
			return nil, nil
		},
	}
	c := launch(t, copyOf(t, fixture), func(stdin io.Reader, stdout, stderr io.Writer) int {
		rules := func(analyzer.Config) []*analysis.Analyzer { return []*analysis.Analyzer{endless} }
		return serve(rules, stdin, stdout, stderr)
	}).initialize(versionedEdits)
	c.open("stream.go")
	<-started
	c.edit("stream.go", c.texts["stream.go"]+"\n")
	c.wantFindings("stream.go", 0)
	<-cancelled
	<-started
	equal(t, "log", c.finish(), "")
	<-cancelled
	c.wantFindings("stream.go", 0)
}

func TestOlderVersionIsIgnored(t *testing.T) {
	c := startToy(t, toyModule)
	c.open("app/app.go")
	c.edit("app/app.go", buggyApp)
	older, text := c.id("app/app.go"), app
	older.Version--
	c.notify("textDocument/didChange", changeParams{older, []contentChange{{Text: &text}}})
	equal(t, "after a save", c.fixAll("app/app.go"), app)
	c.wantFindings("app/app.go", 1)
}
