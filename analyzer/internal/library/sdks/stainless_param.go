package sdks

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

var errNoVariant = errors.New("apijson: was not able to coerce type as union")

// The states of a param.Opt.
const (
	optOmitted int64 = iota
	optNull
	optIncluded
)

func setOpt(opt ref, v interp.Value) {
	opt.at("Value").set(v)
	opt.at("status").set(optIncluded)
}

func isSet(opt ref) bool { return opt.at("status").number() != optNull && !opt.isZero() }

func newOpt(c call) interp.Value {
	opt := c.result()
	setOpt(opt, c.Args[0])
	return opt.get()
}

func optIsSet(c call) interp.Value { return c.Computed(isSet(c.arg(0))) }

// A request's struct embeds one interface, which holds either JSON to send in its place or more members.
var (
	rawJSON     = ownType("encoding/json", "RawMessage", types.NewSlice(types.Typ[types.Byte]))
	extraFields = ownType("param", "metadataExtraFields", jsonmodel.Object)
)

// ownType stands for a type that the code's packages may not have loaded. The machine compares types by name.
func ownType(path, name string, underlying types.Type) types.Type {
	pkg := types.NewPackage(path, path[strings.LastIndex(path, "/")+1:])
	return types.NewNamed(types.NewTypeName(0, pkg, name, nil), underlying, nil)
}

func overrides(param ref) (override, extras interp.Iface) {
	held := param.at("any").settled().(interp.Iface)
	if held.Type == extraFields {
		return interp.Iface{}, held
	}
	return held, interp.Iface{}
}

func override(param ref, text string) interp.Value {
	param.at("any").set(interp.Iface{Type: rawJSON, Value: []byte(text)})
	return param.get()
}

var params = table{
	"NewOpt":        newOpt,
	"Opt.Valid":     optIsSet,
	"Opt.IsPresent": optIsSet,
	"Opt.Or": func(c call) interp.Value {
		if isSet(c.arg(0)) {
			return c.arg(0).at("Value").get()
		}
		return c.Args[1]
	},
	"Opt.String": func(c call) interp.Value {
		if opt := c.arg(0); opt.at("Value").t == types.Typ[types.String] && opt.at("status").number() != optNull {
			return opt.at("Value").get()
		}
		return c.Unmodelled()
	},
	"Opt.MarshalJSON": func(c call) interp.Value {
		if !isSet(c.arg(0)) {
			return marshalled("null")
		}
		return c.marshal(c.arg(0).at("Value"), false)
	},
	"Opt.UnmarshalJSON": func(c call) interp.Value {
		opt, text := c.arg(0), c.Text(c.Args[1])
		if text == "null" {
			opt.at("status").set(optNull)
			return interp.Iface{}
		}
		value := fresh(c.Machine, opt.at("Value").t)
		err := value.decode(text)
		if err == nil {
			setOpt(opt, value.get())
		}
		return c.fail(err)
	},
	"Null": func(c call) interp.Value {
		opt := c.result()
		opt.at("status").set(optNull)
		return opt.get()
	},
	"IsOmitted": func(c call) interp.Value { return c.Computed(!c.arg(0).isNil() && c.arg(0).held().isZero()) },

	"NullStruct": func(c call) interp.Value { return override(c.result(), "null") },
	"Override": func(c call) interp.Value {
		param := c.result()
		if param.at("any").set(c.Args[0]); c.arg(0).isNil() {
			return override(param, "null")
		}
		return param.get()
	},
	"metadata.Overrides": func(c call) interp.Value {
		held, _ := overrides(c.arg(0))
		return interp.Tuple{held, held.Type != nil}
	},
	"metadata.SetExtraFields": func(c call) interp.Value {
		c.arg(0).at("any").set(interp.Iface{Type: extraFields, Value: c.Args[1]})
		return nil
	},
	"metadata.ExtraFields": func(c call) interp.Value {
		if _, extras := overrides(c.arg(0)); extras.Type != nil {
			return extras.Value
		}
		return (*interp.Map)(nil)
	},
}

func marshalParam(c call) interp.Value {
	param := c.arg(0).target()
	instead, extras := overrides(param)
	var present []ref
	if isUnion(param.t) {
		for _, variant := range param.members() {
			if variant.Exported() && !variant.isZero() {
				present = append(present, variant.ref)
			}
		}
	}
	switch {
	case len(present) > 1:
		return c.failed(fmt.Errorf("expected union to have only one present variant, got %d", len(present)))
	case len(present) == 1:
		return c.marshal(present[0], false)
	case instead.Type != nil, isUnion(param.t):
		return c.marshal(hold(c.Machine, jsonmodel.Any, instead), false)
	}
	results := c.marshal(param, true).(interp.Tuple)
	if i := layoutOf(c.Machine, param.t.Underlying().(*types.Struct)).extras; i >= 0 {
		extras = interp.Iface{Type: extraFields, Value: param.members()[i].get()}
	}
	if text, ok := results[0].([]byte); ok && text != nil && extras.Type != nil {
		return withExtras(c, string(text), hold(c.Machine, extraFields, extras.Value))
	}
	return results
}

func withExtras(c call, text string, extras ref) interp.Value {
	for key, value := range extras.settled().(*interp.Map).All() {
		extra, path := hold(c.Machine, jsonmodel.Any, value), gjson.Escape(c.Text(key))
		if c.Scan(len(text)); path != c.Text(key) {
			c.Refuse("the extra field %q, which some releases take for a path", c.Text(key))
		}
		if !extra.isNil() && nameOf(extra.held().t) == "forceOmit" {
			text, _ = sjson.Delete(text, path)
			continue
		}
		results := c.marshal(extra, false).(interp.Tuple)
		if raw, ok := results[0].([]byte); !ok || !json.Valid(raw) {
			return results
		}
		text, _ = sjson.SetRaw(text, path, c.Text(results[0]))
	}
	return marshalled(text)
}

// getFromVariant is a getter such as GetID, which gives a field of whichever variant is present.
func getFromVariant(c call) interp.Value {
	want := c.ResultType(0)
	if !is[*types.Pointer](want) && !is[*types.Slice](want) {
		return c.Unmodelled()
	}
	for _, variant := range c.arg(0).members() {
		if !variant.Exported() || !is[*types.Pointer](variant.t) || variant.isNil() {
			continue
		}
		field, ok := variant.find(strings.TrimPrefix(c.Method, "Get"))
		if ok && isOpt(field.t) {
			field, ok = field.at("Value"), isSet(field)
		}
		switch {
		case !ok:
		case c.Identical(field.t, want):
			return field.get()
		case is[*types.Pointer](want) && c.Identical(field.t.Underlying(), interp.Elem(want).Underlying()):
			return field.cell
		default:
			return c.Unmodelled()
		}
	}
	return c.Zero(want)
}
