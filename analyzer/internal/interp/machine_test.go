package interp_test

import (
	"context"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

var limits = interp.Limits{Steps: 200_000, Bytes: 16 << 20}

// program returns one whose main function has a body, which may use a few packages.
func program(t testing.TB, body string) *interp.Program {
	t.Helper()
	source := "package main\n"
	for path := range strings.FieldsSeq("bufio bytes context errors fmt io reflect regexp slices strings sync time") {
		if regexp.MustCompile(`\b` + path + `\.`).MatchString(body) {
			source += `import "` + path + "\"\n"
		}
	}
	built, err := build(source + "func main() {\n" + body + "\n}")
	if err != nil {
		t.Fatal(err)
	}
	return built
}

const doubling = "var v any = 0; for range 80 { v = [2]any{v, v} }\n"

var runaways = map[string]string{
	"loop":                   `for {}`,
	"loop that recovers":     `for { func() { defer func() { recover() }(); for {} }() }`,
	"recursion":              `var f func(); f = func() { defer f(); f() }; f()`,
	"goroutine bomb":         `var f func(); f = func() { go f(); go f() }; f(); select {}`,
	"goroutines in relay":    `var f func(); f = func() { go f() }; f(); select {}`,
	"polling":                `c := make(chan int); for { select { case <-c: default: } }`,
	"sleeping for no time":   `for { time.Sleep(0) }`,
	"timers":                 `for { time.AfterFunc(time.Hour, func() {}) }`,
	"doubling string":        `s := "x"; for { s += s }`,
	"doubling slice":         `s := []string{"x"}; for { s = append(s, s...) }`,
	"doubling builder":       `var b strings.Builder; b.WriteString("x"); for { b.WriteString(b.String()) }`,
	"doubling buffer":        `b := bytes.NewBufferString("x"); for { b.Write(b.Bytes()) }`,
	"doubling errors":        `e := io.EOF; for range 80 { e = errors.Join(e, e) }`,
	"compared tree":          doubling + `println(v == v)`,
	"tree as a key":          doubling + `_ = map[any]bool{v: true}`,
	"printed tree":           `var v any; for range 40 { v = [2]any{v, v} }; fmt.Print(v)`,
	"deeply compared tree":   `var v any; for range 40 { v = [2]any{v, v} }; reflect.DeepEqual(v, v)`,
	"huge slice":             `n := 1 << 40; _ = make([]int, n)`,
	"huge bytes":             `n := 1 << 40; _ = make([]byte, n)`,
	"huge array":             `println(len(new([1 << 14][1 << 14]int)[0][:]))`,
	"copied array":           `var a [1 << 16]int; for { b := a; b[0]++; a = b }`,
	"copied bytes":           `a := make([]byte, 1<<22); for { copy(a, a[1:]) }`,
	"huge repeat":            `strings.Repeat("xx", 1<<40)`,
	"huge replacement":       `s := strings.Repeat("x", 1<<20); strings.ReplaceAll(s, "x", s)`,
	"huge replacer":          `s := strings.Repeat("x", 1<<17); strings.NewReplacer("x", s).Replace(s)`,
	"huge join":              `strings.Join(make([]string, 1<<15), strings.Repeat("x", 1<<20))`,
	"huge padding":           `fmt.Printf("%9999d", make([]int, 1<<15))`,
	"huge pattern":           `regexp.MustCompile(strings.Repeat("(x?){1000}", 500))`,
	"slow match":             `regexp.MustCompile("(x?){500}y").MatchString(strings.Repeat("x", 1<<20))`,
	"huge buffer":            `new(bytes.Buffer).Grow(1 << 40)`,
	"huge reader":            `bufio.NewReaderSize(nil, 1<<40)`,
	"endless reader":         `r, w := io.Pipe(); go func() { for { w.Write(make([]byte, 4096)) } }(); io.ReadAll(r)`,
	"endless sequence":       `_ = slices.Collect(func(yield func(int) bool) { for yield(1) {} })`,
	"long chain of contexts": `c := context.Background(); for { c = context.WithValue(c, 1, 1); c.Value(2) }`,
}

func TestRunawayCodeIsStopped(t *testing.T) {
	for name, body := range runaways {
		t.Run(name, func(t *testing.T) {
			code := program(t, body)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, outcome := runMain(t.Context(), code, limits)
			runtime.ReadMemStats(&after)
			if outcome.Ending != interp.Exhausted {
				t.Errorf("the run ended with %d %q", outcome.Ending, outcome.Reason)
			}
			if used := int64(after.TotalAlloc - before.TotalAlloc); used > 8*limits.Bytes {
				t.Errorf("the host allocated %d MB", used>>20)
			}
		})
	}
}

func TestCancellingStopsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, outcome := runMain(ctx, program(t, `for {}`), interp.Limits{Steps: 1 << 60, Bytes: 1 << 20})
	if outcome.Reason != "cancelled" {
		t.Errorf("the run ended with %q", outcome.Reason)
	}
}

func TestEndingsLeaveNoGoroutine(t *testing.T) {
	const waiters = `var mu sync.Mutex; mu.Lock(); r, _ := io.Pipe()
		go func() { defer println("unwound"); mu.Lock() }()
		go bufio.NewScanner(r).Scan()
		go func() { for range time.Tick(time.Second) {} }()
		time.Sleep(time.Minute)
		go println("unstarted")
	`
	for ending, last := range map[interp.Ending]string{
		interp.Finished:  ``,
		interp.Blocked:   `select {}`,
		interp.Panicked:  `panic("no")`,
		interp.Refused:   `reflect.TypeOf(0)`,
		interp.Exhausted: `for {}`,
	} {
		code := program(t, waiters+last)
		before := runtime.NumGoroutine()
		printed, outcome := runMain(t.Context(), code, limits)
		if outcome.Ending != ending || strings.Contains(printed, "unwound") {
			t.Errorf("%q: ended with %d %q, and printed %q", last, outcome.Ending, outcome.Reason, printed)
		}
		if after := runtime.NumGoroutine(); after > before {
			t.Errorf("%q: %d goroutines are left", last, after-before)
		}
	}
}

func TestRunsAreAlike(t *testing.T) {
	code := program(t, `
		table, a, b := map[int]bool{}, make(chan int, 50), make(chan int, 50)
		for i := range 50 {
			table[i*7919%101] = true
			go func() { a <- i; b <- -i }()
		}
		for key := range table {
			select {
			case n := <-a: fmt.Println(key, n, time.Now())
			case n := <-b: fmt.Printf("%d %p\n", n, &key)
			}
		}`)
	first, outcome := runMain(t.Context(), code, limits)
	if strings.Count(first, "\n") != 50 {
		t.Fatalf("printed %q, and ended with %q", first, outcome.Reason)
	}
	for range 5 {
		if again, _ := runMain(t.Context(), code, limits); again != first {
			t.Fatalf("one run printed\n%s\nand another\n%s", first, again)
		}
	}
}

// The language leaves the first of these open. Each want is what the compiled code prints.
func TestSubtleCode(t *testing.T) {
	for _, test := range []struct{ body, want string }{
		{`set := func(p *int) bool { *p = 2; return true }
		  fmt.Print(func() (int, bool) { n := 1; return n, set(&n) }())`, "2 true"},
		{`n := 1; set := func() { n = 2 }; before := n; set(); print(before)`, "1"},
		{`s := make([]struct{ n int }, 1); p := &s[0].n; s = append(s, s[0]); *p = 1; print(s[0].n)`, "0"},
		{`s := []int{1, 2, 3}; p := (*[2]int)(s); p[1] = 5; fmt.Print(s)`, "[1 5 3]"},
		{`type T struct{ n int; v any }; print(any(T{1, []int{}}) == any(T{2, []int{}}))`, "false"},
		{`s := bufio.NewScanner(strings.NewReader(strings.Repeat("x", 1<<17)))
		  s.Buffer(make([]byte, 1<<25), 1<<25); print(s.Scan(), len(s.Bytes()))`, "true131072"},
		{`s := bufio.NewScanner(strings.NewReader(strings.Repeat("x", 1<<17)))
		  s.Buffer(make([]byte, 1<<18), 1); print(s.Scan())`, "true"},
		{`print(time.Now().UnixNano() == time.Now().UnixNano())`, "false"},
	} {
		if got, outcome := runMain(t.Context(), program(t, test.body), limits); got != test.want {
			t.Errorf("%s\nprinted %q, want %q %s", test.body, got, test.want, outcome.Reason)
		}
	}
}

func BenchmarkScanning(b *testing.B) {
	code := program(b, `
		type call struct { id, name string; arguments strings.Builder }
		calls := map[int]*call{}
		scanner := bufio.NewScanner(strings.NewReader(strings.Repeat("data: some text\n\n", 20)))
		scanner.Buffer(make([]byte, 10<<20), 10<<20)
		for i := 0; scanner.Scan(); i++ {
			if data, ok := strings.CutPrefix(strings.TrimSpace(scanner.Text()), "data: "); ok {
				if calls[i%3] == nil {
					calls[i%3] = &call{id: fmt.Sprintf("call_%d", i)}
				}
				calls[i%3].arguments.WriteString(data)
			}
		}`)
	for b.Loop() {
		if _, outcome := runMain(b.Context(), code, limits); outcome.Ending != interp.Finished {
			b.Fatal(outcome.Reason)
		}
	}
}
