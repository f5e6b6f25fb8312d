package wire

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-faster/jx"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// partialArgs builds a Gemini call's arguments from values at JSON paths.
type partialArgs struct {
	whole string // the call came with args instead
	root  argument
	nodes map[edge]*argument
}

type argument struct {
	kind  jx.Type
	text  []byte // a string's contents, or the JSON of another scalar
	steps []step // to the children, in order of arrival
}

// A step leads to an object's member, or to an array's element by its number.
type step struct {
	from jx.Type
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
		p.root.kind, p.nodes = jx.Object, map[edge]*argument{}
	}
	become := func(node *argument, kind jx.Type) {
		if node.kind = cmp.Or(node.kind, kind); node.kind != kind {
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
			size += len(s.name) + len(`"":,`)
		}
		node = child
	}

	kind, text := entryValue(r, entry)
	switch become(node, kind); {
	case kind == jx.String, node.text == nil:
		node.text = append(node.text, text...)
	case string(node.text) != text:
		r.fail(assembler.ErrAmbiguous, "%.80q gives one argument two values", path)
	}
	return size + len(text)
}

func entryValue(r *response, entry value) (jx.Type, string) {
	number, boolean := entry.get("numberValue"), entry.get("boolValue")
	switch {
	case number.is(jx.Number):
		return jx.Number, string(number.raw())
	case boolean.is(jx.Bool):
		return jx.Bool, string(boolean.raw())
	case number.exists() || boolean.exists():
		r.fail(ErrMalformed, "a numberValue or boolValue has the wrong type")
	case len(entry.get("nullValue")) > 0 && !entry.get("stringValue").exists():
		return jx.Null, "null" // written as null or as "NULL_VALUE"
	}
	return jx.String, r.text(entry.get("stringValue"))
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
		s := step{jx.Object, match[1]}
		if index, quoted := match[2], match[3]; index != "" {
			s = step{jx.Array, index}
		} else if quoted != "" {
			name, err := jx.DecodeStr(`"` + toDoubleQuotes.Replace(quoted[1:len(quoted)-1]) + `"`).Str()
			s.name, ok = name, err == nil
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
	var e jx.Encoder
	p.encode(r, &e, &p.root)
	p.setWhole(r, e.String())
	return p.whole
}

func (p *partialArgs) encode(r *response, e *jx.Encoder, node *argument) {
	switch node.kind {
	case jx.Object:
		e.ObjStart()
		for _, s := range node.steps {
			e.FieldStart(s.name)
			p.encode(r, e, p.nodes[edge{node, s}])
		}
		e.ObjEnd()
	case jx.Array:
		e.ArrStart()
		for i := range node.steps {
			element := p.nodes[edge{node, step{jx.Array, strconv.Itoa(i)}}]
			if element == nil {
				r.fail(assembler.ErrIncomplete, "partialArgs skip element %d of an array", i)
				break
			}
			p.encode(r, e, element)
		}
		e.ArrEnd()
	case jx.String:
		e.ByteStr(node.text)
	default:
		e.Raw(node.text)
	}
}
