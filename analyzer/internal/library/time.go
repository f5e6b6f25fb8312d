package library

import (
	"go/types"
	"reflect"
	"time"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// A run begins at startOfRun, in a place whose zone is UTC.
var startOfRun = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

// readClock moves on a little at each reading, so that ids made from UnixNano differ.
func readClock(m *interp.Machine) time.Time {
	drift := m.Static("time.drift", func() interp.Value { return new(time.Duration) }).(*time.Duration)
	*drift += time.Microsecond + time.Nanosecond
	return startOfRun.Add(m.Now() + *drift)
}

func timeArg(c *interp.Call, i int) time.Time {
	return hostState[time.Time](hidden(c.Machine, interp.New(c.Arg(i)), c.ArgType(i)))
}

func since(c *interp.Call, i int) time.Duration { return readClock(c.Machine).Sub(timeArg(c, i)) }
func until(c *interp.Call, i int) time.Duration { return timeArg(c, i).Sub(readClock(c.Machine)) }

// durationArg takes a delay that is configured, and so not known, to be long.
func durationArg(c *interp.Call, i int) time.Duration {
	if _, unknown := c.Args[i].(*interp.Guess); unknown {
		return time.Hour
	}
	return time.Duration(c.Int(i))
}

func addTime(all models) {
	all.addPure(
		time.Date, time.FixedZone, time.ParseDuration, time.ParseInLocation, time.Month.String, time.Weekday.String,
		time.Duration.Abs, time.Duration.Hours, time.Duration.Microseconds, time.Duration.Milliseconds,
		time.Duration.Minutes, time.Duration.Nanoseconds, time.Duration.Round, time.Duration.Seconds,
		time.Duration.String, time.Duration.Truncate,
		time.Time.Add, time.Time.AddDate, time.Time.After, time.Time.AppendFormat, time.Time.Before, time.Time.Clock,
		time.Time.Compare, time.Time.Date, time.Time.Day, time.Time.Equal, time.Time.Format, time.Time.Hour,
		time.Time.In, time.Time.IsZero, time.Time.Location, time.Time.MarshalJSON, time.Time.MarshalText,
		time.Time.Minute, time.Time.Month, time.Time.Nanosecond, time.Time.Round, time.Time.Second, time.Time.String,
		time.Time.Sub, time.Time.Truncate, time.Time.UTC, time.Time.Unix, time.Time.UnixMicro, time.Time.UnixMilli,
		time.Time.UnixNano, time.Time.Weekday, time.Time.Year, time.Time.YearDay, time.Time.Zone,
	)
	addValued[time.Time](all, (*time.Time).UnmarshalJSON, (*time.Time).UnmarshalText)
	all["(time.Time).Local"] = all["(time.Time).UTC"]
	all.addUnder("time.", models{
		"Unix":      pure(func(s, ns int64) time.Time { return time.Unix(s, ns).UTC() }),
		"UnixMilli": pure(func(ms int64) time.Time { return time.UnixMilli(ms).UTC() }),
		"UnixMicro": pure(func(us int64) time.Time { return time.UnixMicro(us).UTC() }),
		"Parse": pure(func(layout, text string) (time.Time, error) {
			return time.ParseInLocation(layout, text, time.UTC)
		}),
		"Now":   func(c *interp.Call) interp.Value { return timeNow(c.Machine, c.ResultType(0)) },
		"Since": func(c *interp.Call) interp.Value { return c.Computed(int64(since(c, 0))) },
		"Until": func(c *interp.Call) interp.Value { return c.Computed(int64(until(c, 0))) },
		"Sleep": effect(func(c *interp.Call) {
			awake := false
			c.After(time.Duration(c.Int(0)), func() { awake = true })
			c.Wait(func() bool { return awake })
		}),
		"After":     func(c *interp.Call) interp.Value { return startAlarm(c, c.ResultType(0), false).channel },
		"Tick":      func(c *interp.Call) interp.Value { return startAlarm(c, c.ResultType(0), true).channel },
		"NewTimer":  newTimer,
		"NewTicker": newTimer,
		"AfterFunc": func(c *interp.Call) interp.Value {
			a := &alarm{m: c.Machine, ring: func() { c.Apply(c.Args[1]) }}
			a.start(durationArg(c, 0))
			return newHidden(c.Machine, c.ResultType(0), a)
		},
	})
	reset := func(c *interp.Call) bool {
		a := stateOf[alarm](c)
		pending := a.stop()
		a.start(durationArg(c, 1))
		return pending
	}
	all["(*time.Timer).Stop"] = func(c *interp.Call) interp.Value { return stateOf[alarm](c).stop() }
	all["(*time.Timer).Reset"] = func(c *interp.Call) interp.Value { return reset(c) }
	all["(*time.Ticker).Stop"] = effect(func(c *interp.Call) { stateOf[alarm](c).stop() })
	all["(*time.Ticker).Reset"] = effect(func(c *interp.Call) { reset(c) })
}

func timeNow(m *interp.Machine, t types.Type) interp.Value {
	return fromHost(m, reflect.ValueOf(readClock(m)), t)
}

// An alarm is the state of a Timer or a Ticker. The zero alarm never rings.
type alarm struct {
	m       *interp.Machine
	timer   *interp.Timer
	ring    func()
	repeats bool
	channel *interp.Chan
}

func startAlarm(c *interp.Call, channelType types.Type, repeats bool) *alarm {
	if repeats && durationArg(c, 0) <= 0 {
		c.Refuse("a ticker with no interval")
	}
	channel := &interp.Chan{Elem: interp.Elem(channelType)}
	a := &alarm{m: c.Machine, repeats: repeats, channel: channel, ring: func() {
		if channel.Len() == 0 {
			channel.Offer(timeNow(c.Machine, channel.Elem))
		}
	}}
	a.start(durationArg(c, 0))
	return a
}

func newTimer(c *interp.Call) interp.Value {
	t := c.ResultType(0)
	field := interp.FieldIndex(t, "C")
	a := startAlarm(c, gotype.Pointee(t).Underlying().(*types.Struct).Field(field).Type(), c.Name == "time.NewTicker")
	timer := newHidden(c.Machine, t, a)
	c.Fields(timer)[field] = a.channel
	return timer
}

func (a *alarm) start(delay time.Duration) {
	if a.ring == nil {
		return
	}
	a.timer = a.m.After(delay, func() {
		if a.repeats {
			a.start(delay)
		}
		a.ring()
	})
}

// stop also takes back a tick that was not received, as timers do since Go 1.23.
func (a *alarm) stop() bool {
	if a.channel != nil && a.channel.Len() > 0 {
		a.m.Receive(a.channel)
		a.timer.Stop()
		return true
	}
	return a.timer != nil && a.timer.Stop()
}
