package library

import (
	"go/types"
	"reflect"
	"regexp"
	"runtime"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// cellSize is what the machine charges for one element of a slice.
const cellSize = 16

// pure models a function by calling the host's, which must have no effect beyond its byte slices.
// If its result can be far larger than its arguments, wrap it in [sized].
//
// A struct crosses by its exported fields. One that has none, such as time.Time, stays a host value: see [hidden].
func pure(function any) interp.Model {
	if model := direct(function); model != nil {
		return func(c *interp.Call) interp.Value { return c.Computed(model(c)) }
	}
	host := reflect.ValueOf(function)
	call := host.Call
	if host.Type().IsVariadic() {
		call = host.CallSlice
	}
	return func(c *interp.Call) interp.Value {
		args := make([]reflect.Value, len(c.Args))
		for i, arg := range c.Args {
			var static types.Type
			if c.Signature != nil {
				static = c.ArgType(i)
			}
			args[i] = toHost(c.Machine, arg, static, host.Type().In(i))
		}
		var results interp.Tuple
		for i, result := range call(args) {
			var static types.Type
			if c.Signature != nil {
				static = c.ResultType(i)
			}
			results = append(results, fromHost(c.Machine, result, static))
		}
		switch len(results) {
		case 0:
			return nil
		case 1:
			return c.Computed(results[0])
		}
		return c.Computed(results)
	}
}

// direct spares the commonest signatures the cost of reflection.
func direct(function any) interp.Model {
	read := func(c *interp.Call, i int) string {
		text := c.Arg(i).(string)
		c.Scan(len(text))
		return text
	}
	made := func(c *interp.Call, text string) string {
		c.Allocate(int64(len(text)))
		return text
	}
	switch f := function.(type) {
	case func(string) string:
		return func(c *interp.Call) interp.Value { return made(c, f(read(c, 0))) }
	case func(string, string) string:
		return func(c *interp.Call) interp.Value { return made(c, f(read(c, 0), read(c, 1))) }
	case func(string, string) bool:
		return func(c *interp.Call) interp.Value { return f(read(c, 0), read(c, 1)) }
	case func(string, string) (string, bool):
		return func(c *interp.Call) interp.Value {
			text, ok := f(read(c, 0), read(c, 1))
			return interp.Tuple{made(c, text), ok}
		}
	}
	return nil
}

// bound models a method of an [interp.Object] by a host's method value.
func bound(method any) interp.Model {
	model := pure(method)
	return func(c *interp.Call) interp.Value {
		return model(&interp.Call{Machine: c.Machine, Name: c.Name, Args: c.Args[1:]})
	}
}

// sized charges for a result before model makes it.
func sized(size func(*interp.Call) int64, model interp.Model) interp.Model {
	return func(c *interp.Call) interp.Value {
		c.Allocate(size(c))
		return model(c)
	}
}

// product multiplies two sizes without overflow.
func product(a, b int) int64 { return int64(min(float64(max(a, 0))*float64(max(b, 0)), 1<<60)) }

var hostMethodName = regexp.MustCompile(`^(.*)\.\(?(\*?)(\w+)\)?\.(\w+)$`)

// addPure models functions and method expressions of the standard library by themselves.
func (all models) addPure(functions ...any) {
	for _, function := range functions {
		all[hostName(function)] = pure(function)
	}
}

func hostName(function any) string {
	name := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
	return hostMethodName.ReplaceAllString(name, "($2$1.$3).$4")
}
