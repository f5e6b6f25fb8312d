//go:build routes && linux && (amd64 || arm64)

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// repeats is how often a run that takes seconds or less is made, for its median.
const repeats = 9

// BenchmarkCost compares the command with its peers, as docs/cost.md describes.
// Run it with -benchtime=1x: each result is that of whole processes.
func BenchmarkCost(b *testing.B) {
	bin := b.TempDir()
	goCommand(b, ".", "build", "-trimpath", "-o", bin, ".", "./testdata/multichecker")
	goCommand(b, "../../testdata/golangci", "build", "-trimpath", "-o", bin, "honnef.co/go/tools/cmd/staticcheck")
	b.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))

	b.Run("openai-go", func(b *testing.B) { benchmarkPeers(b, newApp(b, "sdk/countedloop")) })
	b.Run("go-openai", func(b *testing.B) { benchmarkPeers(b, newApp(b, "cases/wrongindex/choiceindex")) })
	b.Run("unrelated", func(b *testing.B) { benchmarkUnrelated(b, newApp(b, "cases/wrongindex/choiceindex")) })
}

// newApp returns a module that holds one of the cases and a client that calls
// it, and requires only what they import.
func newApp(b *testing.B, name string) string {
	dir := b.TempDir()
	for _, file := range []string{"go.mod", "go.sum", name + "/case.go"} {
		writeFile(b, filepath.Join(dir, filepath.Base(file)), readFile(b, filepath.Join(fixtures, file)))
	}
	writeFile(b, filepath.Join(dir, "client.go"), readFile(b, filepath.Join("testdata/cost", filepath.Base(name), "client.go")))
	goCommand(b, dir, "mod", "tidy")
	return dir
}

func benchmarkPeers(b *testing.B, dir string) {
	ours := tool{dir: dir, command: []string{"toolcallvet", "./..."}, exit: exitFindings}
	vet := tool{dir: dir, command: []string{"go", "vet", "./..."}, cache: b.TempDir()}
	staticcheck := tool{dir: dir, command: []string{"staticcheck", "./..."}, cache: b.TempDir()}
	// It needs the same compiled dependencies as go vet.
	multichecker := tool{dir: dir, command: []string{"multichecker", "./..."}, exit: exitFindings, cache: vet.cache}

	var cold []cost
	for range repeats {
		ours.cache = b.TempDir()
		cold = append(cold, ours.run(b))
	}
	base := median(cold)
	base.report(b, "cold/toolcallvet", base)
	vet.run(b).report(b, "cold/go_vet", base)
	staticcheck.run(b).report(b, "cold/staticcheck", base)
	multichecker.run(b)

	benchmarkEdits(b, "edit", ours, multichecker, vet, staticcheck)
	// The best case for a driver that compiles: the package only names the SDK's types.
	if err := os.Remove(filepath.Join(dir, "client.go")); err != nil {
		b.Fatal(err)
	}
	benchmarkEdits(b, "edit-without-client", ours, multichecker)
}

// benchmarkEdits runs tools in turn, which spreads the machine's noise over
// them all, and each after a new edit. The first is the base of the ratios.
func benchmarkEdits(b *testing.B, label string, tools ...tool) {
	name := filepath.Join(tools[0].dir, "case.go")
	original := readFile(b, name)
	costs := make([][]cost, len(tools))
	for round := range repeats {
		for i, tool := range tools {
			writeFile(b, name, fmt.Sprintf("%s\nfunc Edited() int { return %d }\n", original, round*len(tools)+i))
			costs[i] = append(costs[i], tool.run(b))
		}
	}
	writeFile(b, name, original)
	for i, tool := range tools {
		median(costs[i]).report(b, label+"/"+tool.name(), median(costs[0]))
	}
}

// benchmarkUnrelated reports what 1,000 packages without tool calls add to a
// run, beside what they add to listing the module and reading its files.
func benchmarkUnrelated(b *testing.B, dir string) {
	const listAndRead = "go list -deps -json=Name,ImportPath,Dir,GoFiles,Imports,Module ./... && find . -name '*.go' -exec cat {} +"
	tools := []tool{
		{dir: dir, command: []string{"toolcallvet", "./..."}, exit: exitFindings, cache: b.TempDir()},
		{dir: dir, command: []string{"sh", "-c", "(" + listAndRead + ") >/dev/null"}, cache: b.TempDir()},
	}
	measure := func() (ours, floor cost) {
		var runs [2][]cost
		for i := range 2 * repeats {
			runs[i%2] = append(runs[i%2], tools[i%2].run(b))
		}
		return median(runs[0]), median(runs[1])
	}
	ours, floor := measure()
	addUnrelated(b, dir)
	oursMore, floorMore := measure()
	oursMore.cpu -= ours.cpu
	floorMore.cpu -= floor.cpu
	oursMore.report(b, "toolcallvet", oursMore)
	floorMore.report(b, "list+read", oursMore)
}

// addUnrelated writes 1,000 packages, each of three files of 200 lines.
func addUnrelated(b *testing.B, dir string) {
	const function = `
// Render%[1]d_%[2]d returns the sorted parts of text, each with its position.
func Render%[1]d_%[2]d(text string, limit int) (out string) {
	parts := strings.Fields(text)
	slices.Sort(parts)
	for i, part := range parts[:min(limit, len(parts))] {
		out += fmt.Sprintf("%%d: %%s\n", i, part)
	}
	return out
}
`
	// The go command does not index a file that is less than two seconds old.
	past := time.Now().Add(-time.Hour)
	for file := range 3000 {
		var text strings.Builder
		text.WriteString("package unrelated\n\nimport (\n\t\"fmt\"\n\t\"slices\"\n\t\"strings\"\n)\n")
		for i := range 20 {
			fmt.Fprintf(&text, function, file, i)
		}
		name := filepath.Join(dir, fmt.Sprintf("p%d/f%d.go", file/3, file%3))
		writeFile(b, name, text.String())
		if err := os.Chtimes(name, past, past); err != nil {
			b.Fatal(err)
		}
	}
}

// A tool is a command with caches of its own.
type tool struct {
	dir, cache string
	command    []string
	exit       int // the code that shows it did its work
}

// A cost counts the CPU of a process and its children, and the memory of the largest.
type cost struct {
	cpu       time.Duration
	kilobytes int64
}

func (t tool) name() string { return strings.Join(t.command[:len(t.command)-1], "_") }

func (t tool) run(b *testing.B) cost {
	cmd := exec.Command(t.command[0], t.command[1:]...)
	cmd.Dir = t.dir
	cmd.Env = append(cmd.Environ(), "GOCACHE="+filepath.Join(t.cache, "go"), "STATICCHECK_CACHE="+filepath.Join(t.cache, "staticcheck"))
	if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != t.exit {
		b.Fatalf("%s: %v, want exit code %d\n%s", cmd, err, t.exit, out)
	}
	state := cmd.ProcessState
	return cost{state.UserTime() + state.SystemTime(), state.SysUsage().(*syscall.Rusage).Maxrss}
}

func median(costs []cost) cost {
	byCPU := slices.SortedFunc(slices.Values(costs), func(a, b cost) int { return cmp.Compare(a.cpu, b.cpu) })
	peak := slices.MaxFunc(costs, func(a, b cost) int { return cmp.Compare(a.kilobytes, b.kilobytes) })
	return cost{byCPU[len(costs)/2].cpu, peak.kilobytes}
}

func (c cost) report(b *testing.B, name string, ours cost) {
	b.Run(name, func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(c.cpu.Seconds(), "cpu-s")
		b.ReportMetric(float64(c.kilobytes)*1024/1e6, "peak-MB")
		b.ReportMetric(c.cpu.Seconds()/ours.cpu.Seconds(), "x-toolcallvet")
	})
}
