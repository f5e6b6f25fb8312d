package witness

import (
	"go/types"
	"reflect"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func isStandard(pkg *types.Package) bool {
	if pkg == nil {
		return true
	}
	host, _, _ := strings.Cut(pkg.Path(), "/")
	return !strings.Contains(host, ".") && standardRoots[host]
}

// standardRoots is needed because a module's path need not have a dot either.
var standardRoots = func() map[string]bool {
	roots := map[string]bool{}
	for root := range strings.FieldsSeq("bufio bytes cmp compress container context crypto database encoding " +
		"errors fmt hash html io iter log maps math mime net os path reflect regexp runtime slices sort " +
		"strconv strings sync text time unicode") {
		roots[root] = true
	}
	return roots
}()

func methodOf(t types.Type, name string) *types.Func {
	object, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
	method, _ := object.(*types.Func)
	return method
}

func isContext(t types.Type) bool { return interp.FullName(t) == contextType }

// isReader reports whether t is an io.Reader.
func isReader(t types.Type) bool {
	read := methodOf(t, readMethod)
	return read != nil && read.Signature().Params().Len() == 1 && gotype.IsText(read.Signature().Params().At(0).Type())
}

// yielded returns the parameters of the yield function, if t is an iterator.
func yielded(t types.Type) *types.Tuple {
	seq, ok := t.Underlying().(*types.Signature)
	if !ok || seq.Params().Len() != 1 || seq.Results().Len() != 0 {
		return nil
	}
	yield, ok := seq.Params().At(0).Type().Underlying().(*types.Signature)
	if !ok || yield.Params().Len() == 0 || yield.Results().Len() != 1 {
		return nil
	}
	return yield.Params()
}

// givesStream reports whether a method needs nothing and returns a channel or an iterator.
func givesStream(method *types.Func) bool {
	results := method.Signature().Results()
	if results.Len() == 0 || !needsNothing(method) {
		return false
	}
	_, isChan := results.At(0).Type().Underlying().(*types.Chan)
	return isChan || yielded(results.At(0).Type()) != nil
}

// needsNothing reports whether a method has no parameter but a context.
func needsNothing(method *types.Func) bool {
	for param := range method.Signature().Params().Variables() {
		if !isContext(param.Type()) {
			return false
		}
	}
	return true
}

// jsonName returns the name in a field's json tag, or "".
func jsonName(fields *types.Struct, index int) string {
	name, _, _ := strings.Cut(reflect.StructTag(fields.Tag(index)).Get("json"), ",")
	return name
}

// isGeneric reports whether t would hold any JSON, as map[string]any does.
func isGeneric(t types.Type) bool {
	for range maxTypeDepth {
		if iface, ok := t.Underlying().(*types.Interface); ok {
			return iface.Empty()
		}
		if t = interp.Elem(t); t == nil || interp.FullName(t) == rawMessageType {
			return t != nil
		}
	}
	return false
}

func isStandardType(t types.Type) bool { return packageOf(t) != nil && isStandard(packageOf(t)) }

func packageOf(t types.Type) *types.Package {
	if name := gotype.Declaration(t); name != nil {
		return name.Pkg()
	}
	return nil
}

// textAs returns text as a value of t, which is text.
func textAs(text string, t types.Type) interp.Value {
	if gotype.IsString(t) {
		return text
	}
	return []byte(text)
}

// itemOf returns the type of a slice's elements, or t if it is no slice.
func itemOf(t types.Type) types.Type {
	if list := gotype.As[*types.Slice](t); list != nil {
		return list.Elem()
	}
	return t
}
