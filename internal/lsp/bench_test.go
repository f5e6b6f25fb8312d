package lsp

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/analyzer"
	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/load"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

const benchHeader = `package bench

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"
)
`

// BenchmarkEdit times the built command from an edit to its diagnostics, in
// packages of over 5,000 lines that import openai-go. Each edit adds or removes
// a bug. Run it with -benchtime=2000x.
func BenchmarkEdit(b *testing.B) {
	command := buildCommand(b)
	b.Run("mixed", func(b *testing.B) {
		benchmarkEdit(b, command, func(c *client) { copyXML(c); writeAccumulators(c, 2) })
	})
	b.Run("dense", func(b *testing.B) {
		benchmarkEdit(b, command, func(c *client) { writeAccumulators(c, 10) })
	})
}

func benchmarkEdit(b *testing.B, command string, writePackage func(*client)) {
	server := exec.Command(command, "lsp")
	c := launch(b, copyOf(b, examples), func(stdin io.Reader, stdout, stderr io.Writer) int {
		server.Stdin, server.Stdout, server.Stderr = stdin, stdout, stderr
		_ = server.Run() // the status says it all
		return server.ProcessState.ExitCode()
	}).initialize(versionedEdits)
	writePackage(c)
	const path = "bench/0.go"
	texts := []string{c.read(path), strings.Replace(c.read(path), "slot := part.Index", "slot := choice.Index", 1)}
	c.open(path)
	c.wantFindings(path, 0)

	var times []time.Duration
	var resident []float64
	for b.Loop() {
		bugs := (len(times) + 1) % 2
		start := time.Now()
		c.edit(path, texts[bugs])
		c.wantFindings(path, bugs)
		times = append(times, time.Since(start))
		resident = append(resident, megabytes(server.Process.Pid, "VmRSS"))
	}
	slices.Sort(times)
	median := times[len(times)/2]
	b.ReportMetric(median.Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
	if peak := megabytes(server.Process.Pid, "VmHWM"); peak > 0 {
		tenth := max(len(resident)/10, 1)
		b.ReportMetric(peak, "peak-MB")
		b.ReportMetric(slices.Max(resident[:tenth]), "first-tenth-MB")
		b.ReportMetric(slices.Max(resident[len(resident)-tenth:]), "last-tenth-MB")
	}

	dir := filepath.Join(c.dir, "bench")
	overlay := map[string][]byte{filepath.Join(c.dir, path): []byte(texts[1])}
	source, lines := readFolder(dir, overlay), 0
	for _, text := range source {
		lines += bytes.Count(text, []byte("\n"))
	}
	b.ReportMetric(float64(lines), "lines")
	b.ReportMetric(float64(fastestReload(b, func() *load.Package {
		pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax | packages.NeedModule, Dir: dir, Overlay: overlay}, ".")
		must(b, err)
		return &load.Package{Package: pkgs[0], Source: source}
	}))/float64(median), "x-go/packages")
	b.ReportMetric(float64(fastestReload(b, func() *load.Package {
		program, err := load.List(b.Context(), load.Config{Dir: dir, Overlay: overlay}, ".")
		must(b, err)
		return program.Check(b.Context(), program.Packages[0], nil)
	}))/float64(median), "x-own-loader")
}

// copyXML supplies ordinary code: that of encoding/xml.
func copyXML(c *client) {
	pkgs, err := packages.Load(nil, "encoding/xml")
	must(c, err)
	for _, path := range pkgs[0].GoFiles {
		text, err := os.ReadFile(path)
		must(c, err)
		c.write("bench/"+filepath.Base(path), strings.Replace(string(text), "\npackage xml\n", "\npackage bench\n", 1))
	}
}

func writeAccumulators(c *client, files int) {
	const perFile = 10
	provider, err := os.ReadFile("testdata/provider.go.txt")
	must(c, err)
	for file := range files {
		parts := []string{benchHeader}
		for i := range perFile {
			n := fmt.Sprint(file*perFile + i)
			parts = append(parts, strings.NewReplacer("CallN", "Call"+n, "ProviderN", "Provider"+n).Replace(string(provider)))
		}
		c.write(fmt.Sprintf("bench/%d.go", file), strings.Join(parts, ""))
	}
}

// fastestReload takes the best of three, as the first may have to fill the build cache.
func fastestReload(b *testing.B, reload func() *load.Package) time.Duration {
	var times []time.Duration
	for range 3 {
		start := time.Now()
		findings, _, err := lint.Examine(analyzer.New(analyzer.Config{}), reload(), runs.Host{Skip: true})
		times = append(times, time.Since(start))
		must(b, err)
		equal(b, "findings after a reload", len(findings), 1)
	}
	return slices.Min(times)
}

// megabytes reads a field of the process's status on Linux, and returns 0 elsewhere.
func megabytes(pid int, field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, value, _ := strings.Cut(string(status), field+":")
	var kilobytes float64
	_, _ = fmt.Sscan(value, &kilobytes)
	return kilobytes / 1024
}
