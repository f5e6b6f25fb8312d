package assembler

import (
	"errors"
	"fmt"
)

// Limits on one response. Past any of them the error is [ErrLimit].
const (
	MaxCalls = 10_000   // calls, and also choices
	MaxBytes = 64 << 20 // arguments, names, ids and signatures, over all calls
	MaxDepth = 1_000    // nested objects and arrays
)

// The kinds of [Error], for [errors.Is].
var (
	// ErrTruncated means that the stream was cut short, by the network or by
	// the provider.
	ErrTruncated = errors.New("truncated")
	// ErrAmbiguous means that one call was given several values.
	ErrAmbiguous = errors.New("ambiguous")
	// ErrIncomplete means that the stream ended normally, but a call is
	// missing, or lacks a name or usable arguments.
	ErrIncomplete = errors.New("incomplete")
	// ErrRefused means that the model declined, or a filter stopped it.
	ErrRefused = errors.New("refused")
	// ErrReplay means that a delta came after the end of the response.
	ErrReplay = errors.New("replay")
	// ErrStrict means that [Assembler.Strict] refused a repair.
	ErrStrict = errors.New("strict")
	// ErrLimit means that the response is too large.
	ErrLimit = errors.New("limit")
)

// An Error says why a response, or one call in it, cannot be trusted.
type Error struct {
	Kind    error  // such as [ErrTruncated]
	Err     error  // what went wrong
	Partial []Call // every call as far as it had arrived; do not run these
	Call    int    // the position in Partial of the call at fault, or -1
	Line    int    // from [Delta.Line], or 0
}

func (e *Error) Error() string {
	var line, call string
	if e.Line > 0 {
		line = fmt.Sprintf("line %d: ", e.Line)
	}
	if 0 <= e.Call && e.Call < len(e.Partial) {
		c := e.Partial[e.Call]
		call = fmt.Sprintf("call %d (name %.80q, id %.80q): ", e.Call, c.Name, c.ID)
	}
	return fmt.Sprintf("%s%v: %s%v", line, e.Kind, call, e.Err)
}

// Unwrap returns Kind and Err.
func (e *Error) Unwrap() []error { return []error{e.Kind, e.Err} }

// wholeStream stands for a call's position where no one call is concerned.
const wholeStream = -1

// fail spoils the response, unless an earlier failure has.
func (a *Assembler) fail(kind error, call, line int, format string, args ...any) {
	if a.err == nil {
		a.err = &Error{Kind: kind, Err: fmt.Errorf(format, args...), Partial: a.Partial(), Call: call, Line: line}
	}
}
