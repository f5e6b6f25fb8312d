package witness_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/witness"
	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/load"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

var fixtures = sync.OnceValues(func() (*load.Program, error) {
	return load.List(context.Background(), load.Config{Dir: "testdata"}, "./...")
})

func packages(t *testing.T) map[string]*load.Package {
	program, err := fixtures()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]*load.Package{}
	for _, meta := range program.Packages {
		if all[meta.Name] = program.Check(t.Context(), meta, nil); all[meta.Name].IllTyped {
			t.Fatal(all[meta.Name].Errors)
		}
	}
	return all
}

// examine runs the engine alone, so that no pattern can stand in for it.
func examine(t *testing.T, pkg *load.Package, host runs.Host) (result *witness.Result) {
	engine := witness.NewAnalyzer(true)
	reader := &analysis.Analyzer{Name: "reader", Doc: "takes the result", Requires: []*analysis.Analyzer{engine}}
	reader.Run = func(pass *analysis.Pass) (any, error) {
		result = pass.ResultOf[engine].(*witness.Result)
		return nil, nil
	}
	if _, _, err := lint.Examine([]*analysis.Analyzer{reader}, pkg, host); err != nil {
		t.Fatal(err)
	}
	return result
}

// A comment "// want [strict] RULE WITNESS" asks for a finding on its line. Other strict findings are let pass.
var wantComment = regexp.MustCompile(`// want (.+)`)

func TestFindings(t *testing.T) {
	for name, pkg := range packages(t) {
		var want, got []string
		for _, source := range pkg.Source {
			for i, line := range strings.Split(string(source), "\n") {
				if match := wantComment.FindStringSubmatch(line); match != nil {
					want = append(want, fmt.Sprintf("%03d %s", i+1, match[1]))
				}
			}
		}
		for _, found := range examine(t, pkg, runs.Host{}).Findings {
			tier := map[bool]string{true: "strict "}[found.Strict]
			line := fmt.Sprintf("%03d %s%s %s", pkg.Fset.Position(found.Pos).Line, tier, found.Rule, found.Witness.Name)
			if !found.Strict || slices.Contains(want, line) {
				got = append(got, line)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

var resultNames = map[runs.Result]string{runs.Right: "right", runs.Wrong: "wrong", runs.Unproven: "unproven"}

// Silence is worth something only if the code was run.
func TestVerdicts(t *testing.T) {
	all, results := packages(t), map[string]*witness.Result{}
	for _, test := range []struct{ pkg, function, witness, want string }{
		{"empty", "FillsIn", "no-arguments", "right"},
		{"ids", "FromACount", "no-ids", "right"},
		{"ids", "FromUnknownCode", "no-ids", "right"},
		{"signature", "Caches", "signature", "right"},
		{"protocol", "Counts", "text-first", "right"},
		{"protocol", "Converter.Chunk", "two-calls", "right"},
		{"protocol", "Relay", "finish-stop", "right"},
		{"beside", "ReadsABody", "two-calls", "right"},
		{"beside", "ShowsAHook", "one-chunk", "right"},
		{"beside", "KeepsACursor", "two-calls", "right"},
		{"signature", "Encodes", "signature", "right"},
		{"protocol", "RelaysTwoTurns", "one-call", "right"},
		{"silent", "Snapshots", "two-calls", "right"},
		{"silent", "AttachesTheChunk", "one-chunk", "right"},
		{"silent", "AttachesASnapshot", "two-calls", "right"},
		{"silent", "KeepsTheLastTurn", "next-turn", "unproven"},
		{"silent", "FlagsTheLast", "finish-beside", "right"},
		{"silent", "AsksUnknownCode", "one-call", "right"},
		{"silent", "AsksUnknownCode", "finish-stop", "unproven"},
		{"agent", "Collect", "two-calls", "right"},
		{"agent", "CountsTheCalls", "finish-stop", "right"},
		{"agent", "ByCallback", "two-calls", "right"},
		{"agent", "AfterJoining", "", "what comes out"},
		{"agent", "WithoutProducer", "", "no input of a known format"},
		{"cohere", "ByIndex", "text-first", "right"},
		{"setup", "Client.InOrder", "two-calls", "right"},
		{"setup", "CopiesBuilders", "pieces", "right"},
		{"setup", "Client.NeedsAMessage", "two-calls", "right"},
		{"frames", "Appends", "text-first", "right"},
		{"cohere", "ByIndex", "empty-lists", "right"},
		{"setup", "StopsWithEOF", "two-calls", "right"},
		{"setup", "WaitsForErrors", "two-calls", "right"},
		{"reach", "Client.Posts", "two-calls", "right"},
		{"reach", "Client.KeepsCalls", "two-calls", "right"},
		{"reach", "Puller.Recv", "two-calls", "right"},
		{"reach", "Puller.Recv", "text-first", "right"},
		{"reach", "Translate", "two-calls", "right"},
		{"reach", "TranslateNonStream", "", "not listed"},
		{"nameless", "ShowsProgress", "", "what comes out"},
		{"nameless", "NamesOnRequest", "one-call", "right"},
		{"nameless", "piece", "", "what comes out"},
		{"silent", "Endless", "", "a limit: more than 120000 steps"},
		{"silent", "Recursive", "", "a limit: "},
		{"silent", "Huge", "", "a limit: more than 67108864 bytes"},
	} {
		got := "not listed"
		if results[test.pkg] == nil {
			results[test.pkg] = examine(t, all[test.pkg], runs.Host{})
		}
		for _, place := range results[test.pkg].Places {
			if place.Func != test.function || place.Input == "reply" || place.Input == "history" {
				continue
			}
			if len(place.Verdicts) == 0 && test.witness == "" && got != test.want {
				got = place.Reason
			}
			for _, verdict := range place.Verdicts {
				if verdict.Witness.Name == test.witness {
					got = resultNames[verdict.Result]
				}
			}
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%s on %q: got %s, want %s", test.function, test.witness, got, test.want)
		}
	}
}

func TestProducersNeedNotMatchThePatterns(t *testing.T) {
	program, err := load.List(t.Context(), load.Config{Dir: "testdata"}, "./own/agent")
	if err != nil {
		t.Fatal(err)
	}
	findings := examine(t, program.Check(t.Context(), program.Packages[0], nil), runs.Host{}).Findings
	if len(findings) == 0 || !strings.HasSuffix(findings[0].Message, "as openai.Client.Stream passes it on") {
		t.Errorf("got %v", findings)
	}
}

func TestCancelledRunsGiveNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	findings, _, err := lint.Examine(analyzer.New(analyzer.Config{}), packages(t)["lost"], runs.Host{Context: ctx})
	if len(findings) > 0 || err == nil {
		t.Errorf("got %d findings and the error %v", len(findings), err)
	}
}

func TestOneFindingForOneMistake(t *testing.T) {
	findings, err := lint.Analyze(analyzer.New(analyzer.Config{}), packages(t)["entries"])
	if err != nil {
		t.Fatal(err)
	}
	var rules []string
	for _, found := range findings {
		rules = append(rules, found.Rule)
		if found.Evidence == nil || slices.Equal(found.Evidence.Got, found.Evidence.Want) {
			t.Errorf("%s: the evidence is %+v", found.Message, found.Evidence)
		}
	}
	if want := []string{"flushorder", "wrongindex", "replay", "lostid"}; !slices.Equal(rules, want) {
		t.Errorf("got %v, want %v", rules, want)
	}
}
