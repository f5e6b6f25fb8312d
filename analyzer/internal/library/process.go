package library

import (
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func addProcess(all models) {
	for _, name := range []string{"Getenv", "LookupEnv", "ExpandEnv", "Getpid", "Getwd", "Hostname", "UserHomeDir"} {
		all["os."+name] = setting
	}
	all["os.Exit"] = effect(func(c *interp.Call) { c.Stop() })
	all["runtime.Gosched"] = effect(func(c *interp.Call) { c.Yield() })
	all["runtime.GC"], all["runtime.KeepAlive"] = always(nil), always(nil)
	all["runtime/debug.Stack"] = setting
}

// setting answers with what the process was given, which does not depend on the input.
func setting(c *interp.Call) interp.Value {
	origin := c.Name
	if len(c.Args) > 0 {
		origin += " " + c.Text(c.Args[0])
	}
	return interp.Results(c.Signature.Results(), func(result *types.Var) interp.Value {
		return &interp.Guess{Type: result.Type(), Origin: origin + " " + result.Type().String()}
	})
}
