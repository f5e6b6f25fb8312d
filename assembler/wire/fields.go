package wire

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// This file reads the fields of a call, where a value of the wrong type fails
// the response.

// text returns a copy of a string, or "" for a missing value.
func (r *response) text(v value) string {
	if !v.exists() {
		return ""
	}
	if !v.isString() {
		r.fail(ErrMalformed, "%q is not a string", v.name())
	}
	return v.clone()
}

// integer returns a whole number, or 0 for a missing value.
func (r *response) integer(v value) int64 {
	if !v.exists() {
		return 0
	}
	if n, err := strconv.Atoi(v.raw()); err == nil {
		return int64(n)
	}
	// "0" and 0.0 have one reading too.
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.Trim(v.raw(), `"`), ".0"), 10, 64)
	if err != nil {
		r.fail(ErrMalformed, "%q is not a 64-bit integer", v.name())
	}
	return n
}

// arguments returns the text of a string, or any other value as compact JSON.
func (r *response) arguments(v value) string {
	if !v.exists() || v.isString() {
		return v.text()
	}
	return r.compact(v)
}

func (r *response) compact(v value) string {
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(v.raw())); err != nil {
		r.fail(ErrMalformed, "%q: %w", v.name(), err)
	}
	return compact.String()
}

// at returns an empty delta for an index that may be missing.
func (r *response) at(index value) assembler.Delta {
	return assembler.Delta{Index: r.integer(index), NoIndex: !index.exists()}
}

// toolCall decodes an entry in the shape of chat completions, which Cohere and
// Ollama borrow. It also says what the arguments came as.
func (r *response) toolCall(entry, index value) (assembler.Delta, kind) {
	d := r.at(index)
	function := entry.get("function")
	d.ID = r.text(entry.get("id"))
	d.Name = r.text(function.get("name"))
	arguments := function.get("arguments")
	d.Arguments = r.arguments(arguments)
	return d, arguments.kind()
}
