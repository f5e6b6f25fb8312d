package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// partialArgs builds a Gemini call's arguments from values at JSON paths.
type partialArgs struct {
	whole string // the call came with args instead
	root  argument
	nodes map[edge]*argument
}

// argumentBytes is what each value counts against [assembler.MaxBytes] beside
// its text, since a node takes far more memory than its JSON will.
const argumentBytes = 256

type argument struct {
	kind  kind
	text  []byte // a string's contents, or the JSON of another scalar
	steps []step // to the children, in order of arrival
}

// A step leads to an object's member, or to an array's element by its number.
type step struct {
	from kind
	name string
}

type edge struct {
	parent *argument
	step
}

func (p *partialArgs) setWhole(r *response, args string) {
	if p.whole != "" && p.whole != args {
		r.fail(assembler.ErrAmbiguous, "one call has two different args")
	}
	p.whole = args
}

// set takes one entry, and returns roughly how many bytes it adds.
func (p *partialArgs) set(r *response, entry value) (size int) {
	path := r.text(entry.get("jsonPath"))
	steps := parsePath(r, path)
	if r.err != nil {
		return 0
	}
	if p.nodes == nil {
		p.root.kind, p.nodes = object, map[edge]*argument{}
	}
	become := func(node *argument, k kind) {
		if node.kind = cmp.Or(node.kind, k); node.kind != k {
			r.fail(assembler.ErrAmbiguous, "%.80q gives one argument two types", path)
		}
	}

	node := &p.root
	for _, s := range steps {
		become(node, s.from)
		if r.err != nil {
			return size
		}
		child := p.nodes[edge{node, s}]
		if child == nil {
			child = new(argument)
			p.nodes[edge{node, s}] = child
			node.steps = append(node.steps, s)
			size += len(s.name) + argumentBytes
		}
		node = child
	}

	k, text := entryValue(r, entry)
	switch become(node, k); {
	case k == str, node.text == nil:
		node.text = append(node.text, text...)
	case string(node.text) != text:
		r.fail(assembler.ErrAmbiguous, "%.80q gives one argument two values", path)
	}
	return size + len(text)
}

func entryValue(r *response, entry value) (kind, string) {
	n, b := entry.get("numberValue"), entry.get("boolValue")
	switch {
	case n.kind() == number:
		return number, n.raw()
	case b.kind() == boolean:
		return boolean, b.raw()
	case n.exists() || b.exists():
		r.fail(ErrMalformed, "a numberValue or boolValue has the wrong type")
	case entry.get("nullValue").kind() != missing && !entry.get("stringValue").exists():
		return null, "null" // written as null or as "NULL_VALUE"
	}
	return str, r.text(entry.get("stringValue"))
}

// pathStep matches .name, [0], ['name'] and ["name"]: the selectors of RFC 9535
// that lead to one value. Models put more than the RFC allows after a dot.
var pathStep = regexp.MustCompile(`^(?:\.([^.\[]+)|\[(0|[1-9]\d*)\]|\.?\[('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")\])`)

// toDoubleQuotes rewrites the inside of a single-quoted name as JSON has it.
var toDoubleQuotes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `\"`, `"`, `\"`)

func parsePath(r *response, path string) (steps []step) {
	rest, ok := strings.CutPrefix(path, "$")
	for ok && rest != "" {
		if len(steps) == assembler.MaxDepth {
			r.fail(assembler.ErrLimit, "the arguments nest more than %d deep", assembler.MaxDepth)
			return nil
		}
		match := pathStep.FindStringSubmatch(rest)
		if match == nil {
			break
		}
		s := step{object, match[1]}
		if index, quoted := match[2], match[3]; index != "" {
			s = step{array, index}
		} else if quoted != "" {
			ok = json.Unmarshal([]byte(`"`+toDoubleQuotes.Replace(quoted[1:len(quoted)-1])+`"`), &s.name) == nil
		}
		steps, rest = append(steps, s), rest[len(match[0]):]
	}
	if !ok || rest != "" || len(steps) == 0 {
		r.fail(ErrMalformed, "the jsonPath %.80q does not lead to one argument", path)
	}
	return steps
}

// json returns the arguments as a compact object.
func (p *partialArgs) json(r *response) string {
	if p.nodes == nil {
		return cmp.Or(p.whole, "{}")
	}
	p.setWhole(r, string(p.appendJSON(r, nil, &p.root)))
	return p.whole
}

func (p *partialArgs) appendJSON(r *response, out []byte, node *argument) []byte {
	if node.kind == str {
		return appendQuoted(out, node.text)
	}
	if node.kind != object && node.kind != array {
		return append(out, node.text...)
	}
	separator, closer := byte('{'), byte('}')
	if node.kind == array {
		separator, closer = '[', ']'
	}
	for i, s := range node.steps {
		out, separator = append(out, separator), ','
		if node.kind == array {
			s.name = strconv.Itoa(i)
		} else {
			out = append(appendQuoted(out, []byte(s.name)), ':')
		}
		child := p.nodes[edge{node, s}]
		if child == nil {
			r.fail(assembler.ErrIncomplete, "partialArgs skip element %d of an array", i)
			break
		}
		out = p.appendJSON(r, out, child)
	}
	return append(out, closer)
}

// appendQuoted writes a JSON string. Unlike json.Marshal it lets the halves of
// a character through, for the assembler to join or refuse.
func appendQuoted(out, text []byte) []byte {
	out = append(out, '"')
	for _, c := range text {
		if i := strings.IndexByte("\"\\\n\r\t", c); i >= 0 {
			out = append(out, '\\', `"\nrt`[i])
		} else if c < ' ' {
			out = fmt.Appendf(out, `\u%04x`, c)
		} else {
			out = append(out, c)
		}
	}
	return append(out, '"')
}
