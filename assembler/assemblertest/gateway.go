package assemblertest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// TestConverter calls convert once for each stream in opts.Format. What it
// writes must be a stream in the format to, with the same calls, that the
// format's clients can read.
func TestConverter(convert func(dst io.Writer, src io.Reader) error, to Format, opts Options) error {
	return runGateway(to, opts, func(s corpus.Stream) ([]byte, error) {
		var output bytes.Buffer
		err := convert(&output, bytes.NewReader(s.Body))
		return output.Bytes(), err
	})
}

// TestGateway is [TestConverter] for a handler that makes its own request. The
// client is as for [TestClient].
func TestGateway(serve func(w http.ResponseWriter, upstream *http.Client), to Format, opts Options) error {
	return runGateway(to, opts, func(s corpus.Stream) ([]byte, error) {
		w := httptest.NewRecorder()
		if serve(w, newClient(s)); w.Code != http.StatusOK {
			return w.Body.Bytes(), fmt.Errorf("the status is %d", w.Code)
		}
		return w.Body.Bytes(), nil
	})
}

func runGateway(to Format, opts Options, convert func(corpus.Stream) ([]byte, error)) error {
	target, source := dialectOf(to), dialectOf(cmp.Or(opts.Format, Chat))
	if target == nil {
		return fmt.Errorf("assemblertest: output in format %q cannot be checked", to)
	}
	needsIDs := !target.WholeCalls && source != nil && source.WholeCalls
	return run(opts, func(s corpus.Stream) outcome {
		output, err := convert(s)
		if err != nil {
			return outcome{output: output, err: err}
		}
		o := readBack(target, output)
		for i := range min(len(o.calls), len(s.Want.Calls)) {
			allowFor(target, output, &o.calls[i], s.Want.Calls[i])
		}
		if needsIDs && slices.ContainsFunc(o.calls, func(c assembler.Call) bool { return c.ID == "" }) {
			o.breaches = append(o.breaches, dialect.Breach{Rule: dialect.LostID, What: "a call goes out with no id"})
		}
		return o
	})
}

func dialectOf(format Format) *dialect.Format {
	for _, f := range dialect.Formats {
		if Format(f.Name) == format {
			return f
		}
	}
	return nil
}

// allowFor undoes the changes that a gateway may make to a call. It may add to
// an id, or drop one that the target does not need. It may carry a signature
// anywhere, since most formats have no place for one.
func allowFor(target *dialect.Format, output []byte, got *assembler.Call, want assembler.Call) {
	if want.ID != "" && (strings.Contains(got.ID, want.ID) || got.ID == "" && target.WholeCalls) {
		got.ID = want.ID
	}
	if want.Signature == "" || bytes.Contains(output, []byte(want.Signature)) {
		got.Signature = want.Signature
	}
}

// readBack reads a gateway's output as a strict client would.
func readBack(target *dialect.Format, output []byte) outcome {
	var a assembler.Assembler
	var events []*dialect.Node
	o := outcome{output: output}
	o.calls, o.err = wire.Feed(&a, bytes.NewReader(output), func(event []byte) {
		events = append(events, dialect.Parse(string(event)))
	})
	broken, _ := errors.AsType[*assembler.Error](o.err)
	if broken != nil && broken.Call >= 0 {
		o.calls = broken.Partial // they show the symptom
	}

	o.breaches = slices.Concat(target.Check(withoutServerInput(events)), checkObjects(events), checkRepairs(a.Repairs()))
	if what := cmp.Or(checkFormat(target, events), checkFraming(target, string(output))); what != "" {
		o.breaches = append(o.breaches, dialect.Breach{Rule: dialect.Protocol, What: what})
	}
	if len(o.breaches) == 0 && (errors.Is(o.err, wire.ErrMalformed) || errors.Is(o.err, assembler.ErrTruncated)) {
		o.breaches = []dialect.Breach{{Rule: dialect.Protocol, What: "the output is not a whole stream"}}
	}
	return o
}
