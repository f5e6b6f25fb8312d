package witness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

func (e *engine) captureVerdict(x *examined, witness *dialect.Witness) *runs.Verdict {
	t := e.judgeCapture(x, witness)
	verdict := &runs.Verdict{Witness: witness, Result: runs.Right}
	verdict.Evidence = &runs.Evidence{Format: x.entry.format, Witness: witness, Got: lines(t.got), Want: wanted(witness)}
	switch {
	case t.doubt != "":
		verdict.Result, verdict.What = runs.Unproven, t.doubt
	case t.fault != nil && t.fault.symptom == panicked:
		verdict.Result, verdict.What = runs.Wrong, t.fault.describe(t)
		verdict.Pos, _ = e.position(t.outcome.Stack)
	case t.fault != nil:
		verdict.Result, verdict.What = runs.Wrong, t.fault.text
	}
	return verdict
}

// judgeCapture compares what the lanes give for a user's own stream with what the assembler reads in it.
func (e *engine) judgeCapture(x *examined, witness *dialect.Witness) *trial {
	t := &trial{run: e.execute(x.plan, witness)}
	switch {
	case t.outcome.Ending == interp.Panicked:
		t.fault = &fault{symptom: panicked, text: t.outcome.Reason}
		return t
	case !t.ended():
		t.doubt = t.outcome.Reason
		return t
	case len(x.lanes) == 0:
		t.doubt = "it gives out no calls"
		return t
	}
	l := x.lanes[len(x.lanes)-1]
	for _, other := range x.lanes {
		if other.mode == whole {
			l = other
		}
	}
	for _, calls := range slices.Backward(l.readings(t.run, nil)) {
		t.got, t.fault = calls, nil
		if difference := l.difference(calls, witness.Calls); difference != "" {
			t.fault = &fault{symptom: changed, text: difference, lane: l, calls: calls}
		} else {
			break
		}
	}
	return t
}

// difference says where calls first leave those that were wanted, or returns "".
func (l *lane) difference(got []*call, want []dialect.Call) string {
	got = slices.CompactFunc(slices.Clone(got), func(a, b *call) bool {
		return l.times > 1 && a.id == b.id && a.arguments == b.arguments
	})
	for i, wanted := range want {
		switch {
		case i >= len(got):
			return fmt.Sprintf("call %d, %s, does not come out", i+1, wanted.Name)
		case got[i].name != wanted.Name:
			return fmt.Sprintf("call %d has the name %q", i+1, got[i].name)
		case got[i].hasID && wanted.ID != "" && !strings.Contains(got[i].id, wanted.ID):
			return fmt.Sprintf("call %d has the id %q", i+1, got[i].id)
		case normal(got[i].arguments) != normal(wanted.Arguments):
			return fmt.Sprintf("call %d has other arguments", i+1)
		}
	}
	if len(got) > len(want) {
		return fmt.Sprintf("%d calls come out, and not %d", len(got), len(want))
	}
	return ""
}

func normal(arguments string) string {
	if node := dialect.Parse(arguments); node != nil {
		return node.JSON()
	}
	if arguments == "" {
		return "{}"
	}
	return arguments
}
