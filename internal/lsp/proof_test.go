package lsp

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFixesAreProven(t *testing.T) {
	c, text, found := startLossy(t)
	quickFix := c.actions("stream.go", found.Range, actionContext{})[0]
	contains(t, quickFix.Title, "(proven by a run)")
	fixed := c.applied("stream.go", quickFix)
	contains(t, fixed, "if len(delta.ToolCalls) == 0 {")

	// A save does not wait for the pause after which runs begin.
	c.edit("stream.go", text+"\n// saved\n")
	equal(t, "after fix-on-save", c.fixAll("stream.go"), fixed+"\n// saved\n")
}

// BenchmarkFixOnSave times a save right after the edit that makes a bug, in the packages of [BenchmarkEdit].
// The time takes in the patterns, the runs, the proof, and the check of what is left.
func BenchmarkFixOnSave(b *testing.B) {
	packages := map[string]func(*client){
		"mixed": func(c *client) { copyXML(c); writeAccumulators(c, 2) },
		"dense": func(c *client) { writeAccumulators(c, 10) },
	}
	bugs := map[string][2]string{
		"pattern":   {"slot := part.Index", "slot := choice.Index"},
		"candidate": {"+= part.Function.Arguments", "+= strings.TrimSpace(part.Function.Arguments)"},
	}
	for name, writePackage := range packages {
		for kind, bug := range bugs {
			b.Run(name+"/"+kind, func(b *testing.B) { benchmarkFixOnSave(b, writePackage, bug[0], bug[1]) })
		}
	}
}

func benchmarkFixOnSave(b *testing.B, writePackage func(*client), right, wrong string) {
	c := startReal(b, examples)
	writePackage(c)
	const path = "bench/0.go"
	c.open(path)
	c.wantFindings(path, 0)
	text := strings.Replace(c.read(path), right, wrong, 1)

	var times []time.Duration
	for b.Loop() {
		text += "\n// Another edit.\n"
		start := time.Now()
		c.edit(path, text)
		fixed := c.fixAll(path)
		times = append(times, time.Since(start))
		equal(b, "the bug is still there", strings.Contains(fixed, wrong), false)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
}
