package witness

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// report turns the trials into places and findings.
func (e *engine) report(result *Result, all []*examined) {
	e.habit = habitOf(all)
	for _, x := range all {
		place := &runs.Place{
			Pos:    x.entry.fn.Pos(),
			Func:   e.nameOf(x.entry.fn),
			Format: x.entry.format,
			Input:  x.entry.kind(),
		}
		if x.entry.producer != nil {
			place.Via = x.entry.producer.name
		}
		result.Places = append(result.Places, place)
		if result.examined = append(result.examined, x); !x.calibrated {
			place.Reason, place.LostAt = e.whyNot(x)
			continue
		}
		place.Gives = x.gives()
		for _, fn := range e.survey.functions {
			if x.ran[fn] && fn.Parent() == nil && fn != x.entry.fn && fn.Pos().IsValid() {
				place.Through = append(place.Through, fn.Pos())
			}
		}
		shown := map[string]bool{} // flaws, which every witness would show again
		var own []*Finding
		for _, t := range x.trials {
			for _, finding := range e.verdicts(x, t, shown) {
				place.Verdicts = append(place.Verdicts, finding.Verdict)
				isNew := finding.Result == runs.Wrong && !finding.Follows && finding.Pos.IsValid() && !x.repeats(t, all)
				if !isNew || isMendedOutside(x, t, finding, all) ||
					slices.ContainsFunc(result.Findings, x.inherits(finding)) {
					continue
				}
				if !slices.ContainsFunc(own, func(earlier *Finding) bool { return e.isSameMistake(earlier, finding) }) {
					own = append(own, finding)
					result.add(finding)
				}
			}
		}
		if capture := e.host.Capture; capture != nil && capture.Format == x.entry.format && x.entry.isStream() {
			place.Verdicts = append(place.Verdicts, e.captureVerdict(x, capture.Witness))
		}
	}
	e.account(&result.Report, all)
}

// inherits tells the finding of a callee that x only shows again, and could find no line for.
func (x *examined) inherits(finding *Finding) func(*Finding) bool {
	return func(inner *Finding) bool {
		isSame := inner.Witness == finding.Witness && inner.What == finding.What && inner.Strict == finding.Strict
		return isSame && finding.Pos == x.entry.fn.Pos() && x.ran[inner.run.entry.fn]
	}
}

// nameOf returns a name such as "Client.Stream".
func (e *engine) nameOf(fn *ssa.Function) string {
	return strings.NewReplacer("(", "", ")", "", "*", "").Replace(fn.RelString(e.pass.Pkg))
}

// isSameMistake reports whether two witnesses of one entry show one thing:
// they differ only in how calls are cut, or blame neighbouring lines.
func (e *engine) isSameMistake(a, b *Finding) bool {
	if a.Strict && !b.Strict || a.What != b.What {
		return false
	}
	areParallel := min(len(a.Witness.Calls), len(b.Witness.Calls)) > 1
	if a.Rule != b.Rule {
		return a.Pos == b.Pos && areParallel
	}
	at, other := e.pass.Fset.PositionFor(a.Pos, false), e.pass.Fset.PositionFor(b.Pos, false)
	isNear := at.Filename == other.Filename && max(at.Line-other.Line, other.Line-at.Line) <= 2
	return isNear || areParallel || a.Witness.Base+b.Witness.Base == ""
}

// add keeps one finding of a rule at a place, and prefers one that is reported by default.
func (r *Result) add(finding *Finding) {
	i := slices.IndexFunc(r.Findings, func(known *Finding) bool {
		return known.Rule == finding.Rule && known.Pos == finding.Pos
	})
	if i < 0 {
		r.Findings = append(r.Findings, finding)
	} else if r.Findings[i].Strict && !finding.Strict {
		r.Findings[i] = finding
	}
}

// isMendedOutside reports whether the callers that could be run all come out right, where x does not.
func isMendedOutside(x *examined, t *trial, finding *Finding, all []*examined) (mended bool) {
	for _, outer := range all {
		if outer == x || !outer.calibrated || outer.entry.input != x.entry.input || !outer.ran[x.entry.fn] {
			continue
		}
		if outer.entry.producer != x.entry.producer {
			continue // go vet would not have run it
		}
		same := outer.trial(t.witness.Name)
		if same == nil || same.doubt != "" || !outer.wouldShow(finding.Rule, same) {
			continue
		}
		if same.fault != nil || len(same.flaws) > 0 {
			return false
		}
		mended = true
	}
	return mended
}

// wouldShow reports whether what comes out of a trial has the part that a rule is about.
func (x *examined) wouldShow(rule string, t *trial) bool {
	switch rule {
	case dialect.Protocol:
		return slices.ContainsFunc(x.lanes, func(l *lane) bool { return l.wire != nil })
	case dialect.SameID:
		return !slices.ContainsFunc(x.lanes, func(l *lane) bool {
			f, _ := l.judge(t.run, x.lanes)
			return f != nil && f.symptom == idShared
		})
	}
	return true
}

func (e *engine) verdicts(x *examined, t *trial, shown map[string]bool) (found []*Finding) {
	evidence := &runs.Evidence{Format: x.entry.format, Witness: t.witness, Got: lines(t.got), Want: wanted(t.witness)}
	faults := slices.DeleteFunc(slices.Clone(t.flaws), func(f *fault) bool { return !e.matters(x, f) })
	if t.fault != nil {
		faults = slices.Insert(faults, 0, t.fault)
	}
	if len(faults) == 0 {
		verdict := &runs.Verdict{Witness: t.witness, Result: runs.Right, Evidence: evidence}
		if t.doubt != "" {
			verdict.Result, verdict.What = runs.Unproven, t.doubt
		}
		return []*Finding{{Verdict: verdict}}
	}
	for _, f := range faults {
		what := f.describe(t)
		verdict := &runs.Verdict{
			Witness:  t.witness,
			Result:   runs.Wrong,
			What:     what,
			Strict:   e.isStrict(x, t, f),
			Evidence: f.show(*evidence, t),
		}
		key := fmt.Sprint(f.symptom, strings.Map(withoutDigits, f.breach.What), verdict.Strict)
		verdict.Follows = f == t.fault && x.baseFails(t.witness) || f != t.fault && shown[key]
		shown[key] = true
		var why cause
		if !verdict.Follows {
			why = e.blame(x, t, f)
			verdict.Pos, verdict.Strict = e.place(x, t, why), verdict.Strict || why.inLibrary
		}
		verdict.Rule = f.rule(t, why)
		message := fmt.Sprintf("%s, on a %s %s with %s", what, x.entry.format.Title, x.entry.noun(), t.witness.About)
		if x.entry.format == &dialect.Anthropic || x.entry.format == &dialect.Ollama {
			message = strings.Replace(message, ", on a ", ", on an ", 1)
		}
		if x.entry.producer != nil {
			message += ", as " + x.entry.producer.name + " passes it on"
		}
		found = append(found, &Finding{verdict, message, t.run, f.breach.Kind})
	}
	return found
}

func withoutDigits(r rune) rune {
	if '0' <= r && r <= '9' {
		return -1
	}
	return r
}

func (e *entry) noun() string {
	if e.isStream() {
		return "stream"
	}
	return e.kind()
}

// baseFails reports whether a simpler witness has shown a fault already.
func (x *examined) baseFails(witness *dialect.Witness) bool {
	for name := witness.Base; name != ""; name = x.entry.input.Witness(name).Base {
		if base := x.trial(name); base != nil && base.fault != nil {
			return true
		}
	}
	return false
}

// place returns where to report a cause.
// If another package both reads the stream and does the damage, it is that package's to report.
func (e *engine) place(x *examined, t *trial, why cause) token.Pos {
	pos := e.position(why.site)
	for i, instr := range why.site {
		if e.isHere(why.site[i:]) {
			break
		}
		if slices.ContainsFunc(t.readAt, func(reader ssa.Instruction) bool {
			return reader.Parent() == instr.Parent()
		}) {
			return token.NoPos
		}
	}
	if !pos.IsValid() && len(why.site) > 0 && !e.isHere(why.site) {
		return token.NoPos // on a goroutine of the other package
	}
	return cmp.Or(pos, x.entry.fn.Pos())
}

// gives says what comes out of an entry.
func (x *examined) gives() string {
	var kinds []string
	for _, l := range x.lanes {
		switch {
		case l.wire != nil:
			kinds = append(kinds, l.wire.Title+" events")
		case l.mode == whole:
			kinds = append(kinds, "whole calls")
		default:
			kinds = append(kinds, "pieces of calls")
		}
	}
	if x.orphan != nil {
		return "a request"
	}
	slices.Sort(kinds)
	return cmp.Or(strings.Join(slices.Compact(kinds), " and "), "yes or no")
}

// whyNot says why an entry has no verdict, and where the run lost track.
func (e *engine) whyNot(x *examined) (string, token.Pos) {
	r := x.base
	stopped := e.position(r.outcome.Stack)
	names := sortedKeys(r.swallowed)
	switch {
	case r.outcome.Ending == interp.Exhausted:
		return "a limit: " + r.outcome.Reason, stopped
	case r.outcome.Ending == interp.Refused:
		return "not modelled: " + r.outcome.Reason, stopped
	case r.outcome.Ending == interp.Panicked:
		return strings.TrimSuffix("it panics on made-up arguments: "+r.outcome.Reason, ": "), stopped
	case r.lent != "" || len(names) > 0 && r.fed > 0:
		name := cmp.Or(r.lent, names[0])
		pos := e.position(r.swallowed[name])
		return "it relies on " + name + ", which could not be run", pos
	case x.cutShort:
		return "a limit: the package's runs took too many steps", token.NoPos
	case r.fed == 0:
		return "it was not seen to read the " + x.entry.noun(), stopped
	case !r.ended():
		return "it waits for ever", stopped
	case !r.cameOut(anyCall):
		return "no call comes out of the simplest " + x.entry.noun(), token.NoPos
	}
	return "what comes out is not recognised as calls", token.NoPos
}
