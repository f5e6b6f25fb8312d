package witness

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// namelessLanes returns the lane of code whose call comes out with its arguments and never with its name, as when
// the event that starts it has no case. As for a hollow lane, nothing on the way may be in doubt.
func namelessLanes(r *run) []*lane {
	if !r.isBeyondDoubt() || !r.seesWholeStream() || r.cameOut(anyName) || r.kept.has(anyName) {
		return nil
	}
	for _, u := range r.units {
		i := slices.IndexFunc(u.leaves, func(l leaf) bool { return l.marks == headMark|tailMark && !u.isEcho(l) })
		if i < 0 || u.sink == stateSink || u.asks {
			continue
		}
		if l := newLane(r, u, u.leaves[i]); l.needsName(u, r) {
			return []*lane{l}
		}
	}
	return nil
}

// judgeNameless judges only the simplest witness, as every other would show the same.
func (e *engine) judgeNameless(x *examined) bool {
	x.ran = map[*ssa.Function]bool{}
	t := x.addTrial(x.base)
	e.decide(x, t)
	return t.fault != nil && t.fault.symptom == nameless && !e.settingMayGiveName(t.run)
}

// settingMayGiveName reports whether a guess that was branched on during the stream may be what held the name back.
func (e *engine) settingMayGiveName(r *run) bool {
	return len(r.streamGuesses) > maxDoubts || slices.ContainsFunc(r.streamGuesses, func(origin string) bool {
		p := r.plan
		p.flips = []string{origin}
		other := e.execute(p, r.witness)
		return other.cameOut(anyName) || len(other.swallowed) > 0
	})
}

func (r *run) isBeyondDoubt() bool {
	isClean := r.ended() && !r.failed && r.refusals == 0 && r.lent == ""
	return isClean && len(r.flips)+len(r.doubts)+len(r.swallowed) == 0
}

// seesWholeStream reports whether the entry took every event of one reply from the wire, and no caller in its package
// may keep some for itself.
func (r *run) seesWholeStream() bool {
	e := r.entry
	takesAll := e.readsStream() || e.isStream() && !e.hasCallers && e.fit.path == ""
	return takesAll && e.producer == nil && r.fed >= len(r.witness.Events) && r.requests <= 1
}

// needsName reports whether a lane is meant for calls, and not for a view of their progress: it is
// a chat reply that the code also ends, or a reader's own event with a place for the name.
func (l *lane) needsName(u *unit, r *run) bool {
	if l.isChat() {
		return slices.ContainsFunc(r.units, func(other *unit) bool {
			return l.sees(other) && other.at("."+dialect.Chat.Ending.Member).String() != ""
		})
	}
	return r.entry.readsStream() && slices.ContainsFunc(u.leaves, func(name leaf) bool {
		return slices.Contains(dialect.NameFields, gotype.Fold(name.key()))
	})
}
