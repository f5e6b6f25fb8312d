package witness_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/explain"
	"github.com/toolcallvet/toolcallvet/internal/load"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

var recordings = flag.String("recordings", "", "a `folder` of providers' responses, to run as captures")

// captures returns a stream of two calls in each format, and the recordings.
func captures(t *testing.T) map[string]string {
	bodies := map[string]string{}
	if *recordings == "" {
		for _, format := range dialect.Formats {
			bodies[format.Name] = format.Body(format.Stream.Witness(dialect.TwoCalls))
		}
		return bodies
	}
	files, err := os.ReadDir(*recordings)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if kind := filepath.Ext(file.Name()); kind == ".sse" || kind == ".ndjson" {
			body, err := os.ReadFile(filepath.Join(*recordings, file.Name()))
			if err != nil {
				t.Fatal(err)
			}
			bodies[file.Name()] = string(body)
		}
	}
	return bodies
}

// A capture must give the calls that the compiled code gives, and be right just if those are the stream's.
func TestCapturesAgreeWithCompiledCode(t *testing.T) {
	const dir = "testdata/compiled"
	binary := filepath.Join(t.TempDir(), "readers.exe")
	if output, err := exec.Command("go", "-C", dir, "build", "-o", binary).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	program, err := load.List(t.Context(), load.Config{Dir: dir}, ".")
	if err != nil {
		t.Fatal(err)
	}
	pkg, bodies := program.Check(t.Context(), program.Packages[0], nil), captures(t)
	results := map[string]int{}
	for name, body := range bodies {
		capture, err := explain.ReadCapture(name, strings.NewReader(body))
		if err != nil {
			t.Fatal(name, err)
		}
		places := examine(t, pkg, runs.Host{Capture: &capture.Capture}).Places
		for reader, calls := range runCompiled(t, binary, capture.Format, body) {
			verdict := verdictOn(capture.Witness, reader, places)
			if verdict == nil {
				t.Errorf("%s: %s has no verdict", name, reader)
				continue
			}
			results[resultNames[verdict.Result]]++
			isRight := capture.Refusal == "" && slices.EqualFunc(calls, capture.Witness.Calls, isSameCall)
			want := map[bool]runs.Result{true: runs.Right, false: runs.Wrong}[isRight]
			if verdict.Result != want || !slices.EqualFunc(verdict.Evidence.Got, calls, showsCall) {
				t.Errorf("%s: %s is %s (%s)\nmachine:  %q\ncompiled: %+v",
					name, reader, resultNames[verdict.Result], verdict.What, verdict.Evidence.Got, calls)
			}
		}
	}
	t.Logf("%d captures, with the verdicts %v", len(bodies), results)
}

func runCompiled(t *testing.T, binary string, format *dialect.Format, body string) (calls map[string][]dialect.Call) {
	command := exec.Command(binary, format.Name)
	command.Stdin = strings.NewReader(body)
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &calls)
	}
	if len(calls) == 0 {
		t.Fatalf("no reader of %s ran: %v", format.Name, err)
	}
	return calls
}

func verdictOn(witness *dialect.Witness, function string, places []*runs.Place) *runs.Verdict {
	for _, place := range places {
		for _, verdict := range place.Verdicts {
			if place.Func == function && verdict.Witness == witness {
				return verdict
			}
		}
	}
	return nil
}

func isSameCall(a, b dialect.Call) bool {
	return a.ID == b.ID && a.Name == b.Name && canonical(a.Arguments) == canonical(b.Arguments)
}

// showsCall reports whether a line of evidence is that of a call. Long arguments are shown without their middle.
func showsCall(line string, call dialect.Call) bool {
	shown, ok := strings.CutPrefix(line, cmp.Or(call.ID, "(no id)")+" "+cmp.Or(call.Name, "(no name)")+" ")
	if head, tail, isCut := strings.Cut(shown, "…"); isCut {
		return ok && strings.HasPrefix(call.Arguments, head) && strings.HasSuffix(call.Arguments, tail)
	}
	return ok && canonical(strings.TrimPrefix(shown, "(no arguments)")) == canonical(call.Arguments)
}

func canonical(arguments string) string {
	if node := dialect.Parse(cmp.Or(arguments, "{}")); node != nil {
		return node.JSON()
	}
	return arguments
}
