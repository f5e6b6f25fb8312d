package library

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// A tally is the whole state of a lock, a WaitGroup or a Once.
type tally struct{ cell *interp.Value }

func tallyOf(c *interp.Call) tally { return tally{hidden(c.Machine, c.Args[0], c.Receiver)} }

func (t tally) get() int64   { return hostState[int64](t.cell) }
func (t tally) add(n int64)  { *t.cell = t.get() + n }
func (t tally) isZero() bool { return t.get() == 0 }

func addSync(all models) {
	// A lock counts its readers, and is -1 for a writer.
	writer, reader := lockModels(-1, tally.isZero), lockModels(1, func(t tally) bool { return t.get() >= 0 })
	all.addUnder("(*sync.Mutex).", writer)
	all.addUnder("(*sync.RWMutex).", writer)
	all.addUnder("(*sync.RWMutex).", models{
		"RLock": reader["Lock"], "RUnlock": reader["Unlock"], "TryRLock": reader["TryLock"],
	})
	all.addUnder("(*sync.WaitGroup).", models{
		"Add":  effect(func(c *interp.Call) { addToGroup(c, int64(c.Int(1))) }),
		"Done": effect(func(c *interp.Call) { addToGroup(c, -1) }),
		"Wait": effect(func(c *interp.Call) { c.Wait(tallyOf(c).isZero) }),
		"Go": effect(func(c *interp.Call) {
			addToGroup(c, 1)
			c.Go(func() {
				c.Apply(c.Args[1])
				addToGroup(c, -1)
			})
		}),
	})
	all["(*sync.Once).Do"] = effect(func(c *interp.Call) {
		doOnce(c.Machine, tallyOf(c), func() { c.Apply(c.Args[1]) })
	})
	all["sync.OnceFunc"], all["sync.OnceValue"], all["sync.OnceValues"] = onceFunc, onceFunc, onceFunc
	addCond(all)
	addPool(all)
}

func lockModels(step int64, isFree func(tally) bool) models {
	return models{
		"Lock": effect(func(c *interp.Call) {
			lock := tallyOf(c)
			c.Wait(func() bool { return isFree(lock) })
			lock.add(step)
		}),
		"TryLock": func(c *interp.Call) interp.Value {
			free := isFree(tallyOf(c))
			if free {
				tallyOf(c).add(step)
			}
			return free
		},
		"Unlock": effect(func(c *interp.Call) {
			if tallyOf(c).get()*step <= 0 {
				c.Refuse("the release of a lock that this run did not take")
			}
			tallyOf(c).add(-step)
		}),
	}
}

func addToGroup(c *interp.Call, n int64) {
	group := tallyOf(c)
	if group.get()+n >= 0 {
		group.add(n)
		return
	}
	// The caller of a function that is run on its own has added to the group.
	if _, unknown := (*group.cell).(*interp.Guess); !unknown {
		c.Refuse("a WaitGroup that this run did not add to")
	}
}

func doOnce(m *interp.Machine, once tally, do func()) {
	const running, done = 1, 2
	m.Wait(func() bool { return once.get() != running })
	if once.isZero() {
		once.add(running)
		defer once.add(done - running)
		do()
	}
}

func onceFunc(c *interp.Call) interp.Value {
	var result interp.Value
	var failure interp.Iface
	once := tally{new(interp.Value)}
	return newFunc(c.Name, func(*interp.Call) interp.Value {
		doOnce(c.Machine, once, func() { failure = c.Catch(func() { result = c.Apply(c.Args[0]) }) })
		if failure.Type != nil {
			c.Panic(failure)
		}
		return result
	})
}

func exportedField(c *interp.Call, name string) interp.Value {
	return c.Fields(c.Args[0])[interp.FieldIndex(c.Receiver, name)]
}

// condition gives each waiter on a sync.Cond a ticket, and wakes them in order.
type condition struct{ issued, woken int }

func addCond(all models) {
	all["sync.NewCond"] = func(c *interp.Call) interp.Value {
		cond := newHidden(c.Machine, c.ResultType(0), new(condition))
		c.Fields(cond)[interp.FieldIndex(c.ResultType(0), "L")] = c.Args[0]
		return cond
	}
	all.addUnder("(*sync.Cond).", models{
		"Wait": effect(func(c *interp.Call) {
			cond := stateOf[condition](c)
			cond.issued++
			ticket := cond.issued
			c.Invoke(exportedField(c, "L"), "Unlock")
			c.Wait(func() bool { return cond.woken >= ticket })
			c.Invoke(exportedField(c, "L"), "Lock")
		}),
		"Signal": effect(func(c *interp.Call) {
			cond := stateOf[condition](c)
			cond.woken = min(cond.woken+1, cond.issued)
		}),
		"Broadcast": effect(func(c *interp.Call) { stateOf[condition](c).woken = stateOf[condition](c).issued }),
	})
}

// A pool always gives back the last value that was put in it, so that state which is not reset shows.
type pool []interp.Value

func addPool(all models) {
	all["(*sync.Pool).Put"] = effect(func(c *interp.Call) {
		if spare := stateOf[pool](c); !interp.IsNil(c.Arg(1)) {
			*spare = append(*spare, c.Args[1])
		}
	})
	all["(*sync.Pool).Get"] = func(c *interp.Call) interp.Value {
		if spare := stateOf[pool](c); len(*spare) > 0 {
			last := (*spare)[len(*spare)-1]
			*spare = slices.Delete(*spare, len(*spare)-1, len(*spare))
			return last
		}
		if create := exportedField(c, "New"); !interp.IsNil(c.Plain(create)) {
			return c.Apply(create)
		}
		return interp.Iface{}
	}
}

func addSyncMap(all models) {
	table := stateOf[interp.Map]
	load := func(c *interp.Call) interp.Tuple {
		c.Notify(interp.Keyed, table(c), c.Args[1])
		value, ok := c.Lookup(table(c), c.Args[1])
		if !ok {
			value = interp.Iface{}
		}
		c.Notify(interp.Loaded, nil, value)
		return interp.Tuple{value, ok}
	}
	matches := func(c *interp.Call) bool {
		found := load(c)
		return found[1].(bool) && c.Equal(found[0], c.Args[2])
	}
	store := func(c *interp.Call) { assign(c.Machine, table(c), c.Args[1], c.Args[len(c.Args)-1]) }
	discard := func(c *interp.Call) { remove(c.Machine, table(c), c.Args[1]) }
	loadThen := func(change func(*interp.Call)) interp.Model {
		return func(c *interp.Call) interp.Value {
			found := load(c)
			change(c)
			return found
		}
	}
	ifMatches := func(change func(*interp.Call)) interp.Model {
		return func(c *interp.Call) interp.Value {
			matched := matches(c)
			if matched {
				change(c)
			}
			return matched
		}
	}
	all.addUnder("(*sync.Map).", models{
		"Load":  func(c *interp.Call) interp.Value { return load(c) },
		"Store": effect(store), "Swap": loadThen(store), "CompareAndSwap": ifMatches(store),
		"Delete": effect(discard), "LoadAndDelete": loadThen(discard), "CompareAndDelete": ifMatches(discard),
		"LoadOrStore": func(c *interp.Call) interp.Value {
			if found := load(c); found[1].(bool) {
				return found
			}
			store(c)
			return interp.Tuple{c.Args[2], false}
		},
		"Clear": effect(func(c *interp.Call) {
			c.Notify(interp.Stored, table(c), nil)
			table(c).Clear()
		}),
		"Range": effect(func(c *interp.Call) {
			for key, value := range c.Range(table(c)) {
				if !holds(c.Machine, c.Args[1], key, value) {
					return
				}
			}
		}),
	})
}
