package assemblertest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// An outcome is what the code under test made of one stream.
type outcome struct {
	calls []assembler.Call
	err   error
	stack string // of a panic

	// These are a gateway's.
	output   []byte
	breaches []dialect.Breach
}

func outcomeOf(calls []assembler.Call, err error) outcome {
	if err != nil {
		return outcome{err: err}
	}
	return outcome{calls: calls}
}

func try(feed feeder, s corpus.Stream) (o outcome) {
	defer func() {
		if p := recover(); p != nil {
			o = outcome{err: fmt.Errorf("%v", p), stack: string(debug.Stack())}
		}
	}()
	return feed(s)
}

func (o outcome) panicked() bool { return o.stack != "" }

func (o outcome) answers(s corpus.Stream) bool {
	if s.Want.Error != "" {
		return o.err != nil && !o.panicked()
	}
	return o.err == nil && len(o.breaches) == 0 && allMatch(o.calls, s.Want.Calls)
}

func allMatch(got, want []assembler.Call) bool {
	return slices.EqualFunc(got, want, matches) && (!sharesID(got) || sharesID(want))
}

func matches(got, want assembler.Call) bool {
	return matchesID(got, want) && got.Signature == want.Signature && matchesButForID(got, want)
}

func matchesID(got, want assembler.Call) bool { return got.ID == want.ID || want.ID == "" }

func matchesButForID(got, want assembler.Call) bool {
	if got.Choice != want.Choice || got.Name != want.Name {
		return false
	}
	if want.Freeform {
		return got.Arguments == want.Arguments
	}
	return sameJSON(cmp.Or(got.Arguments, "{}"), want.Arguments)
}

func sharesID(calls []assembler.Call) bool {
	seen := map[string]bool{}
	for _, c := range calls {
		if seen[c.ID] {
			return true
		}
		seen[c.ID] = c.ID != ""
	}
	return false
}

// sameJSON allows for code that decodes the arguments and encodes them again.
func sameJSON(a, b string) bool {
	var x, y any
	return json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil && reflect.DeepEqual(x, y)
}
