package main

import (
	"flag"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"testing"
)

var (
	checkoutsFlag = flag.String("checkouts", "", "the folder of checkouts, for BenchmarkBeside")
	oldFlag       = flag.String("old", "", "the absolute path of the build to compare with")
	newFlag       = flag.String("new", "", "the absolute path of the build to measure")
)

// BenchmarkBeside lints each labelled package with two builds in turn, which spreads the machine's
// noise over both. It asks for plain text, since -json also proves fixes. Run it with -benchtime=1x.
func BenchmarkBeside(b *testing.B) {
	if *checkoutsFlag == "" {
		b.Skip("needs -checkouts, -old and -new")
	}
	var oldCPU, newCPU, mostCPU, mostMB float64
	dirs := labelledDirs(b)
	for _, dir := range dirs {
		cpuBefore, mbBefore := plainCost(b, *oldFlag, dir)
		cpuAfter, mbAfter := plainCost(b, *newFlag, dir)
		oldCPU, newCPU = oldCPU+cpuBefore, newCPU+cpuAfter
		mostCPU, mostMB = max(mostCPU, cpuAfter-cpuBefore), max(mostMB, mbAfter-mbBefore)
		if cpuAfter-cpuBefore > 2 || mbAfter-mbBefore > 150 {
			b.Logf("%s adds %.1f s and %.0f MB", dir, cpuAfter-cpuBefore, mbAfter-mbBefore)
		}
	}
	b.ReportMetric(float64(len(dirs)), "packages")
	b.ReportMetric(oldCPU, "old-cpu-s")
	b.ReportMetric(newCPU/oldCPU, "times-the-cpu")
	b.ReportMetric(mostCPU, "most-added-s")
	b.ReportMetric(mostMB, "most-added-MB")
}

func labelledDirs(b *testing.B) []string {
	sites, err := readSites([]string{"corpus.tsv", "corpus-wild.tsv"})
	if err != nil {
		b.Fatal(err)
	}
	dirs := map[string]bool{}
	for _, s := range sites {
		dir := path.Join(s.checkout, path.Dir(s.file))
		if _, err := fs.Stat(os.DirFS(*checkoutsFlag), dir); err != nil {
			b.Fatal(err)
		}
		dirs[filepath.Join(*checkoutsFlag, dir)] = true
	}
	return slices.Sorted(maps.Keys(dirs))
}

func plainCost(b *testing.B, binary, dir string) (seconds, megabytes float64) {
	cmd := exec.CommandContext(b.Context(), binary, ".")
	cmd.Dir, cmd.Env = dir, append(cmd.Environ(), "GOPROXY=off", "GOTOOLCHAIN=local")
	// Findings and type errors both give an exit status.
	if err := cmd.Run(); cmd.ProcessState == nil {
		b.Fatal(err)
	}
	state := cmd.ProcessState
	return (state.UserTime() + state.SystemTime()).Seconds(), float64(peakBytes(state)) / (1 << 20)
}
