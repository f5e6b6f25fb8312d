package library

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"go/types"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// sentinels are the errors that the host's library returns or tests for, by the name of their variable.
var sentinels = map[string]error{
	"io.EOF":                   io.EOF,
	"io.ErrClosedPipe":         io.ErrClosedPipe,
	"io.ErrNoProgress":         io.ErrNoProgress,
	"io.ErrShortBuffer":        io.ErrShortBuffer,
	"io.ErrShortWrite":         io.ErrShortWrite,
	"io.ErrUnexpectedEOF":      io.ErrUnexpectedEOF,
	"bufio.ErrAdvanceTooFar":   bufio.ErrAdvanceTooFar,
	"bufio.ErrBufferFull":      bufio.ErrBufferFull,
	"bufio.ErrFinalToken":      bufio.ErrFinalToken,
	"bufio.ErrNegativeAdvance": bufio.ErrNegativeAdvance,
	"bufio.ErrTooLong":         bufio.ErrTooLong,
	"context.Canceled":         context.Canceled,
	"context.DeadlineExceeded": context.DeadlineExceeded,
	"errors.ErrUnsupported":    errors.ErrUnsupported,
	"strconv.ErrRange":         strconv.ErrRange,
	"strconv.ErrSyntax":        strconv.ErrSyntax,
}

// NewError returns an error as errors.New does.
func NewError(text string) interp.Iface {
	return newObject("errors.errorString", text, models{"Error": always(text)})
}

// EOF returns io.EOF.
func EOF(m *interp.Machine) interp.Iface { return sentinel(m, "io.EOF") }

func sentinel(m *interp.Machine, name string) interp.Iface {
	return m.Static(name, func() interp.Value { return describeError(m, sentinels[name]) }).(interp.Iface)
}

// A guestError carries an error of the code's through the host's library.
type guestError struct{ interp.Iface }

func (guestError) Error() string { return "an error of the interpreted code" }

func errorToHost(m *interp.Machine, v interp.Value) error {
	err := m.Plain(v).(interp.Iface)
	if err.Type == nil {
		return nil
	}
	if object, ok := err.Value.(*interp.Object); ok {
		for name, host := range sentinels {
			if object.State == host.Error() && sentinel(m, name).Value == object {
				return host
			}
		}
	}
	return &guestError{err}
}

// errorFromHost converts an error of the host's library.
func errorFromHost(m *interp.Machine, err error) interp.Iface {
	if err == nil {
		return interp.Iface{}
	}
	if guest, ok := errors.AsType[*guestError](err); ok {
		return guest.Iface
	}
	for name, host := range sentinels {
		if err == host { //nolint:errorlint // one that wraps it is another error
			return sentinel(m, name)
		}
	}
	return describeError(m, err)
}

func describeError(m *interp.Machine, err error) interp.Iface {
	methods := models{"Error": always(err.Error())}
	if inner := errors.Unwrap(err); inner != nil {
		methods["Unwrap"] = always(errorFromHost(m, inner))
	}
	if network, ok := err.(interface {
		Timeout() bool
		Temporary() bool
	}); ok {
		methods["Timeout"], methods["Temporary"] = always(network.Timeout()), always(network.Temporary())
	}
	return newObject(strings.TrimPrefix(fmt.Sprintf("%T", err), "*"), err.Error(), methods)
}

// wrapError returns an error whose Unwrap method gives inner: an error, or a slice of them.
func wrapError(m *interp.Machine, name string, text, inner interp.Value) interp.Iface {
	return newObject(name, m.Plain(text), models{"Error": always(text), "Unwrap": always(inner)})
}

func addErrors(all models) {
	common := models{
		"New": func(c *interp.Call) interp.Value { return NewError(c.Text(c.Args[0])) },
		"Is":  func(c *interp.Call) interp.Value { return c.Computed(errorIs(c.Machine, c.Args[0], c.Args[1])) },
		"As": func(c *interp.Call) interp.Value {
			target := c.Arg(1).(interp.Iface)
			return c.Computed(errorAs(c.Machine, c.Args[0], target.Value, interp.Elem(target.Type)))
		},
		"Unwrap": func(c *interp.Call) interp.Value {
			if inner, ok := unwrapError(c.Machine, c.Arg(0).(interp.Iface)).(interp.Iface); ok {
				return inner
			}
			return interp.Iface{}
		},
	}
	all.addUnder("errors.", common)
	all["errors.Join"] = joinErrors
	all["errors.AsType"] = func(c *interp.Call) interp.Value {
		target := interp.New(c.Zero(c.TypeArgs[0]))
		found := errorAs(c.Machine, c.Args[0], target, c.TypeArgs[0])
		return interp.Tuple{*target, c.Computed(found)}
	}

	const pkgErrors = "github.com/pkg/errors."
	all.addUnder(pkgErrors, common)
	all.addUnder(pkgErrors, models{
		"Errorf": func(c *interp.Call) interp.Value { return NewError(c.Text(printFormatted(c, 0).result())) },
		"Wrap":   annotateError, "Wrapf": annotateError, "WithStack": annotateError,
		"WithMessage": annotateError, "WithMessagef": annotateError,
		"Cause": func(c *interp.Call) interp.Value {
			err := c.Args[0]
			for offers(c.Machine, c.Plain(err).(interp.Iface), "Cause") {
				err = c.Invoke(err, "Cause")
			}
			return err
		},
	})
}

func annotateError(c *interp.Call) interp.Value {
	if interp.IsNil(c.Arg(0)) {
		return c.Args[0]
	}
	var text builder
	switch len(c.Args) {
	case 2:
		text.append(c.Machine, c.Text(c.Args[1])+": ")
	case 3:
		text.append(c.Machine, c.Text(printFormatted(c, 1).result())+": ")
	}
	text.append(c.Machine, c.Invoke(c.Args[0], "Error"))
	err := wrapError(c.Machine, "errors.withStack", text.result(), c.Args[0])
	err.Value.(*interp.Object).Methods["Cause"] = always(c.Args[0])
	return err
}

func joinErrors(c *interp.Call) interp.Value {
	var text builder
	var joined interp.Slice
	for _, err := range c.Arg(0).(interp.Slice) {
		if interp.IsNil(c.Plain(err)) {
			continue
		}
		if joined != nil {
			text.append(c.Machine, "\n")
		}
		text.append(c.Machine, c.Invoke(err, "Error"))
		joined = append(joined, err)
	}
	if joined == nil {
		return interp.Iface{}
	}
	return wrapError(c.Machine, "errors.joinError", text.result(), slices.Clip(joined))
}

// unwrapError returns an error, a slice of them, or nil.
func unwrapError(m *interp.Machine, err interp.Iface) interp.Value {
	if !offers(m, err, "Unwrap") {
		return nil
	}
	return m.Plain(m.Invoke(err, "Unwrap"))
}

// searchErrors reports whether some error in the tree of root matches.
func searchErrors(m *interp.Machine, root interp.Value, matches func(interp.Iface) bool) bool {
	for pending := []interp.Value{root}; len(pending) > 0; {
		m.Spend(int64(len(pending)))
		err := m.Plain(pending[0]).(interp.Iface)
		if pending = pending[1:]; err.Type == nil {
			continue
		}
		if matches(err) {
			return true
		}
		switch inner := unwrapError(m, err).(type) {
		case interp.Iface:
			pending = append([]interp.Value{inner}, pending...)
		case interp.Slice:
			pending = slices.Concat(inner, pending)
		}
	}
	return false
}

func errorIs(m *interp.Machine, err, target interp.Value) bool {
	want := m.Plain(target).(interp.Iface)
	if want.Type == nil {
		return interp.IsNil(m.Plain(err))
	}
	return searchErrors(m, err, func(err interp.Iface) bool {
		if types.Comparable(want.Type) && m.Equal(err, want) {
			return true
		}
		return offers(m, err, "Is") && m.Plain(m.Invoke(err, "Is", want)).(bool)
	})
}

func errorAs(m *interp.Machine, err, target interp.Value, want types.Type) bool {
	return searchErrors(m, err, func(err interp.Iface) bool {
		if object, ok := err.Value.(*interp.Object); ok && object.Name == typeText(gotype.Pointee(want)) {
			m.Refuse("the fields of %s", object.Name)
		}
		if value, ok := m.Assert(err, want); ok {
			m.Store(target, value)
			return true
		}
		pointer := interp.Iface{Type: types.NewPointer(want), Value: target}
		return offers(m, err, "As") && m.Plain(m.Invoke(err, "As", pointer)).(bool)
	})
}
