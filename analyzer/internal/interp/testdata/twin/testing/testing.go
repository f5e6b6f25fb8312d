// Package testing stands in for the real one, so that a fixture's test is plain code that the machine can run.
package testing

import (
	"context"
	"fmt"
	"strings"
)

// T keeps what a test reports.
type T struct{ transcript strings.Builder }

type TB = *T

type failed struct{}

func (t *T) Helper()                           {}
func (t *T) Context() context.Context          { return context.Background() }
func (t *T) Errorf(format string, args ...any) { fmt.Fprintf(&t.transcript, format+"\n", args...) }
func (t *T) Error(args ...any)                 { t.Errorf("%s", fmt.Sprint(args...)) }
func (t *T) Fatal(args ...any)                 { t.Fatalf("%s", fmt.Sprint(args...)) }

func (t *T) Fatalf(format string, args ...any) {
	t.Errorf(format, args...)
	panic(failed{})
}

// Run returns what test reports.
func Run(test func(*T)) (transcript string) {
	t := new(T)
	defer func() {
		if cause := recover(); cause != nil && cause != (failed{}) {
			t.Error("panic")
		}
		transcript = t.transcript.String()
	}()
	test(t)
	return ""
}
