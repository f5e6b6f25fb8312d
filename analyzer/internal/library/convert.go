package library

import (
	"cmp"
	"go/types"
	"io"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// toHost converts v to a host value. static is needed only for structs.
func toHost(m *interp.Machine, v interp.Value, static types.Type, want reflect.Type) reflect.Value {
	host := reflect.New(want).Elem()
	v = m.Plain(v)
	if interp.IsNil(v) && want.Kind() != reflect.Interface {
		return host
	}
	switch v := v.(type) {
	case bool, float64:
		return reflect.ValueOf(v).Convert(want)
	case int64:
		if host.CanInt() {
			host.SetInt(v)
		} else {
			host.SetUint(uint64(v))
		}
	case string:
		m.Scan(len(v))
		host.SetString(v)
	case []byte:
		m.Scan(len(v))
		host.SetBytes(v)
	case interp.ByteArray:
		reflect.Copy(host, reflect.ValueOf([]byte(v)))
	case interp.Slice:
		m.Spend(int64(len(v)))
		host = reflect.MakeSlice(want, len(v), len(v))
		for i, element := range v {
			host.Index(i).Set(toHost(m, element, elemOf(static), want.Elem()))
		}
	case *interp.Map:
		m.Spend(int64(v.Len()))
		host = reflect.MakeMap(want)
		for key, element := range v.All() {
			host.SetMapIndex(toHost(m, key, nil, want.Key()), toHost(m, element, elemOf(static), want.Elem()))
		}
	case *interp.Value:
		return pointerToHost(m, v, static, want)
	case interp.Struct:
		return structToHost(m, v, static, want)
	case *interp.Func:
		return funcToHost(m, v, want)
	case interp.Iface:
		if held := interfaceToHost(m, v, want); held != nil {
			host.Set(reflect.ValueOf(held))
		}
	default:
		m.Refuse("a %s for a library function", want)
	}
	return host
}

func interfaceToHost(m *interp.Machine, v interp.Iface, want reflect.Type) any {
	switch want {
	case reflect.TypeFor[error]():
		return errorToHost(m, v)
	case reflect.TypeFor[io.Reader]():
		return readerToHost(m, v)
	case reflect.TypeFor[io.Writer]():
		return guestWriter{m, v}
	}
	m.Refuse("a %s for a library function", want)
	return nil
}

func elemOf(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return interp.Elem(t)
}

func pointerToHost(m *interp.Machine, p *interp.Value, static types.Type, want reflect.Type) reflect.Value {
	if isOpaque(want.Elem()) {
		held := reflect.ValueOf(*hidden(m, p, static))
		if held.Type() == want {
			return held
		}
		if held.Type() != want.Elem() {
			m.Refuse("a %s that was not made by its library", want)
		}
	}
	host := reflect.New(want.Elem())
	host.Elem().Set(toHost(m, *p, elemOf(static), want.Elem()))
	return host
}

func structToHost(m *interp.Machine, fields interp.Struct, static types.Type, want reflect.Type) reflect.Value {
	host := reflect.New(want).Elem()
	if isOpaque(want) {
		if held := reflect.Indirect(reflect.ValueOf(*hidden(m, interp.New(fields), static))); held.Type() == want {
			return held
		}
		return host
	}
	declared := static.Underlying().(*types.Struct)
	for i, value := range fields {
		if field := declared.Field(i); field.Exported() {
			target := host.FieldByName(field.Name())
			if _, unknown := value.(*interp.Guess); !unknown || target.Kind() != reflect.Pointer {
				target.Set(toHost(m, value, field.Type(), target.Type()))
			}
		}
	}
	return host
}

func funcToHost(m *interp.Machine, fn *interp.Func, want reflect.Type) reflect.Value {
	return reflect.MakeFunc(want, func(hostArgs []reflect.Value) (hostResults []reflect.Value) {
		args := make([]interp.Value, len(hostArgs))
		for i, arg := range hostArgs {
			args[i] = fromHost(m, arg, nil)
		}
		result := m.Apply(fn, args...)
		results, several := result.(interp.Tuple)
		if !several {
			results = interp.Tuple{result}
		}
		for i := range want.NumOut() {
			hostResults = append(hostResults, toHost(m, results[i], nil, want.Out(i)))
		}
		return hostResults
	})
}

// fromHost converts a host value. static is needed only for structs.
func fromHost(m *interp.Machine, host reflect.Value, static types.Type) interp.Value {
	switch {
	case host.CanInt():
		return host.Int()
	case host.CanUint():
		return int64(host.Uint())
	case host.CanFloat():
		return host.Float()
	case host.Type() == reflect.TypeFor[error]():
		err, _ := reflect.TypeAssert[error](host)
		return errorFromHost(m, err)
	}
	switch host.Kind() {
	case reflect.Bool:
		return host.Bool()
	case reflect.String:
		m.Allocate(int64(host.Len()))
		return host.String()
	case reflect.Slice, reflect.Array:
		return listFromHost(m, host, static)
	case reflect.Map:
		return mapFromHost(m, host, static)
	case reflect.Pointer:
		if host.IsNil() {
			return (*interp.Value)(nil)
		}
		if isOpaque(host.Type().Elem()) {
			return newHidden(m, static, host.Interface())
		}
		return interp.New(fromHost(m, host.Elem(), elemOf(static)))
	case reflect.Struct:
		return structFromHost(m, host, static)
	case reflect.Func:
		return &interp.Func{Name: host.Type().String(), Model: pure(host.Interface())}
	}
	m.Refuse("a %s from a library function", host.Type())
	return nil
}

func listFromHost(m *interp.Machine, host reflect.Value, static types.Type) interp.Value {
	isArray := host.Kind() == reflect.Array
	if host.Type().Elem().Kind() == reflect.Uint8 {
		m.Allocate(int64(host.Len()))
		if !isArray {
			return host.Bytes()
		}
		bytes := make([]byte, host.Len())
		reflect.Copy(reflect.ValueOf(bytes), host)
		return interp.ByteArray(bytes)
	}
	if !isArray && host.IsNil() {
		return interp.Slice(nil)
	}
	m.Allocate(int64(host.Len()) * cellSize)
	list := make(interp.Slice, host.Len())
	for i := range list {
		list[i] = fromHost(m, host.Index(i), elemOf(static))
	}
	if isArray {
		return interp.Array(list)
	}
	return list
}

// mapFromHost takes a map whose keys are strings.
func mapFromHost(m *interp.Machine, host reflect.Value, static types.Type) *interp.Map {
	if host.IsNil() {
		return nil
	}
	table := new(interp.Map)
	elements := maps.Collect(host.Seq2())
	byText := func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }
	for _, key := range slices.SortedFunc(maps.Keys(elements), byText) {
		m.Update(table, key.String(), fromHost(m, elements[key], elemOf(static)))
	}
	return table
}

func structFromHost(m *interp.Machine, host reflect.Value, static types.Type) interp.Value {
	if isOpaque(host.Type()) && !host.IsZero() {
		return *newHidden(m, static, host.Interface())
	}
	fields, declared := m.Zero(static).(interp.Struct), static.Underlying().(*types.Struct)
	for i := range fields {
		if field := declared.Field(i); field.Exported() {
			fields[i] = fromHost(m, host.FieldByName(field.Name()), field.Type())
		}
	}
	return fields
}

var opaqueTypes sync.Map

// isOpaque reports whether t is a struct with no exported field.
func isOpaque(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	opaque, ok := opaqueTypes.Load(t)
	if !ok {
		opaque = !slices.ContainsFunc(slices.Collect(t.Fields()), reflect.StructField.IsExported)
		opaqueTypes.Store(t, opaque)
	}
	return opaque.(bool)
}
