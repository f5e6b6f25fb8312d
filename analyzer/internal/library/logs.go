package library

import (
	"go/types"
	"io"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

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
		methods["Write"] = bound(io.Discard.Write)
		return newObject("logger", nil, methods)
	}
	return c.Zero(t)
}

// Logs reports whether fn belongs to a logger, whose model shows nothing to the World.
func Logs(fn *types.Func) bool { return loggingModel(fn) != nil }
