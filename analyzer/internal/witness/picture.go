package witness

import (
	"cmp"
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// encoded is the Text of a list that stands for a string of JSON or of server-sent events.
const encoded = "encoded"

// typeKey is the member that names a struct's type, where an interface holds it.
const typeKey = "$type"

// A painter turns values into trees, under the names that they would have in JSON.
// Unlike JSON, a tree has unexported and empty fields too.
type painter struct {
	m      *interp.Machine
	budget int
	open   map[*interp.Value]bool
}

const maxPicture = 20_000 // nodes

func picture(m *interp.Machine, v interp.Value, t types.Type) *dialect.Node {
	p := painter{m, maxPicture, map[*interp.Value]bool{}}
	node := p.paint(v, t)
	m.Spend(int64(maxPicture-p.budget) / 4)
	return node
}

var null = &dialect.Node{Kind: dialect.Null}

func (p *painter) paint(v interp.Value, t types.Type) *dialect.Node {
	if p.budget--; p.budget < 0 || v == nil || t == nil {
		return null
	}
	if guess, ok := v.(*interp.Guess); ok {
		if _, isNumber := guess.Value.(int64); isNumber && guess.Derived ||
			guess.Value == nil && gotype.IsBasic(t, types.IsNumeric) {
			return &dialect.Node{Kind: dialect.Number, Text: strconv.Itoa(unknownNumber)}
		}
		if guess.Value == nil && (guess.Derived || gotype.IsString(t)) {
			return &dialect.Node{Kind: dialect.String, Text: unknownText}
		}
		return p.paint(guess.Value, t)
	}
	switch v := v.(type) {
	case bool:
		return &dialect.Node{Kind: dialect.Bool, Text: strconv.FormatBool(v)}
	case int64:
		return &dialect.Node{Kind: dialect.Number, Text: strconv.FormatInt(v, 10)}
	case float64:
		return &dialect.Node{Kind: dialect.Number, Text: strconv.FormatFloat(v, 'f', -1, 64)}
	case string:
		return paintText(v)
	case []byte:
		return paintText(string(v))
	case *interp.Value:
		return p.paintPointer(v, t)
	case interp.Iface:
		if object, ok := v.Value.(*interp.Object); ok && !object.Open &&
			strings.HasSuffix(interp.FullName(t), "/document.Interface") {
			return p.paintEncoded(v, t)
		}
		return p.paintIface(v)
	case interp.Struct:
		return p.paintStruct(v, t)
	case interp.Slice:
		if v != nil {
			return p.paintList(v, interp.Elem(t))
		}
	case interp.Array:
		return p.paintList(v, interp.Elem(t))
	case *interp.Map:
		if table, ok := t.Underlying().(*types.Map); ok && v != nil {
			return p.paintMap(v, table.Key(), table.Elem())
		}
	}
	return null
}

func (p *painter) paintPointer(v *interp.Value, t types.Type) *dialect.Node {
	if v == nil || p.open[v] {
		return null
	}
	p.open[v] = true
	defer delete(p.open, v)
	return p.paint(*v, interp.Elem(t))
}

func (p *painter) paintIface(v interp.Iface) *dialect.Node {
	if v.Type == nil || v.Type == interp.ObjectType {
		return null
	}
	node := p.paint(v.Value, v.Type)
	if _, isStruct := gotype.Pointee(v.Type).Underlying().(*types.Struct); isStruct && node.Is(dialect.Object) {
		add(node, typeKey, &dialect.Node{Kind: dialect.String, Text: gotype.TypeName(v.Type)})
	}
	return node
}

func (p *painter) paintStruct(v interp.Struct, t types.Type) *dialect.Node {
	if contents, ok := library.Contents(p.m, v, t); ok {
		if table, isMap := contents.(*interp.Map); isMap {
			return p.paintMap(table, anyType, anyType)
		}
		return p.paint(contents, types.Typ[types.String])
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok || len(v) != fields.NumFields() {
		return null
	}
	if isOpaque(fields) && p.m.Method(types.NewPointer(t), "MarshalJSON") != nil {
		if node := p.paintEncoded(v, t); node != null {
			return node
		}
	}
	node := &dialect.Node{Kind: dialect.Object}
	for i, value := range v {
		field, name := fields.Field(i), jsonName(fields, i)
		if name == "-" && field.Name() == "JSON" || !field.Exported() && isStandard(field.Pkg()) {
			continue // an SDK's copy of the raw event, or a library's insides
		}
		member := p.paint(value, field.Type())
		switch {
		case field.Embedded() && name == "" && member.Is(dialect.Object):
			node.Keys, node.Items = append(node.Keys, member.Keys...), append(node.Items, member.Items...)
		case name == "" || name == "-":
			add(node, field.Name(), member)
		default:
			add(node, name, member)
		}
	}
	return node
}

// paintEncoded paints what only a library can look into.
func (p *painter) paintEncoded(v interp.Value, t types.Type) *dialect.Node {
	if text, ok := library.Encode(p.m, v, t); ok {
		return cmp.Or(dialect.Parse(text), null)
	}
	return null
}

var anyType = types.NewInterfaceType(nil, nil)

// isOpaque reports whether only a struct's methods can tell what it holds.
func isOpaque(fields *types.Struct) bool {
	for field := range fields.Fields() {
		if field.Exported() {
			return false
		}
	}
	return fields.NumFields() > 0 && !isStandard(fields.Field(0).Pkg())
}

func (p *painter) paintList(values []interp.Value, elem types.Type) *dialect.Node {
	node := &dialect.Node{Kind: dialect.List}
	for i := 0; i < len(values) && p.budget > 0; i++ {
		node.Items = append(node.Items, p.paint(values[i], elem))
	}
	return node
}

// paintMap makes a list of a table of calls, and an object of anything else.
func (p *painter) paintMap(table *interp.Map, keyType, elem types.Type) *dialect.Node {
	node := &dialect.Node{Kind: dialect.Object}
	for key, value := range table.All() {
		name := p.paint(key, keyType)
		if name.Kind != dialect.String || marksOf(name.Text).has(anyCall) {
			node.Kind = dialect.List
		}
		if add(node, name.Text, p.paint(value, elem)); p.budget < 0 {
			break
		}
	}
	if node.Kind == dialect.List {
		node.Keys = nil
	}
	return node
}

func add(object *dialect.Node, key string, value *dialect.Node) {
	object.Keys, object.Items = append(object.Keys, key), append(object.Items, value)
}

func paintText(text string) *dialect.Node {
	if events := eventsIn(text); len(events) > 0 {
		return &dialect.Node{Kind: dialect.List, Text: encoded, Items: events}
	}
	return &dialect.Node{Kind: dialect.String, Text: text}
}

// eventsIn returns the JSON values in text, unless it is a call's arguments.
func eventsIn(text string) (events []*dialect.Node) {
	if !strings.Contains(text, `":`) || strings.Contains(text[:min(len(text), 20)], dialect.ArgumentKey) {
		return nil
	}
	if whole := dialect.Parse(text); whole.Is(dialect.Object) || whole.Is(dialect.List) {
		return []*dialect.Node{whole}
	}
	name := ""
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, "event:"); ok {
			name = strings.TrimSpace(rest)
		} else if event := dialect.Parse(strings.TrimPrefix(line, "data:")); event.Is(dialect.Object) {
			if name != "" && event.Get("type") == nil {
				add(event, "type", &dialect.Node{Kind: dialect.String, Text: name})
			}
			events, name = append(events, event), ""
		}
	}
	if len(events) > 0 {
		return events
	}
	if at := printedStart.FindStringIndex(text); at != nil {
		if printed := dialect.Parse(text[at[0]:]); printed != nil {
			return []*dialect.Node{printed}
		}
	}
	return nil
}

// printedStart matches where a list or an indented object follows prose.
var printedStart = regexp.MustCompile(`\n(\[|\{\n)`)

// marksIn returns the markers in a tree.
func marksIn(node *dialect.Node) marks {
	found := marksOf(node.Text)
	for _, item := range node.Items {
		found |= marksIn(item)
	}
	return found
}
