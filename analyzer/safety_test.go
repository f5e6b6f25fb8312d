package analyzer_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

// A trial runs packages before and after their fixes, all in one binary. Each has a func Observe(*testing.T) []string.
type trial struct {
	*testing.T
	module  string
	imports importer
	names   []string
}

const observer = `package fixtures
import ("encoding/json"; "fmt"; "os"; "testing"; %s)
func TestAll(t *testing.T) {
	seen := map[string][]string{}
	run := func(name string, observe func(*testing.T) []string) {
		defer func() {
			if cause := recover(); cause != nil {
				seen[name] = []string{fmt.Sprint(cause)}
			}
		}()
		seen[name] = observe(t)
	}
	%s
	text, _ := json.Marshal(seen)
	os.WriteFile("seen.json", text, 0o666)
}`

func newTrial(t *testing.T) *trial {
	if *group != "cases" {
		t.Skip("the trials need the packages that the cases import")
	}
	loadCases(t)
	all, _ := loaded()
	module := t.TempDir()
	if err := os.CopyFS(filepath.Join(module, "feed"), os.DirFS(filepath.Join(fixtures(t), "feed"))); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		write(t, filepath.Join(module, name), read(t, filepath.Join(fixtures(t), name)))
	}
	return &trial{T: t, module: module, imports: importsOf(all...)}
}

// add fixes a package, and returns its findings. The files in unseen are run but not analysed.
func (t *trial) add(name string, files, unseen sources) (findings []analysis.Diagnostic) {
	pkg := check(name, files, t.imports)
	if pkg.IllTyped {
		t.Fatalf("%s: %v", name, pkg.TypeErrors[0])
	}
	findings = analyse(t, analyzer.Config{}, pkg)
	changed := edited(t, pkg.Fset, files, fixEdits(findings))
	if len(changed) == 0 {
		return findings
	}
	after := maps.Clone(files)
	maps.Copy(after, changed)
	for state, texts := range map[string]sources{"before_": files, "after_": after} {
		for _, group := range []sources{texts, unseen} {
			for file, text := range group {
				write(t, filepath.Join(t.module, state+name, filepath.Base(file)), text)
			}
		}
	}
	t.names = append(t.names, name)
	return findings
}

// run calls compare with what each package that was fixed observes before and after.
func (t *trial) run(compare func(name string, before, after []string)) {
	var imports, runs strings.Builder
	for _, name := range t.names {
		for _, state := range []string{"before_", "after_"} {
			fmt.Fprintf(&imports, "%s \"example.com/fixtures/%[1]s\"\n", state+name)
			fmt.Fprintf(&runs, "run(%q, %[1]s.Observe)\n", state+name)
		}
	}
	write(t, filepath.Join(t.module, "all_test.go"), fmt.Sprintf(observer, imports.String(), runs.String()))
	out, _ := exec.Command("go", "-C", t.module, "test", "-trimpath", "-vet=off", "-count=1", ".").CombinedOutput() // the bugs fail their tests
	text, err := os.ReadFile(filepath.Join(t.module, "seen.json"))
	var seen map[string][]string
	if err != nil || json.Unmarshal(text, &seen) != nil {
		t.Fatalf("the packages did not run:\n%s", out)
	}
	for _, name := range t.names {
		compare(name, seen["before_"+name], seen["after_"+name])
	}
}

func TestHazards(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	archive, err := txtar.ParseFile("../testdata/hazards.txtar")
	if err != nil {
		t.Fatal(err)
	}
	file := func(body []byte) string {
		text := "package hazard\n"
		for _, path := range []string{"encoding/json", "fmt", "maps", "slices", "strings"} {
			if strings.Contains(string(body), filepath.Base(path)+".") {
				text += fmt.Sprintf("import %q\n", path)
			}
		}
		return text + string(body)
	}
	const observe = `package hazard; import ("fmt"; "testing"); func Observe(*testing.T) []string { return []string{fmt.Sprint(Run())} }`
	for _, hazard := range archive.Files[1:] {
		name, text := strings.ReplaceAll(hazard.Name, " ", "_"), file(slices.Concat(hazard.Data, archive.Files[0].Data))
		findings := trial.add(name, sources{name + ".go": text}, sources{"observe.go": observe})
		if want := strings.HasPrefix(string(hazard.Data), "// fixed"); len(findings) == 0 ||
			want != (len(fixEdits(findings)) > 0) {
			t.Errorf("%s: want a finding, with a fix: %t; got [%s]", name, want, rulesOf(findings))
		}
	}
	trial.run(func(name string, before, after []string) {
		if !slices.Equal(before, after) {
			t.Errorf("%s: the fix turns %v into %v", name, before, after)
		}
	})
}

// Uses that have nothing to do with the bug, by what they need. Each goes at the top of a loop over fragments.
var (
	positionUses = []string{
		`if POS == 0 { note("first") }`,
		`if POS+1 == len(LIST) { note("last") }`,
		`if POS > 0 && len(LIST[POS-1:]) > 1 { note("follows") }`,
		`switch POS { case 0: note("zero"); case 1: note("one") }`,
		`func() { if POS < 1 { note("in a closure") } }()`,
		`note(POS)`,
	}
	tableUses = []string{
		`if TABLE == nil { note("no table") }`,
		`if len(TABLE) < 100 { note("room") }`,
		`if _, ok := TABLE[-7]; !ok { note("no stray") }`,
	}
	slotUses = []string{
		`note(*new(SLOT))`,
		`noteJSON(new(SLOT))`,
		`if new(SLOT) != nil { note("slot") }`,
	}
)

const notebook = `package %s
import ("encoding/json"; "fmt")
var notes []string
func note(v any) { notes = append(notes, fmt.Sprint(v)) }
func noteJSON(v any) { text, _ := json.Marshal(v); note(string(text)) }
`

// The test of a fixture with a bug stops at its first failure, so only the first is run.
const notebookObserver = `package %s
import "testing"
func Observe(t *testing.T) []string {
	t.Run("", func(t *testing.T) { defer func() { recover() }(); %s(t) })
	return notes
}`

func TestFixesKeepUnrelatedUses(t *testing.T) {
	t.Parallel()
	trial, random := newTrial(t), rand.New(rand.NewPCG(9, 1))
	for _, c := range loadCases(t) {
		if c.label[0] != "bug" || c.label[2] != "fix" || len(c.packages) != 1 || len(c.packages[0].GoFiles) != 1 {
			continue
		}
		files := sourcesOf(t, c.packages[0])
		pkg := check(c.name, files, trial.imports)
		edits := addUnrelatedUses(pkg, random)
		if len(edits) == 0 {
			continue
		}
		maps.Copy(files, edited(t, pkg.Fset, files, edits))
		files["notes.go"] = fmt.Sprintf(notebook, pkg.Types.Name())
		tests := read(t, filepath.Join(c.dir, "case_test.go"))
		observe := fmt.Sprintf(notebookObserver, pkg.Types.Name(), testFunction.FindStringSubmatch(tests)[1])
		trial.add(c.name, files, sources{"check.go": tests, "observe.go": observe})
	}
	noted := 0
	trial.run(func(name string, before, after []string) {
		// The bug may cut the first run short, or add a turn to it.
		n := min(len(before), len(after))
		if noted += n; n == 0 && len(before) > 0 || !slices.Equal(before[:n], after[:n]) {
			t.Errorf("%s: the fix turns %q into %q", name, before, after)
		}
	})
	t.Logf("%d fixtures were still fixed, and %d notes compared", len(trial.names), noted)
	if len(trial.names) < 20 || noted < 200 {
		t.Error("too few to show anything")
	}
}

// addUnrelatedUses picks a use of the position, the table and the slot for the first loop over fragments.
func addUnrelatedUses(pkg *packages.Package, random *rand.Rand) []analysis.TextEdit {
	for _, loop := range nodes[*ast.RangeStmt](pkg) {
		list := types.ExprString(loop.X)
		if !strings.HasSuffix(list, "Delta.ToolCalls") || loop.Value == nil {
			continue
		}
		var edits []analysis.TextEdit
		position := types.ExprString(loop.Key)
		if position == "_" {
			position = "place"
			edits = append(edits, replace(loop.Key.Pos(), loop.Key.End(), "%s", position))
		}
		pick := func(uses []string) string { return "\n" + uses[random.IntN(len(uses))] }
		text, words := pick(positionUses), []string{"POS", position, "LIST", list}
		if table, slot := tableIn(pkg, loop); table != "" {
			text, words = text+pick(tableUses), append(words, "TABLE", table, "SLOT", slot)
			if slot != "" {
				text += pick(slotUses)
			}
		}
		return append(edits, replace(loop.Body.Lbrace+1, loop.Body.Lbrace+1, "%s",
			strings.NewReplacer(words...).Replace(text)))
	}
	return nil
}

// tableIn returns a map with integer keys that outlasts loop, and the type of its slots if the package declares that.
func tableIn(pkg *packages.Package, loop *ast.RangeStmt) (table, slot string) {
	for node := range ast.Preorder(loop.Body) {
		lookup, ok := node.(*ast.IndexExpr)
		if !ok {
			continue
		}
		name, _ := lookup.X.(*ast.Ident)
		entries, _ := pkg.TypesInfo.TypeOf(lookup.X).(*types.Map)
		if name == nil || entries == nil || entries.Key() != types.Typ[types.Int] ||
			pkg.TypesInfo.Uses[name].Pos() > loop.Pos() {
			continue
		}
		slot = strings.TrimPrefix(types.TypeString(entries.Elem(), types.RelativeTo(pkg.Types)), "*")
		if pkg.Types.Scope().Lookup(slot) == nil {
			slot = ""
		}
		return name.Name, slot
	}
	return "", ""
}

func TestFindingsWithoutAFixSayWhatToDo(t *testing.T) {
	t.Parallel()
	for _, c := range loadCases(t) {
		for _, found := range analyse(t, analyzer.Config{Strict: true}, c.packages...) {
			if found.Category != "directive" && len(found.SuggestedFixes) == 0 &&
				!strings.Contains(found.Message, "; ") {
				t.Errorf("%s: no advice in %q", c.name, found.Message)
			}
		}
	}
}
