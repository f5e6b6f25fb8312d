package flow_test

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/passtest"
)

const declarations = `
import ("fmt"; "strings")
var _, _ = fmt.Sprint, strings.Cut
type Slot struct{ Text string; N int }
func use(...any)
func unseen(*Slot)
`

// walk traces the function f, following every call that has a body.
func walk(t *testing.T, source string) *flow.Trace {
	pass := passtest.New(t, declarations+source)
	decls := map[string]*ast.FuncDecl{}
	for _, decl := range pass.Files[0].Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
			decls[decl.Name.Name] = decl
		}
	}
	follow := func(site flow.Site) *ast.FuncDecl {
		if decl := decls[site.Callee.Name()]; decl != nil && pass.TypesInfo.Defs[decl.Name] == site.Callee {
			return decl
		}
		return nil
	}
	return flow.NewWalker(pass.TypesInfo, follow).Walk(decls["f"])
}

// used returns the first argument of the last call of use, and where that call is.
func used(t *testing.T, trace *flow.Trace) (*flow.Value, flow.Point) {
	for _, call := range slices.Backward(trace.Calls) {
		if call.Name == "use" {
			return call.Args[0], call.Point
		}
	}
	t.Fatalf("use is not called:\n%s", trace)
	return nil, flow.Point{}
}

func TestValues(t *testing.T) {
	for name, test := range map[string]struct{ source, want string }{
		"copies":        {`func f(s Slot) { a := s; p := &a; b := *p; use(b.Text) }`, "s.text"},
		"a helper":      {`func f(s Slot) { use(get(&s)) }; func get(s *Slot) string { return s.Text }`, "s.text"},
		"a generic map": {`func f(m map[string]any) { use(m["tool_calls"].([]any)[0]) }`, "m.toolcalls[0]"},
		"branches":      {`func f(s Slot, ok bool) { n := 1; if ok { n = s.N }; use(n) }`, "(s.n or 1)"},
		"a loop":        {`func f(list []int) { n := 0; for range list { use(n); n++ } }`, "n"},
		"a counted loop": {
			`func f(list []Slot) { for i := 0; i < len(list); i++ { use(list[i].Text) } }`, "list[i].text",
		},
		"a constant flag": {
			`func f(s Slot) { use(pick(s, true)) }; func pick(s Slot, n bool) any { if n { return s.N }; return s.Text }`, "s.n",
		},
		"an interface": {
			`type I interface{ get() int }; func (s *Slot) get() int { return s.N }; func f(s *Slot) { var i I = s; use(i.get()) }`,
			"s.n",
		},
		"a reader":           {`func f() { s := Slot{N: 1}; fmt.Println(&s); use(s.N) }`, "1"},
		"a lent variable":    {`func f() { s := Slot{N: 1}; unseen(&s); use(s.N) }`, "s.n"},
		"a lent pointer":     {`func f(s *Slot) { s.N = 1; unseen(s); use(s.N) }`, "s.n"},
		"a pointer not lent": {`func f(s *Slot) { s.N = 1; use(s.N) }`, "1"},
	} {
		t.Run(name, func(t *testing.T) {
			trace := walk(t, test.source)
			if got, _ := used(t, trace); got.String() != test.want {
				t.Errorf("got %s, want %s, in\n%s", got, test.want, trace)
			}
		})
	}
}

func TestEverySpellingOfAnAppendIsOne(t *testing.T) {
	for _, stmt := range []string{
		`s.Text += piece`, `s.Text = s.Text + piece`, `s.Text = fmt.Sprintf("%s%s", s.Text, piece)`,
		`b.WriteString(piece)`, `fmt.Fprint(b, piece)`, `*raw = append(*raw, piece...)`,
	} {
		trace := walk(t, `func f(s *Slot, b *strings.Builder, raw *[]byte, piece string) {`+stmt+`}`)
		if len(trace.Stores) != 1 || !trace.Stores[0].Appends() || trace.Stores[0].Value.String() != "piece" {
			t.Errorf("%s gives\n%s", stmt, trace)
		}
	}
}

func TestFacts(t *testing.T) {
	for guard, want := range map[string]string{
		`if s.Text == "" { return }`:                       "filled s.text",
		`if len(s.Text) <= 0 { return }`:                   "filled s.text",
		`if !(strings.TrimSpace(s.Text) == "") { return }`: "lacks s.text",
		`if s == nil || s.N != 0 { return }`:               "lacks s.n; exists s",
		`if _, ok := m[1]; ok { return }`:                  "lacks m[1]",
		`if s.Text != "tool_use" { return }`:               "label tooluse",
		`if s.Text == "" { s.N++ }`:                        "",
	} {
		_, p := used(t, walk(t, `func f(s *Slot, m map[int]int) { `+guard+`; use(s) }`))
		var got []string
		for fact := range p.FactsSince(flow.Point{}) {
			for says, v := range map[string]*flow.Value{"filled": fact.Filled, "exists": fact.Exists, "lacks": fact.Lacks} {
				if v != nil {
					got = append(got, says+" "+v.String())
				}
			}
			for _, label := range fact.Labels {
				got = append(got, "label "+label)
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("after %s got %q, want %q", guard, got, want)
		}
	}
}

func TestAnObjectThatIsFiledLaterHasItsPlaceAsAnAlias(t *testing.T) {
	trace := walk(t, `func f(m map[int]*Slot, k int) { s := &Slot{}; s.Text += "x"; m[k] = s }`)
	i := slices.IndexFunc(trace.Stores, (*flow.Store).Appends)
	if got := fmt.Sprint(trace.Aliases(trace.Stores[i].Place)); !strings.Contains(got, "m[k].text") {
		t.Errorf("got %s", got)
	}
}

func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

func TestALimitGivesUnknown(t *testing.T) {
	isEarliest := func(v *flow.Value) bool { return v.String() == "s.text" }
	for name, body := range map[string]string{
		"options": `n := len(s.Text);` + repeat(12, `if s.N == %d { n = %d }`) + `use(n)`,
		"inputs":  `n0 := len(s.Text);` + repeat(100, `n%[2]d := n%[1]d + %[1]d`) + `use(n100)`,
	} {
		if v, _ := used(t, walk(t, `func f(s Slot) {`+body+`}`)); !v.MayUse(isEarliest) {
			t.Errorf("%s: %s is taken to owe nothing to s.Text", name, v)
		}
	}
	trace := walk(t, `func f(m map[int]*Slot) { s := &Slot{}; s.N = 1;`+repeat(60, `m[%d+%d] = s`)+`}`)
	i := slices.IndexFunc(trace.Stores, func(store *flow.Store) bool { return store.Place.Name == "n" })
	if aliases := trace.Aliases(trace.Stores[i].Place); aliases[len(aliases)-1].Kind != flow.Unknown {
		t.Errorf("%d aliases are taken for all 61", len(aliases))
	}
	_, p := used(t, walk(t, `func f(s *Slot) { if s == nil { return };`+repeat(200, `if s.N == %d+%d { return }`)+`use(s) }`))
	if !p.Knows(func(fact *flow.Fact) bool { return fact.Exists != nil }) {
		t.Error("the first of many guards is forgotten")
	}
}

// The last condition has 2^200 operands when it is written out.
func TestSharedConditionsAreJudgedOnce(t *testing.T) {
	for _, step := range []string{`b%[2]d := b%[1]d && (b%[1]d || x)`, `b%[2]d := b%[1]d && b%[1]d`} {
		_, p := used(t, walk(t, `func f(b0, x bool) {`+repeat(200, step)+`if b200 { use(x) } }`))
		if !p.Knows(func(fact *flow.Fact) bool { return fact.Holds && fact.Cond.String() == "b0" }) {
			t.Errorf("%s: b0 is not known to hold", step)
		}
	}
}

func TestAFrozenTraceDoesNotGrow(t *testing.T) {
	trace := walk(t, `func f(s *Slot) { use(s) }`)
	v, _ := used(t, trace)
	trace.Freeze()
	if field := trace.Field(v, v.Type, 0); field.String() != "s.text" || len(v.Members())+len(trace.Fields) > 0 {
		t.Errorf("got %s, and the members %s", field, v.Members())
	}
}

func TestString(t *testing.T) {
	trace := walk(t, `func f(m map[int]*Slot, list []Slot) {
		for i, s := range list {
			if m[i] == nil {
				m[i] = &Slot{}
			}
			m[i].Text += s.Text
		}
	}`)
	const want = `for i over list
    // (m[i] == nil) is true
    m[i] = &new Slot
  m[i].text += list[i].text
`
	if trace.String() != want {
		t.Errorf("got\n%s\nwant\n%s", trace, want)
	}
}
