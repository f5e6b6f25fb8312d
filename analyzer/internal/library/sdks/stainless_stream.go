package sdks

import (
	"bufio"
	"errors"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// An eventStream is an ssestream.Stream that the code made over its own decoder.
type eventStream struct {
	decoder, err interp.Value
	current      ref
	done         bool
}

var eventStreams = table{
	"NewDecoder": newEventDecoder,
	"NewStream": func(c call) interp.Value {
		stream := c.result()
		*stream.made().at("decoder").cell = &eventStream{
			decoder: c.Args[0], err: c.Args[1], current: fresh(c.Machine, c.TypeArgs[0]),
		}
		return stream.get()
	},
	"Stream.Next":    ifBuilt("decoder", (*eventStream).next),
	"Stream.Current": ifBuilt("decoder", func(s *eventStream, _ call) interp.Value { return s.current.get() }),
	"Stream.Err":     ifBuilt("decoder", func(s *eventStream, _ call) interp.Value { return s.err }),
	"Stream.Close": func(c call) interp.Value {
		if s := built[eventStream](c, "decoder"); s != nil && !interp.IsNil(c.Plain(s.decoder)) {
			return closeUnlessForeign(c, s.decoder)
		}
		return interp.Iface{}
	},
}

var anthropicEvent = regexp.MustCompile(`^(completion|message_(start|delta|stop)|content_block_(start|delta|stop))$`)

func (s *eventStream) next(c call) interp.Value {
	if !interp.IsNil(c.Plain(s.err)) {
		return false
	}
	isAnthropic := strings.Contains(c.Name, "anthropic")
	for c.Plain(c.Invoke(s.decoder, "Next")).(bool) {
		event := hold(c.Machine, c.declared("Event"), c.Invoke(s.decoder, "Event"))
		name, data := event.at("Type").text(), event.at("Data").text()
		s.done = s.done || !isAnthropic && strings.HasPrefix(data, "[DONE]")
		switch {
		case s.done, isAnthropic && name != "error" && !anthropicEvent.MatchString(name):
			continue
		case strings.HasPrefix(name, "thread."):
			c.Refuse("the events of the Assistants API")
		case isAnthropic && name == "error", !isAnthropic && gjson.Get(data, "error").Exists():
			s.err = c.fail(errors.New("received error while streaming: " + data))
			return false
		}
		next := fresh(c.Machine, s.current.t)
		if err := next.decode(data); err != nil {
			s.err = c.fail(err)
			return false
		}
		s.current = next
		return true
	}
	s.err = c.Invoke(s.decoder, "Err")
	return false
}

func newEventDecoder(c call) interp.Value {
	response := c.arg(0)
	if interp.IsNil(c.Arg(0)) || interp.IsNil(c.Plain(response.at("Body").get())) {
		return interp.Iface{}
	}
	body, event := response.at("Body").get(), fresh(c.Machine, c.declared("Event"))
	lines := bufio.NewScanner(c.std.Reader(c.Machine, body))
	lines.Buffer(nil, 32<<20)
	return (&interp.Object{Name: "ssestream.eventStreamDecoder", Methods: map[string]interp.Model{
		"Next":  func(*interp.Call) interp.Value { return readEvent(c, lines, event) },
		"Event": func(*interp.Call) interp.Value { return event.get() },
		"Err":   func(*interp.Call) interp.Value { return c.fail(lines.Err()) },
		"Close": func(*interp.Call) interp.Value { return closeUnlessForeign(c, body) },
	}}).Iface()
}

// closeUnlessForeign spares the World a call whose signature it would not know.
func closeUnlessForeign(c call, closer interp.Value) interp.Value {
	if object, ok := c.Plain(closer).(interp.Iface).Value.(*interp.Object); ok && object.Open {
		return interp.Iface{}
	}
	return c.Invoke(closer, "Close")
}

// readEvent reads up to a blank line. An event that lacks one at the end of the stream is lost.
func readEvent(c call, lines *bufio.Scanner, event ref) bool {
	var name string
	var data []byte
	for lines.Scan() {
		c.Spend(1)
		if lines.Text() == "" && data == nil && !strings.Contains(c.Name, "anthropic") && c.depends(skipsEmptyEvents) {
			name = ""
		} else if lines.Text() == "" {
			event.at("Type").set(name)
			event.at("Data").set(data)
			return true
		}
		field, value, _ := strings.Cut(lines.Text(), ":")
		switch value = strings.TrimPrefix(value, " "); field {
		case "event":
			name = value
		case "data":
			data = append(append(data, value...), '\n')
		}
	}
	return false
}
