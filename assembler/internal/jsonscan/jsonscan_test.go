package jsonscan_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

const stdlibDepth = 10_000

var objects = []string{
	`{}`,
	`{"a":"b","c":[1,{"d":""},2],"e":3}`,
	" {\t\"a\" :\r\n[ ] , \"b\":{ }} ",
	`{"numbers":[0,-0,10,-1.5,2e3,2E+30,1.0e-2],"words":[true,false,null]}`,
	`{"long enough to be read in words \" \\ \/ \b\f\n\r\t \u00e9\uD83D é 😀 }":"]"}`,
}

func FuzzObject(f *testing.F) {
	for _, text := range objects {
		f.Add(text)
	}
	f.Fuzz(checkAgainstStdlib)
}

func TestEveryOneByteChange(t *testing.T) {
	for _, text := range objects {
		for i := range len(text) {
			checkAgainstStdlib(t, text[:i]+text[i+1:])
			for c := range 256 {
				checkAgainstStdlib(t, text[:i]+string([]byte{byte(c)})+text[i+1:])
			}
		}
	}
}

func checkAgainstStdlib(t *testing.T, text string) {
	rest, err := jsonscan.Object(text, stdlibDepth)
	want := json.Valid([]byte(text)) && strings.HasPrefix(strings.TrimSpace(text), "{")
	if got := err == nil && rest == ""; got != want || !strings.HasSuffix(text, rest) {
		t.Fatalf("Object(%q) = %q, %v; encoding/json says valid is %t", text, rest, err, want)
	}

	tree := jsonscan.Tree{MaxDepth: stdlibDepth, MaxNodes: len(text) + 2,
		Leaf: func(name string) bool { return name == "words" }}
	rest, err = tree.Parse(text)
	if got := err == nil && rest == ""; got != json.Valid([]byte(text)) {
		t.Fatalf("Parse(%q) = %q, %v; encoding/json disagrees", text, rest, err)
	} else if got {
		for at := range tree.End(0) {
			checkString(t, tree.Raw(at))
		}
	}
	for _, before := range objects {
		checkAfter(t, before, text)
	}
}

// checkAfter wants the same index of text, whatever the tree held before.
func checkAfter(t *testing.T, before, text string) {
	describe := func(texts ...string) (out []string) {
		tree := jsonscan.Tree{MaxDepth: stdlibDepth, MaxNodes: 1 << 20,
			Leaf: func(name string) bool { return name == "words" }}
		var err error
		for _, text := range texts {
			var rest string
			rest, err = tree.Parse(text)
			out = []string{rest}
		}
		if err != nil {
			return append(out, err.Error())
		}
		for at := range tree.End(0) {
			out = append(out, tree.Name(at), tree.Raw(at), string(tree.First(at)), strconv.Itoa(tree.End(at)))
		}
		return out
	}
	if got, want := describe(before, text), describe(text); !slices.Equal(got, want) {
		t.Fatalf("%q after %q: got %q, want %q", text, before, got, want)
	}
}

func TestSeveralStringsChange(t *testing.T) {
	const shape = `{"a":"%s","b":[1,{"c":"%s"},["%s"],true],"words":["%s"],"d":{"e":null}}`
	fillings := []string{"", "x", "xy", `\"`, `","z":"`, `"`, `\`, `x"}`}
	random := rand.New(rand.NewPCG(1, 0))
	fill := func() string {
		pick := func() string { return fillings[random.IntN(1+random.IntN(len(fillings)))] }
		return fmt.Sprintf(shape, pick(), pick(), pick(), pick())
	}
	for range 10_000 {
		checkAfter(t, fill(), fill())
	}
}

// checkString compares Unescape with encoding/json, but for what that replaces.
func checkString(t *testing.T, raw string) {
	var want string
	if raw[0] != '"' || json.Unmarshal([]byte(raw), &want) != nil || strings.Contains(want, "\uFFFD") {
		return
	}
	if got := jsonscan.Unescape(raw[1 : len(raw)-1]); got != want {
		t.Fatalf("Unescape(%s) = %q, want %q", raw, got, want)
	}
}

func TestPrefixesAreUnfinished(t *testing.T) {
	for _, text := range objects {
		text = strings.TrimSpace(text)
		var nesting jsonscan.Nesting
		for i := range len(text) {
			if _, err := jsonscan.Object(text[:i], stdlibDepth); !errors.Is(err, jsonscan.ErrEnd) || nesting.Closed() {
				t.Fatalf("%q: got %v and closed = %t, want an unexpected end", text[:i], err, nesting.Closed())
			}
			nesting.Scan(text[i : i+1])
		}
		if !nesting.Closed() {
			t.Errorf("%q is not closed", text)
		}
	}
}
