package sdks

import (
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

// maxNesting bounds the recursion of decoders and encoders that follow their input.
const maxNesting = 200

func unmarshalStainless(c call) interp.Value {
	text := c.Text(c.Args[1])
	if !decodeStainless(gjson.Parse(text), c.arg(0).target(), false) {
		return c.fail(errNoVariant)
	}
	return interp.Iface{}
}

// decodeStainless decodes as the SDKs' apijson package does, and reports whether the value fits.
// It is lenient: a struct takes anything, and notes in its JSON field what each member was.
// strict, for an inline field, turns off the coercion of one scalar to another.
func decodeStainless(node gjson.Result, r ref, strict bool) bool {
	r.m.Spend(1)
	switch name := interp.FullName(r.t); {
	case name == "encoding/json.RawMessage", isOpt(r.t):
		return r.decode(node.Raw) == nil
	case name == "time.Time":
		return r.decode(node.Raw) == nil && node.Type == gjson.String
	}
	switch t := r.t.Underlying().(type) {
	case *types.Basic:
		return decodeScalar(node, r, strict)
	case *types.Interface:
		return node.Type == gjson.Null || replace(r, func(v ref) bool { return v.decode(node.Raw) == nil })
	case *types.Pointer:
		return replace(r, func(v ref) bool { return decodeStainless(node, v.made(), strict) })
	case *types.Slice:
		if node.Type == gjson.String && takesString(r.m, t.Elem()) {
			text, _ := sjson.SetRaw(`[{"type":"text"}]`, "0.text", node.Raw)
			node = gjson.Parse(text)
		}
		return node.IsArray() && !interp.IsByte(t.Elem()) && replace(r, func(v ref) bool {
			elements := interp.Slice{}
			fits := every(r.m, node, func(_, value gjson.Result) bool {
				element := fresh(r.m, t.Elem())
				fits := decodeStainless(value, element, strict)
				elements = append(elements, *element.cell)
				return fits
			})
			v.set(slices.Clip(elements))
			return fits
		})
	case *types.Map:
		return node.IsObject() && replace(r, func(v ref) bool {
			entries := new(interp.Map)
			v.set(entries)
			return every(r.m, node, func(key, value gjson.Result) bool {
				element := fresh(r.m, t.Elem())
				fits := decodeStainless(value, element, strict)
				r.m.Update(entries, key.Str, *element.cell)
				return fits
			})
		})
	case *types.Struct:
		if isUnion(r.t) {
			return decodeUnion(node, r)
		}
		decodeObject(node, r)
		return true
	}
	return false
}

// takesString reports whether a list of such blocks may be written as a string, as in Anthropic's requests.
func takesString(m *interp.Machine, block types.Type) bool {
	if name := nameOf(block); name != "ContentBlockParamUnion" && name != "ToolResultBlockParamContentUnion" {
		return false
	}
	has, known := takesPlainContent.in(m, types.Unalias(block).(*types.Named).Obj())
	return has || !known
}

// replace sets r to a value that fill makes from zero, unless that fails.
func replace(r ref, fill func(ref) bool) bool {
	v := fresh(r.m, r.t)
	ok := fill(v)
	if ok {
		r.set(*v.cell)
	}
	return ok
}

func every(m *interp.Machine, node gjson.Result, visit func(key, value gjson.Result) bool) bool {
	depth := m.Static("sdks.depth", func() interp.Value { return new(int) }).(*int)
	if *depth++; *depth > maxNesting {
		m.Refuse("JSON more than %d deep", maxNesting)
	}
	defer func() { *depth-- }()
	return nil == jsonmodel.Each(m, node, func(key, value gjson.Result) error {
		if !visit(key, value) {
			return errNoVariant
		}
		return nil
	})
}

// decodeScalar stores what it can even when the value does not fit, as the SDKs do.
func decodeScalar(node gjson.Result, r ref, strict bool) bool {
	var exact, coerced bool
	switch {
	case gotype.IsString(r.t):
		r.set(node.String())
		exact, coerced = node.Type == gjson.String, node.Type != gjson.JSON
	case gotype.IsBasic(r.t, types.IsBoolean):
		r.set(node.Bool())
		exact, coerced = node.IsBool(), node.Type != gjson.JSON && node.Type != gjson.String
	default:
		_, err := strconv.ParseFloat(node.Str, 64)
		exact, coerced = node.Type == gjson.Number, node.Type != gjson.JSON && (node.Type != gjson.String || err == nil)
		if r.set(node.Float()); gotype.IsBasic(r.t, types.IsInteger) {
			r.set(node.Int())
			exact = exact && node.Num == float64(node.Int())
		}
	}
	return exact || coerced && !strict
}

// A layout says where the members of an object go in a struct.
type layout struct {
	byName           map[string]int
	inline, embedded []int
	extras           int // the map that takes unknown members, or -1
}

type layouts struct{ of map[*types.Struct]*layout }

func layoutOf(m *interp.Machine, declared *types.Struct) *layout {
	all := interp.Memo[layouts](m.Program)
	if found := all.of[declared]; found != nil {
		return found
	}
	l := &layout{byName: map[string]int{}, extras: -1}
	for i := range declared.NumFields() {
		tag := reflect.StructTag(declared.Tag(i))
		options := strings.Split(tag.Get("json")+","+tag.Get("api"), ",")
		switch field := declared.Field(i); {
		case !field.Exported():
		case field.Embedded():
			l.embedded = append(l.embedded, i)
		case slices.Contains(options[1:], "extras"), slices.Contains(options[1:], "extrafields"):
			l.extras = i
		case slices.Contains(options[1:], "inline"):
			l.inline = append(l.inline, i)
		case options[0] != "" && options[0] != "-":
			l.byName[options[0]] = i
		}
	}
	if all.of == nil {
		all.of = map[*types.Struct]*layout{}
	}
	all.of[declared] = l
	return l
}

func statusOf(node gjson.Result, fits bool) int64 {
	switch {
	case node.Type == gjson.Null:
		return fieldNull
	case fits:
		return fieldValid
	}
	return fieldInvalid
}

func decodeObject(node gjson.Result, r ref) {
	l, members := layoutOf(r.m, r.t.Underlying().(*types.Struct)), r.members()
	keepsJSON := isResponse(r.t)
	note := func(field member, value gjson.Result, fits bool) {
		if !keepsJSON {
			return
		}
		if meta, ok := r.at("JSON").find(field.Name()); ok {
			setField(meta, statusOf(value, fits), value.Raw)
		}
	}
	if keepsJSON {
		r.at("JSON", "raw").set(node.Raw)
	}
	for _, i := range l.embedded {
		decodeStainless(node, members[i].ref, false)
	}
	for _, i := range l.inline {
		strictly := func(v ref) bool { return decodeStainless(node, v, true) }
		if node.Type == gjson.Null || replace(members[i].ref, strictly) {
			note(members[i], node, true)
		}
	}
	if !node.IsObject() {
		return
	}
	every(r.m, node, func(key, value gjson.Result) bool {
		if i, known := l.byName[key.Str]; known {
			takes := value.Type != gjson.Null || isOpt(members[i].t)
			note(members[i], value, takes && decodeStainless(value, members[i].ref, false))
			return true
		}
		fits := l.extras >= 0 && decodeEntry(members[l.extras].ref, key.Str, func(v ref) bool {
			return decodeStainless(value, v, false)
		})
		if keepsJSON {
			noteExtra(r.at("JSON"), key.Str, statusOf(value, fits), value.Raw)
		}
		return true
	})
}

func noteExtra(meta ref, key string, status int64, raw string) {
	if extras, ok := meta.find("ExtraFields"); ok {
		decodeEntry(extras, key, func(field ref) bool {
			setField(field, status, raw)
			return true
		})
	}
}

// decodeEntry adds to a map, which may be nil, an element that fill makes.
func decodeEntry(entries ref, key string, fill func(ref) bool) bool {
	if entries.isNil() {
		entries.set(new(interp.Map))
	}
	element := fresh(entries.m, interp.Elem(entries.t))
	ok := fill(element)
	entries.m.Update(entries.settled().(*interp.Map), key, *element.cell)
	return ok
}

// decodeUnion fills one variant of a request's union. The SDK has a table of tags, which only its code holds.
// The variants' constant fields say the same; among those with none, the one that knows the most members wins.
func decodeUnion(node gjson.Result, r ref) bool {
	var best ref
	bestScore := -1
	for _, variant := range r.members() {
		if !variant.Exported() {
			continue
		}
		score := -1
		if object := gotype.Pointee(variant.t); node.IsObject() && isParam(object) {
			score = likeness(r.m, node, object)
		} else if !isParam(object) && decodeStainless(node, fresh(r.m, variant.t), true) {
			score = 0
		}
		if score > bestScore {
			best, bestScore = variant.ref, score
		}
	}
	return bestScore >= 0 && decodeStainless(node, best, false)
}

// likeness scores how well an object fits a variant, or is -1 if a tag rules that out.
func likeness(m *interp.Machine, node gjson.Result, variant types.Type) (score int) {
	const tagged = 1000
	declared := variant.Underlying().(*types.Struct)
	byName := layoutOf(m, declared).byName
	fits := every(m, node, func(key, value gjson.Result) bool {
		i, known := byName[key.Str]
		if !known {
			return true
		}
		if score++; !isConstant(declared.Field(i).Type()) {
			return true
		}
		score += tagged
		return sameWords(nameOf(declared.Field(i).Type()), value.Str)
	})
	if !fits {
		return -1
	}
	return score
}
