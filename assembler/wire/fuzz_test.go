package wire_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

// FuzzRead covers all seven readers, since the bytes choose the format.
func FuzzRead(f *testing.F) {
	for _, s := range ownStreams(f) {
		f.Add(s.Body)
	}
	for _, c := range readable {
		f.Add([]byte(c.body))
	}
	for _, c := range unreadable {
		f.Add([]byte(c.body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		calls, err := wire.Read(bytes.NewReader(body))
		trickled, trickledErr := wire.Read(iotest.OneByteReader(bytes.NewReader(body)))
		if !slices.Equal(calls, trickled) || fmt.Sprint(err) != fmt.Sprint(trickledErr) {
			t.Fatalf("got %+v, %v; but with one byte per read %+v, %v", calls, err, trickled, trickledErr)
		}
		if broken, ok := errors.AsType[*assembler.Error](err); err != nil && (!ok || calls != nil || broken.Call >= len(broken.Partial)) {
			t.Fatalf("got %+v, %#v; want no calls and an Error about one of its partial calls", calls, err)
		}
		for _, c := range calls {
			object := json.Valid([]byte(c.Arguments)) && strings.HasPrefix(strings.TrimSpace(c.Arguments), "{")
			if c.Name == "" || !object && !c.Freeform || !utf8.ValidString(c.ID+" "+c.Name+" "+c.Arguments) {
				t.Fatalf("got a call that cannot be run: %+v", c)
			}
		}
	})
}
