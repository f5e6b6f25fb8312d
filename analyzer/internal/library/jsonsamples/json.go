// Package jsonsamples holds functions that its tests run both compiled and in the machine.
package jsonsamples

import (
	"encoding/json"
	"io"
	"strings"
)

type (
	// Inner is embedded, and loses its A to the outer one.
	Inner struct {
		A int
		E *string `json:"e,omitempty"`
		X int
	}
	// Other makes X ambiguous.
	Other struct {
		X int
		F float32 `json:"f,omitzero"`
	}
	// Record has a field of each kind, under the keys that the tests draw.
	Record struct {
		Inner
		*Other
		A string          `json:"a,omitempty"`
		B []Record        `json:"b,omitempty"`
		C map[int8]*uint8 `json:"c"`
		D any             `json:"d"`
		G json.RawMessage `json:"g,omitempty"`
		H *Record         `json:"h,omitzero"`
		I Loose           `json:"i,omitzero"`
		J [2]bool         `json:"j"`
		K []byte          `json:"k"`
		L json.Number     `json:"l,omitempty"`
		M map[Label]Label `json:"m,omitempty"`
		N int             `json:"-"`
		O int64           `json:"count,string"`
	}
	// Loose takes a string or anything else.
	Loose struct{ Text, Raw string }
	// Label is text with methods of its own.
	Label struct{ Name string }
)

// UnmarshalJSON implements json.Unmarshaler.
func (l *Loose) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &l.Text)
	}
	l.Raw = string(data)
	return nil
}

// MarshalJSON implements json.Marshaler, and fails on most text.
func (l *Loose) MarshalJSON() ([]byte, error) { return []byte(l.Text + l.Raw), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (l *Label) UnmarshalText(text []byte) error {
	l.Name = string(text)
	return nil
}

// MarshalText implements encoding.TextMarshaler.
func (l Label) MarshalText() ([]byte, error) { return []byte("<" + l.Name), nil }

func show(v any, err error) string {
	data, failure := json.Marshal(v)
	var text strings.Builder
	text.WriteString(string(data))
	for _, err := range []error{err, failure} {
		if err != nil {
			text.WriteString(" " + err.Error())
		}
	}
	return text.String() + "\n"
}

// A trickle gives three bytes at a time.
type trickle struct{ rest string }

func (t *trickle) Read(p []byte) (int, error) {
	if t.rest == "" {
		return 0, io.EOF
	}
	n := copy(p, t.rest[:min(3, len(t.rest))])
	t.rest = t.rest[n:]
	return n, nil
}

func (t *trickle) Write(p []byte) (int, error) {
	t.rest += string(p)
	return len(p), nil
}

// Typed decodes into a struct.
func Typed(text string) string {
	var r Record
	err := json.Unmarshal([]byte(text), &r)
	return show(r, err) + show(&r, nil)
}

// Untyped decodes into an interface.
func Untyped(text string) string {
	var v any
	err := json.Unmarshal([]byte(text), &v)
	indented, _ := json.MarshalIndent(v, ">", " ")
	return show(v, err) + string(indented) + show(json.Valid([]byte(text)), nil)
}

// Raw encodes text as it is.
func Raw(text string) string {
	return show(map[string]any{"input": json.RawMessage(text)}, nil) + show(json.RawMessage(nil), nil)
}

// Merged decodes every value into one variable.
func Merged(text string) (out string) {
	decoder := json.NewDecoder(&trickle{text})
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	var r Record
	for range 5 {
		out += show(decoder.More(), nil) + show(&r, decoder.Decode(&r))
	}
	return out
}

// Tokens writes each token through an encoder.
func Tokens(text string) string {
	var out trickle
	decoder, encoder := json.NewDecoder(&trickle{text}), json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for {
		token, err := decoder.Token()
		if err == nil {
			err = encoder.Encode(token)
		}
		if err != nil {
			return out.rest + err.Error()
		}
	}
}
