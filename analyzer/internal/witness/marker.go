package witness

import (
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// marks is a set of markers: words that occur only in one part of one sample call.
type marks uint16

// The markers of the first sample. Those of the second are shifted by perCall.
const (
	idMark marks = 1 << iota
	nameMark
	headMark // of the arguments
	tailMark
	resultMark

	perCall       = 5
	signatureMark = marks(1) << (2 * perCall)
	unknownMark   = signatureMark << 1 // made-up text

	firstCall    = idMark | nameMark | headMark | tailMark | resultMark
	secondCall   = firstCall << perCall
	anyID        = idMark | idMark<<perCall
	anyName      = nameMark | nameMark<<perCall
	anyResult    = resultMark | resultMark<<perCall
	anyArguments = headMark | tailMark | (headMark|tailMark)<<perCall
	anyCall      = anyID | anyName | anyArguments
)

// unknownText is in every string that is made up, and unknownNumber is below every such number.
const (
	unknownText   = "qzxguess"
	unknownNumber = 4000
)

type marker struct {
	word string
	mark marks
}

var markers = func() []marker {
	all := []marker{
		{strings.TrimRight(dialect.Signature, "="), signatureMark}, {dialect.SignatureBytes, signatureMark},
		{unknownText, unknownMark},
	}
	for i, call := range dialect.Samples {
		route := strings.Fields(dialect.Parse(call.Arguments).Get(dialect.ArgumentKey).Text)
		words := []string{strings.TrimPrefix(call.ID, "call_"), call.Name, route[0], route[len(route)-1], call.Result}
		for bit, word := range words {
			all = append(all, marker{word, 1 << (bit + i*perCall)})
		}
	}
	return all
}()

func marksOf(text string) (found marks) {
	if len(text) < 4 {
		return 0
	}
	for _, m := range markers {
		if strings.Contains(text, m.word) {
			found |= m.mark
		}
	}
	return found
}

// repeats returns the markers that text holds more than once.
func repeats(text string) (found marks) {
	for _, m := range markers {
		if strings.Count(text, m.word) > 1 {
			found |= m.mark
		}
	}
	return found
}

func (m marks) has(some marks) bool  { return m&some != 0 }
func (m marks) only(some marks) bool { return m != 0 && m&^some == 0 }

// ofBoth reports whether m has markers of both samples.
func (m marks) ofBoth() bool { return m.has(firstCall) && m.has(secondCall) }

// A search looks for markers in a value, as far as its budget of cells goes.
type search struct {
	budget int
	// parts leaves out text that is a whole event, and not one part of a call.
	parts bool
}

func deepMarks(v interp.Value) marks { return (&search{budget: 3000}).in(v) }
func partMarks(v interp.Value) marks { return (&search{budget: 300, parts: true}).in(v) }

func (s *search) in(v interp.Value) (found marks) {
	if s.budget--; s.budget < 0 {
		return 0
	}
	switch v := v.(type) {
	case string:
		return s.inText(v)
	case []byte:
		return s.inText(string(v[:min(len(v), 2000)]))
	case *interp.Guess:
		return s.in(v.Value)
	case *interp.Value:
		if v != nil {
			return s.in(*v)
		}
	case interp.Iface:
		return s.in(v.Value)
	case interp.Struct:
		return s.inAll(v)
	case interp.Slice:
		return s.inAll(v)
	case interp.Array:
		return s.inAll(v)
	case interp.Tuple:
		return s.inAll(v)
	case *interp.Map:
		for key, value := range v.All() {
			if found |= s.in(key) | s.in(value); s.budget < 0 {
				break
			}
		}
	}
	return found
}

func (s *search) inAll(values []interp.Value) (found marks) {
	for i := 0; i < len(values) && s.budget >= 0; i++ {
		switch values[i].(type) {
		case bool, int64, float64:
		default:
			found |= s.in(values[i])
		}
	}
	return found
}

func (s *search) inText(text string) marks {
	if s.parts && isEventText(text) {
		return 0
	}
	return marksOf(text) &^ unknownMark
}

// isEventText tells a chunk's JSON from a call's arguments, which hold no object.
func isEventText(text string) bool {
	return strings.Contains(text, `":{"`) || strings.Contains(text, `"type":`)
}
