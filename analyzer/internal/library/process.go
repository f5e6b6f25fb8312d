package library

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func addProcess(all models) {
	for _, name := range []string{"os.Getenv", "os.LookupEnv", "os.Getpid", "os.Getwd", "os.Hostname", "os.UserHomeDir"} {
		all[name] = setting
	}
	all["os.Exit"] = effect(func(c *interp.Call) { c.Stop() })
	all["runtime.Gosched"] = effect(func(c *interp.Call) { c.Yield() })
	all["runtime.GC"], all["runtime.KeepAlive"] = always(nil), always(nil)
	all["runtime/debug.Stack"] = setting
}

// setting answers with what the process was given, which does not depend on the input.
func setting(c *interp.Call) interp.Value {
	origin := c.Name
	for i := range c.Args {
		origin += fmt.Sprint(" ", c.Arg(i))
	}
	return interp.Results(c.Signature.Results(), func(result *types.Var) interp.Value {
		return &interp.Guess{Type: result.Type(), Origin: origin + " " + result.Type().String()}
	})
}

// loggers are the packages, with those below them, whose calls change nothing that the code can see.
var loggers = []string{
	"log", "golang.org/x/exp/slog", "go.uber.org/zap", "github.com/sirupsen/logrus", "github.com/rs/zerolog",
	"k8s.io/klog", "github.com/golang/glog", "github.com/go-logr/logr", "github.com/charmbracelet/log",
	"github.com/hashicorp/go-hclog",
}

func loggingModel(fn *types.Func) interp.Model {
	isIn := func(root string) bool { return strings.HasPrefix(fn.Pkg().Path()+"/", root+"/") }
	if fn.Pkg() == nil || !slices.ContainsFunc(loggers, isIn) {
		return nil
	}
	return logSilently(fn.Name())
}

func logSilently(name string) interp.Model {
	return func(c *interp.Call) interp.Value {
		switch {
		case strings.HasPrefix(name, "Fatal"), strings.HasPrefix(name, "Exit"):
			c.Stop()
		case strings.HasPrefix(name, "Panic"):
			panicWith(c.Machine, c.Name)
		case c.Signature == nil:
			return c.Unmodelled()
		}
		return interp.Results(c.Signature.Results(), func(result *types.Var) interp.Value {
			return loggerResult(c, result.Type())
		})
	}
}

func loggerResult(c *interp.Call, t types.Type) interp.Value {
	if interp.FullName(t) == "context.Context" {
		for i, arg := range c.Args {
			if interp.FullName(c.ArgType(i)) == "context.Context" {
				return arg
			}
		}
		return Background(c.Machine)
	}
	switch underlying := t.Underlying().(type) {
	case *types.Pointer, *types.Signature:
		return &interp.Guess{Type: t, Origin: c.Name}
	case *types.Interface:
		if interp.FullName(t) == "error" {
			break
		}
		methods := models{}
		for method := range underlying.Methods() {
			methods[method.Name()] = logSilently(method.Name())
		}
		methods["Write"] = func(c *interp.Call) interp.Value { return interp.Tuple{int64(c.Len(c.Args[1])), interp.Iface{}} }
		return newObject("logger", nil, methods)
	}
	return c.Zero(t)
}
