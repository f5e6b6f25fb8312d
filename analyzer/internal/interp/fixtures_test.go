package interp_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

var fixtures = flag.String("fixtures", "", "compare with the compiler on the fixtures that match this `regexp`")

// A trial is as in testdata/twin/driver.
type trial struct {
	Test, Body, Entries, Want string
	Tries                     int

	witness string
	// anyOrder says that it ranged over a map so large that no number of tries would meet the machine's order.
	anyOrder bool
	outcome  interp.Outcome
}

// A fixtureTest is a test function of a fixture.
type fixtureTest struct{ dir, name, source string }

func (f fixtureTest) String() string { return f.dir + "." + f.name }

// TestFixtures runs each fixture's test on its own streams, and on every witness of the formats that it reads.
// The machine must report what the compiled test reports.
func TestFixtures(t *testing.T) {
	if *fixtures == "" {
		t.Skip("needs -fixtures")
	}
	module := t.TempDir()
	tests := writeModule(t, module)
	compile := exec.Command("go", "build", "-trimpath", "-o", "twin.exe", "./driver")
	compile.Dir = module
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	program, binary := loadModule(t, module), filepath.Join(module, "twin.exe")
	total, agreed, distinct := 0, 0, map[string]bool{}
	for _, test := range tests {
		var finished []trial
		for _, trial := range trialsOf(test) {
			if total++; trial.interpret(t.Context(), program) {
				finished, distinct[trial.Want] = append(finished, trial), true
			} else {
				t.Errorf("%s on %s: ended with %d %q", test, trial.witness, trial.outcome.Ending, trial.outcome.Reason)
			}
		}
		agreed += compareWithCompiled(t, binary, finished)
	}
	t.Logf("%d tests, %d runs, %d agree, %d distinct results", len(tests), total, agreed, len(distinct))
}

func compareWithCompiled(t *testing.T, binary string, trials []trial) (agreed int) {
	results := runCompiled(t, binary, trials...)
	for i, trial := range trials {
		if !trial.accepts(results[i]) {
			results[i] = runCompiled(t, binary, trial)[0] // with its variables as fresh as the machine's
		}
		if trial.accepts(results[i]) {
			agreed++
		} else {
			t.Errorf("%s on %s:\nmachine:  %.400q\ncompiled: %.400q", trial.Test, trial.witness, trial.Want, results[i])
		}
	}
	return agreed
}

func (t *trial) accepts(result string) bool {
	words := func(text string) []string { return slices.Sorted(strings.SplitSeq(text, `"`)) }
	return result == t.Want || t.anyOrder && slices.Equal(words(result), words(t.Want))
}

const crashed = "the program crashed"

func runCompiled(t *testing.T, binary string, trials ...trial) []string {
	var input bytes.Buffer
	for _, trial := range trials {
		if err := json.NewEncoder(&input).Encode(trial); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, binary)
	command.Stdin = &input
	output, _ := command.Output() // a crash shows as missing results
	results, decoder := make([]string, len(trials)), json.NewDecoder(bytes.NewReader(output))
	for i := range results {
		if decoder.Decode(&results[i]) != nil {
			results[i] = crashed
		}
	}
	return results
}

// interpret sets t.Want, and reports whether the machine could.
func (t *trial) interpret(ctx context.Context, program *interp.Program) bool {
	w := new(transport)
	w.Machine = interp.NewMachine(ctx, program, w, interp.Limits{Steps: 5_000_000, Bytes: 256 << 20})
	t.outcome = w.Run(func() {
		test := w.Apply(&interp.Func{Code: program.Root.Func("test")}, t.Test)
		got, exact := w.Apply(&interp.Func{Code: program.Root.Func("try")}, test, t.Body, t.Entries).(string)
		if t.Want = strings.ToValidUTF8(got, "\uFFFD"); !exact {
			w.Refuse("the result is a guess")
		}
	})
	if t.anyOrder = w.largestRanged > 8; w.largestRanged > 1 && !t.anyOrder {
		t.Tries = 2000
	}
	if t.outcome.Ending == interp.Panicked {
		t.Want = crashed
	}
	return t.outcome.Ending == interp.Finished || t.outcome.Ending == interp.Panicked
}

// A transport is a World that hands each request to the fixtures' RoundTripper, which answers from memory.
type transport struct {
	console
	address       string
	largestRanged int
}

func (w *transport) Call(c *interp.Call) interp.Value {
	switch c.Name {
	case "net/http.NewRequestWithContext":
		w.address = w.Text(c.Args[2])
		request := interp.New(w.Zero(gotype.Pointee(c.ResultType(0))))
		w.Fields(request)[interp.FieldIndex(c.ResultType(0), "Header")] = new(interp.Map)
		return interp.Tuple{request, interp.Iface{}}
	case "(*net/http.Client).Do":
		tripper := w.Fields(c.Args[0])[interp.FieldIndex(c.Receiver, "Transport")]
		results := w.Invoke(tripper, "RoundTrip", c.Args[1]).(interp.Tuple)
		if !interp.IsNil(results[1]) {
			results[1] = library.NewError(fmt.Sprintf("Post %q: %s", w.address, w.Invoke(results[1], "Error")))
		}
		return results
	}
	return w.console.Call(c)
}

func (w *transport) Watch(e interp.Effect) {
	if e.Kind == interp.Ranged {
		w.largestRanged = max(w.largestRanged, w.Len(e.New))
	}
}

var usesChat = regexp.MustCompile(
	`feed\.(Chat|Body|Parallel|Eager|Repeated|Blank|FromOne|NoIndex|Interleaved|Batched)\b`)

func trialsOf(test fixtureTest) []trial {
	trials := []trial{{Test: test.String(), witness: "its own streams"}}
	for _, format := range dialect.Formats {
		named := regexp.MustCompile(`(?i)(feed|goopenai)\.` + format.Name + `\b`).MatchString(test.source)
		if !named && (format != &dialect.Chat || !usesChat.MatchString(test.source)) {
			continue
		}
		for _, witness := range format.Stream.Witnesses {
			trials = append(trials, trial{
				Test: test.String(), Body: format.Body(witness), Entries: entriesOf(witness),
				witness: format.Name + "/" + witness.Name,
			})
		}
	}
	return trials
}

// entriesOf returns a line for each chunk of a chat witness: the contents of its tool_calls array.
func entriesOf(witness *dialect.Witness) string {
	var lines []string
	for _, event := range witness.Events {
		var chunk struct {
			Choices []struct {
				Delta struct {
					Calls json.RawMessage `json:"tool_calls"`
				}
			}
		}
		if json.Unmarshal([]byte(event), &chunk) == nil && len(chunk.Choices) > 0 {
			if calls := chunk.Choices[0].Delta.Calls; len(calls) > len("null") {
				lines = append(lines, string(calls[1:len(calls)-1]))
			}
		}
	}
	return strings.Join(lines, "\n")
}

// rewrites turn tests into plain code, let the driver replace the streams, and make every check report what it got.
var rewrites = strings.NewReplacer(
	`"testing"`, `"example.com/fixtures/testing"`,
	"const Gemini", "var Gemini", "const Bedrock", "var Bedrock", "const Ollama", "var Ollama",
	"func Chat(entries ...string) string {",
	`var Witness = ""; func Chat(entries ...string) string { if Witness != "" { return Witness }`,
	"func Equal(t testing.TB, got, want []string) {",
	`func Equal(t testing.TB, got, want []string) { t.Errorf("%q", got); return`,
)

var testFunction = regexp.MustCompile(`(?m)^func (Test\w+)\(`)

// writeModule copies the fixtures and the driver to dir, and returns the tests that -fixtures picks.
func writeModule(t *testing.T, dir string) (tests []fixtureTest) {
	source, chosen := os.DirFS("../../../testdata"), regexp.MustCompile(*fixtures)
	write := func(name, text string) error {
		if err := os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o777); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)
	}
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !regexp.MustCompile(`^(go\.|(cases|feed)/.*\.go$)`).MatchString(name) {
			return err
		}
		text, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		if _, err := fs.Stat(source, path.Dir(name)+"/label"); err == nil && chosen.MatchString(path.Dir(name)) {
			for _, match := range testFunction.FindAllSubmatch(text, -1) {
				tests = append(tests, fixtureTest{path.Dir(name), string(match[1]), string(text)})
			}
		}
		return write(strings.Replace(name, "_test.go", "_twin.go", 1), rewrites.Replace(string(text)))
	})
	if err == nil {
		err = os.CopyFS(dir, os.DirFS("testdata/twin"))
	}
	if err == nil {
		err = write("driver/tests.go", testTable(tests))
	}
	if err != nil || len(tests) == 0 {
		t.Fatalf("%d tests were copied: %v", len(tests), err)
	}
	return tests
}

func testTable(tests []fixtureTest) string {
	var imports, cases strings.Builder
	for i, test := range tests {
		fmt.Fprintf(&imports, "import p%d %q\n", i, "example.com/fixtures/"+test.dir)
		fmt.Fprintf(&cases, "case %q: return p%d.%s\n", test, i, test.name)
	}
	return fmt.Sprintf("package main\nimport \"example.com/fixtures/testing\"\n%s"+
		"func test(name string) func(*testing.T) { switch name {\n%s}\nreturn nil }", &imports, &cases)
}

// loadModule gives the machine the code of the fixtures, and of go-openai, whose client they call.
func loadModule(t *testing.T, dir string) *interp.Program {
	config := &packages.Config{Dir: dir, Mode: packages.LoadSyntax, BuildFlags: []string{"-trimpath"}}
	const client = "github.com/sashabaranov/go-openai"
	loaded, err := packages.Load(config, "./...", client, client+"/internal")
	if err != nil {
		t.Fatal(err)
	}
	link := func(path string) *ssa.Package {
		for _, pkg := range loaded {
			if pkg.PkgPath == path {
				source := runs.Source{Fset: pkg.Fset, Files: pkg.Syntax, Types: pkg.Types, Info: pkg.TypesInfo}
				code, err := interp.Build(source)
				if err != nil {
					t.Error(err)
				}
				return code
			}
		}
		return nil
	}
	return interp.NewProgram(link("example.com/fixtures/driver"), library.Models{}, link)
}
