package assemblertest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
)

// An outcome is what the code under test made of one stream.
type outcome struct {
	calls    []assembler.Call
	err      error
	panicked bool
}

func try(feed feeder, s corpus.Stream) (o outcome) {
	defer func() {
		if p := recover(); p != nil {
			o = outcome{err: fmt.Errorf("%v", p), panicked: true}
		}
	}()
	o.calls, o.err = feed(s)
	return o
}

func (o outcome) answers(s corpus.Stream) bool {
	if s.Want.Error != "" {
		return o.err != nil && !o.panicked
	}
	return o.err == nil && slices.EqualFunc(o.calls, s.Want.Calls, matches)
}

func matches(got, want assembler.Call) bool {
	return matchesID(got, want) && got.Signature == want.Signature && matchesButForID(got, want)
}

func matchesID(got, want assembler.Call) bool { return got.ID == want.ID || want.ID == "" }

func matchesButForID(got, want assembler.Call) bool {
	return got.Choice == want.Choice && got.Name == want.Name && sameJSON(cmp.Or(got.Arguments, "{}"), want.Arguments)
}

// sameJSON allows for code that decodes the arguments and encodes them again.
func sameJSON(a, b string) bool {
	var x, y any
	return json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil && reflect.DeepEqual(x, y)
}
