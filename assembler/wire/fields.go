package wire

import (
	"bytes"
	"cmp"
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
// Ollama borrow, into d. It says what the arguments came as.
func (r *response) toolCall(d *assembler.Delta, entry value) kind {
	arguments := missing
	for member := range entry.members() {
		switch member.name() {
		case "id":
			d.ID = r.text(member)
		case "function":
			d.Name = r.text(member.get("name"))
			v := member.get("arguments")
			d.Arguments, arguments = r.arguments(v), v.kind()
		case "extra_content":
			d.Signature = cmp.Or(d.Signature, r.text(googleSignature(member)))
		case "provider_specific_fields": // LiteLLM
			d.Signature = cmp.Or(d.Signature, r.text(member.get("thought_signature")))
		}
	}
	return arguments
}
