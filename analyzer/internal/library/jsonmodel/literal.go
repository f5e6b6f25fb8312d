package jsonmodel

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"go/types"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func (d *decoder) literal(node gjson.Result, t types.Type, cell *interp.Value) error {
	isNumber := d.shapes.of(d.Machine, t).name == number || t == d.Number
	switch {
	case node.Type == gjson.Null:
		switch t.Underlying().(type) {
		case *types.Pointer, *types.Map, *types.Slice:
			*cell = d.Zero(t)
		}
	case node.IsBool() && gotype.IsBasic(t, types.IsBoolean):
		*cell = node.Bool()
	case node.Type == gjson.Number && isNumber:
		*cell = node.Raw
	case node.Type == gjson.Number && gotype.IsBasic(t, types.IsInteger|types.IsFloat):
		d.number(node.Raw, t, cell)
	case node.Type == gjson.String && gotype.IsString(t):
		if isNumber && !isValidNumber(Text(node)) {
			return fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", node.Raw)
		}
		*cell = Text(node)
	case node.Type == gjson.String && isBytes(t):
		d.Allocate(int64(len(node.Raw)))
		if bytes, err := base64.StdEncoding.DecodeString(Text(node)); err != nil {
			d.note(err)
		} else {
			*cell = bytes
		}
	default:
		d.wrongType(kindOf(node), t)
	}
	return nil
}

func isBytes(t types.Type) bool {
	slice, ok := t.Underlying().(*types.Slice)
	return ok && interp.IsByte(slice.Elem())
}

func isValidNumber(text string) bool {
	_, err := json.Marshal(json.Number(text))
	return text != "" && err == nil
}

// number stores a number, and reports whether t can hold it.
func (d *decoder) number(text string, t types.Type, cell *interp.Value) bool {
	var v interp.Value
	var err error
	switch {
	case gotype.IsBasic(t, types.IsFloat):
		v, err = strconv.ParseFloat(text, bits(t))
	case gotype.IsBasic(t, types.IsUnsigned):
		var n uint64
		n, err = strconv.ParseUint(text, 10, bits(t))
		v = int64(n)
	default:
		v, err = strconv.ParseInt(text, 10, bits(t))
	}
	if err != nil {
		d.wrongType("number "+text, t)
		return false
	}
	*cell = v
	return true
}

// unquoted decodes a field that has the string option.
func (d *decoder) unquoted(node gjson.Result, t types.Type, cell *interp.Value) error {
	const misuse = "json: invalid use of ,string struct tag, trying to unmarshal "
	if node.Type != gjson.String {
		d.note(fmt.Errorf(misuse+"unquoted value into %s", spell(t)))
		return nil
	}
	inner, err := Parse(d.Machine, Text(node))
	if err != nil || inner.Type == gjson.JSON || inner.Raw != Text(node) {
		d.Refuse("%s in a field with the string option", node.Raw)
	}
	return d.value(inner, t, cell)
}
