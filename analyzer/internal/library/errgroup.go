package library

import "github.com/toolcallvet/toolcallvet/analyzer/internal/interp"

// A group is the state of an errgroup.Group.
type group struct {
	running, limit int
	err            interp.Iface
	scope          *scope
}

func (g *group) cancel() {
	if g.scope != nil {
		g.scope.cancel("context.Canceled", g.err)
	}
}

func addErrgroup(all models) {
	const path = "golang.org/x/sync/errgroup"
	all[path+".WithContext"] = func(c *interp.Call) interp.Value {
		g := &group{scope: newScope(c.Machine, c.Args[0])}
		return interp.Tuple{newHidden(c.Machine, c.ResultType(0), g), g.scope.context()}
	}
	all.addUnder("(*"+path+".Group).", models{
		"SetLimit": effect(func(c *interp.Call) { stateOf[group](c).limit = c.Int(1) }),
		"Go": effect(func(c *interp.Call) {
			g := stateOf[group](c)
			c.Wait(func() bool { return g.limit <= 0 || g.running < g.limit })
			g.running++
			c.Go(func() {
				if err := c.Plain(c.Apply(c.Args[1])).(interp.Iface); err.Type != nil && g.err.Type == nil {
					g.err = err
					g.cancel()
				}
				g.running--
			})
		}),
		"Wait": func(c *interp.Call) interp.Value {
			g := stateOf[group](c)
			c.Wait(func() bool { return g.running == 0 })
			g.cancel()
			return g.err
		},
	})
}
