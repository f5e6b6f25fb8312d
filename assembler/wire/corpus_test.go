package wire_test

import (
	"bytes"
	"errors"
	"flag"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

var recordings = flag.String("recordings", "", "a `directory` of captured bodies, each beside its NAME.want.json")

func ownStreams(t testing.TB) []corpus.Stream {
	t.Helper()
	streams, err := corpus.Streams()
	if err != nil {
		t.Fatal(err)
	}
	return streams
}

func TestCorpus(t *testing.T) {
	for _, s := range ownStreams(t) {
		t.Run(s.Name, func(t *testing.T) { checkEveryForm(t, s) })
	}
}

func TestRecordings(t *testing.T) {
	if *recordings == "" {
		t.Skip("no -recordings")
	}
	dir := os.DirFS(*recordings)
	sse, _ := fs.Glob(dir, "*.sse") // only a bad pattern is an error
	ndjson, _ := fs.Glob(dir, "*.ndjson")
	files := slices.Concat(sse, ndjson)
	if len(files) == 0 {
		t.Fatalf("no streams in %s", *recordings)
	}
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			s, err := corpus.Load(dir, file)
			if err != nil {
				t.Fatal(err)
			}
			allowSignatures(&s)
			checkEveryForm(t, s)
			if s.Want.Error == "" {
				checkEveryCut(t, string(s.Body), s.Want.Calls, 1+len(s.Body)/2000)
			}
		})
	}
}

// allowSignatures lets an answer leave out a signature that stands in the body.
func allowSignatures(s *corpus.Stream) {
	got, _ := wire.Read(bytes.NewReader(s.Body)) // checkEveryForm reports an error
	for i := range min(len(got), len(s.Want.Calls)) {
		if want := &s.Want.Calls[i]; want.Signature == "" && bytes.Contains(s.Body, []byte(got[i].Signature)) {
			want.Signature = got[i].Signature
		}
	}
}

// checkEveryForm reads a stream as it is, and as networks and editors change it.
func checkEveryForm(t *testing.T, s corpus.Stream) {
	t.Helper()
	lf := strings.ReplaceAll(string(s.Body), "\r\n", "\n")
	replace := func(old, with string) io.Reader { return strings.NewReader(strings.ReplaceAll(lf, old, with)) }
	for form, body := range map[string]io.Reader{
		"as it is":          bytes.NewReader(s.Body),
		"CRLF":              replace("\n", "\r\n"),
		"CR":                replace("\n", "\r"),
		"BOM":               strings.NewReader("\uFEFF" + lf),
		"one byte per read": iotest.OneByteReader(bytes.NewReader(s.Body)),
		"all three":         iotest.OneByteReader(io.MultiReader(strings.NewReader("\uFEFF"), replace("\n", "\r\n"))),
		"more blank lines":  replace("\n", "\n \n"),
		"no blank lines":    replace("\n\n", "\n"),
		"no last newline":   strings.NewReader(strings.TrimSpace(lf)),
		"curl -i":           strings.NewReader("HTTP/2 200\r\ncontent-type: text/event-stream\r\n\r\n" + lf),
	} {
		calls, err := wire.Read(body)
		kind, _, _ := strings.Cut(s.Want.Error, ":")
		broken, _ := errors.AsType[*assembler.Error](err)
		switch {
		case kind == "" && (err != nil || !slices.Equal(calls, s.Want.Calls)):
			t.Errorf("%s: got %+v, %v; want %+v", form, calls, err, s.Want.Calls)
		case kind == "":
		case broken == nil || calls != nil || broken.Kind.Error() != kind || broken.Line == 0:
			t.Errorf("%s: got %+v, %v; want a line and %s", form, calls, err, s.Want.Error)
		case s.Want.Partial != nil && !slices.Equal(broken.Partial, s.Want.Partial):
			t.Errorf("%s: got partial calls %+v, want %+v", form, broken.Partial, s.Want.Partial)
		}
	}
}

func TestRepairsInCorpus(t *testing.T) {
	repairs := map[string]string{
		"chat-arguments-cumulative":     "arguments-cumulative",
		"chat-arguments-object":         "arguments-object",
		"chat-finish-after-every-chunk": "finish-early",
		"chat-finish-missing":           "finish-missing",
		"chat-full-call-repeated-last":  "name-repeated arguments-repeated",
		"chat-gemini-signature":         "index-missing",
		"chat-id-and-name-repeated":     "name-repeated name-repeated",
		"chat-id-changes":               "id-changed",
		"chat-id-null-string":           "id-null",
		"chat-id-shared-by-two-calls":   "id-shared",
		"chat-index-always-0":           "index-reused",
		"chat-index-always-0-empty-ids": "index-reused",
		"chat-index-missing":            "index-missing index-missing",
		"chat-placeholder-braces":       "arguments-placeholder",
		"chat-surrogate-split":          "surrogate-split",
		"responses-item-id-changes":     "item-id-changed",
	}
	for _, s := range ownStreams(t) {
		if s.Class == corpus.Broken {
			continue
		}
		var a assembler.Assembler
		_, err := wire.Feed(&a, bytes.NewReader(s.Body), nil)
		if got := quirks(&a); err != nil || got != repairs[s.Name] {
			t.Errorf("%s: got repairs %q, %v; want %q", s.Name, got, err, repairs[s.Name])
		}
		_, err = wire.Feed(&assembler.Assembler{Strict: true}, bytes.NewReader(s.Body), nil)
		if errors.Is(err, assembler.ErrStrict) != (repairs[s.Name] != "") {
			t.Errorf("%s: strict gave %v, where the repairs are %q", s.Name, err, repairs[s.Name])
		}
	}
}

func quirks(a *assembler.Assembler) string {
	var names []string
	for _, r := range a.Repairs() {
		names = append(names, r.Quirk)
	}
	return strings.Join(names, " ")
}
