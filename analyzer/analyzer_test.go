package analyzer_test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/witness"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

var (
	update = flag.Bool("update", false, "rewrite the golden files and the rule pages under docs")
	group  = flag.String("group", "cases", "the folder of fixtures to test: cases, sdk or vendors")
)

func fixtures(t testing.TB) string {
	dir, err := filepath.Abs("../testdata")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// groupModule returns the module that holds the group's fixtures, and the pattern for them there.
func groupModule() (dir, pattern string) {
	if _, err := os.Stat("../testdata/" + *group + "/go.mod"); err == nil {
		return "../testdata/" + *group, "./..."
	}
	return "../testdata", "./" + *group + "/..."
}

// patterns returns the passes with the runs left out, as for code that cannot be run.
func patterns(config analyzer.Config) []*analysis.Analyzer {
	passes := analyzer.New(config)
	for _, required := range passes[0].Requires[0].Requires {
		if required.Name == runs.PassName {
			required.Run = func(*analysis.Pass) (any, error) { return &witness.Result{Complete: true}, nil }
		}
	}
	return passes
}

// together runs all the passes as one, since a fixture's want comments speak of every rule.
func together(config analyzer.Config) *analysis.Analyzer {
	passes := patterns(config)
	return &analysis.Analyzer{
		Name:     "toolcallvet",
		Doc:      "all the passes",
		Requires: passes[0].Requires,
		Run: func(whole *analysis.Pass) (any, error) {
			results := maps.Clone(whole.ResultOf)
			for _, a := range passes {
				pass := *whole
				pass.Analyzer, pass.ResultOf = a, map[*analysis.Analyzer]any{}
				for _, required := range a.Requires {
					pass.ResultOf[required] = results[required]
				}
				result, err := a.Run(&pass)
				if err != nil {
					return nil, err
				}
				results[a] = result
			}
			return nil, nil
		},
	}
}

func TestFixtures(t *testing.T) {
	if *update {
		writeGoldens(t)
	}
	t.Parallel()
	download(t)
	dir, pattern := groupModule()
	analysistest.RunWithSuggestedFixes(t, filepath.Join(fixtures(t), dir), together(analyzer.Config{Strict: true}), pattern)
}

func writeGoldens(t *testing.T) {
	for _, c := range loadCases(t) {
		for _, pkg := range c.packages {
			for _, name := range pkg.GoFiles {
				_ = os.Remove(name + ".golden") // most files have none
			}
			for name, text := range fixed(t, pkg, analyse(t, analyzer.Config{}, pkg)) {
				if err := os.WriteFile(name+".golden", []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

// A label says what a fixture is, whatever the passes make of it, so it keeps the want comments honest.
func TestLabels(t *testing.T) {
	t.Parallel()
	for _, c := range loadCases(t) {
		var usual, strict []string
		fixable := false
		for _, pkg := range c.packages {
			for _, found := range analyse(t, analyzer.Config{}, pkg) {
				usual, fixable = append(usual, found.Category), fixable || len(found.SuggestedFixes) > 0
			}
			for _, found := range analyse(t, analyzer.Config{Strict: true}, pkg) {
				strict = append(strict, found.Category)
			}
		}
		ok := len(usual) == 0
		switch c.label[0] {
		case "bug":
			ok = slices.Equal(slices.Compact(usual), c.label[1:2]) && (fixable || c.label[2] == "nofix")
		case "mixed":
			ok = len(usual) > 0
		case "strict":
			ok = ok && slices.Contains(strict, c.label[1])
		}
		if !ok {
			t.Errorf("%s is labelled %v, but has the findings %v (fixable: %t; with strict: %v)", c.name, c.label, usual, fixable, strict)
		}
	}
}

func TestNew(t *testing.T) {
	names := func(config analyzer.Config) string {
		passes := analyzer.New(config)
		if err := analysis.Validate(passes); err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, pass := range passes {
			names = append(names, pass.Name)
		}
		return strings.Join(names, " ")
	}
	if got, want := names(analyzer.Config{}), "wrongindex lostid replay sparseflush flushorder firstonly unsafeindex fragment lostcall emptyargs sameid lostsignature protocol directive"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	some := analyzer.Config{Disable: []string{"lostid", "directive", "fragment", "unknown"}}
	if got, want := names(some), "wrongindex replay sparseflush flushorder firstonly unsafeindex lostcall emptyargs sameid lostsignature protocol"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
