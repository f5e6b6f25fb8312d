//go:build unix

package sdks_test

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
)

// The benchmarks stream one call that writes a file of source code. Its
// fragments are these 200 bytes, eight at a time, over and over.
const (
	source = `// Greet prints a greeting for each of the names, in order.\nfunc Greet(w io.Writer, names []string) {\n` +
		`\tfor _, name := range names {\n\t\tfmt.Fprintf(w, \"¡Hola, %s!\\n\", name)\n\t}\n}\n\n// So:\n`
	fragmentBytes    = 8
	opening, closing = `{"code":"`, `"}`
)

// A workload is a call's fragments in the type that one accumulator takes.
// The cycle is short so that no accumulator is timed on fetching its input.
type workload[T any] struct {
	header, closing T
	cycle           []T
}

func newWorkload[T any](decode func(id, name, arguments string) T) workload[T] {
	w := workload[T]{header: decode("call_1", "write_file", opening), closing: decode("", "", closing)}
	for piece := range slices.Chunk([]byte(source), fragmentBytes) {
		w.cycle = append(w.cycle, decode("", "", string(piece)))
	}
	return w
}

// each yields the header, n fragments and the closing.
func (w *workload[T]) each(n int, take func(*T)) {
	take(&w.header)
	for range n / len(w.cycle) {
		for i := range w.cycle {
			take(&w.cycle[i])
		}
	}
	take(&w.closing)
}

func chatEvent(id, name, arguments string) string {
	if id == "" {
		return streamgen.Chunk(`{"index":0,"function":{"arguments":` + streamgen.Quote(arguments) + `}}`)
	}
	return streamgen.Chunk(fmt.Sprintf(`{"index":0,"id":%q,"type":"function","function":{"name":%q,"arguments":%s}}`,
		id, name, streamgen.Quote(arguments)))
}

// A contender prepares for n fragments, and returns the work to be timed.
type contender struct {
	name    string
	prepare func(b *testing.B, n int) (accumulate func() (arguments string))
}

// race checks each contender's answer, then reports its cost per fragment. The
// time is the process's CPU time, so it counts the collector, and not the
// machine's other work.
func race(b *testing.B, contenders ...contender) {
	for _, n := range []int{1_000, 10_000, 100_000} {
		want := opening + strings.Repeat(source, n*fragmentBytes/len(source)) + closing
		for _, c := range contenders {
			b.Run(fmt.Sprintf("fragments=%d/by=%s", n, c.name), func(b *testing.B) {
				accumulate := c.prepare(b, n)
				if got := accumulate(); got != want {
					b.Fatalf("got %d bytes, %.60q; want %d, %.60q", len(got), got, len(want), want)
				}
				allocations := testing.AllocsPerRun(1, func() { accumulate() })
				start := cpuTime(b)
				for b.Loop() {
					accumulate()
				}
				b.ReportMetric(float64(cpuTime(b)-start)/float64(b.N*n), "cpu-ns/fragment")
				b.ReportMetric(allocations/float64(n), "allocs/fragment")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

func cpuTime(b *testing.B) (nanoseconds int64) {
	var usage syscall.Rusage
	check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}

func check(b *testing.B, err error) {
	if err != nil {
		b.Fatal(err)
	}
}
