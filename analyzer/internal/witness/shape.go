package witness

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// shape puts a chat history into a program's own message types, which need have
// no tags, and may hold a call's name and arguments beside its id.
func (w *world) shape(node *dialect.Node, t types.Type, depth int) interp.Value {
	if !node.IsSet() || depth > 2*maxTypeDepth {
		return w.m.Zero(t)
	}
	switch under := t.Underlying().(type) {
	case *types.Pointer:
		return interp.New(w.shape(node, under.Elem(), depth+1))
	case *types.Struct:
		if node.Kind == dialect.Object {
			return w.shapeStruct(node, under, depth)
		}
	case *types.Slice:
		if node.Kind == dialect.List && !gotype.IsText(t) {
			items := interp.Slice{}
			for _, item := range node.Items {
				items = append(items, w.shape(item, under.Elem(), depth+1))
			}
			return items
		}
	}
	if node.Kind == dialect.String && gotype.IsText(t) {
		return textAs(node.Text, t)
	}
	text := node.JSON()
	if strings.HasPrefix(node.Text, "{") {
		text = node.Text // arguments, for a field that holds them parsed
	}
	if v, ok := library.Decode(w.m, text, t); ok {
		return v
	}
	return w.m.Zero(t)
}

func (w *world) shapeStruct(node *dialect.Node, fields *types.Struct, depth int) interp.Value {
	value := make(interp.Struct, fields.NumFields())
	for i := range value {
		member := memberFor(node, fields.Field(i).Name())
		if fields.Field(i).Embedded() {
			member = node
		}
		value[i] = w.shape(member, fields.Field(i).Type(), depth+1)
	}
	return value
}

// memberFor returns the member of a chat message or call that a field of this name would hold.
func memberFor(node *dialect.Node, field string) *dialect.Node {
	name := strings.ToLower(separators.Replace(field))
	for _, alias := range shapeAliases {
		if slices.Contains(alias.fields, name) && node.Get(alias.path) != nil {
			return node.Get(alias.path)
		}
	}
	return node.Get(name)
}
