package witness

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// A Proof is what running the code before and after a fix showed.
type Proof struct {
	// Ran says that the code could be run on both sides. If not, the rest says nothing.
	Ran bool
	// Passes says that the finding's witness comes out right or, if it has none, that some other now does.
	Passes bool
	// Persists says that the finding's witness shows the same mistake as before.
	Persists bool
	// Worse holds the witnesses on which the fix does harm.
	Worse []*dialect.Witness
}

// maxProofs bounds the edited copies of one package that are checked and run.
const maxProofs = 100

// A Prover runs edited copies of one package beside the original.
type Prover struct {
	result *Result
	before map[*examined]*conduct
	left   int
}

// A conduct is all that a place does, on the strict witnesses too.
type conduct struct {
	*examined
	// quiet is its run on an answer without calls, if the input has one.
	quiet *run
}

// Prover returns a prover, or nil if nothing was run or the driver asks for no proofs.
func (r *Result) Prover() *Prover {
	if r.engine == nil || !r.engine.host.Prove {
		return nil
	}
	return &Prover{result: r, before: map[*examined]*conduct{}, left: maxProofs}
}

// A Fix is an edit for a finding of a rule.
type Fix struct {
	analysis.SuggestedFix
	Rule string
	// Regroups says that calls are meant to go out in other events. All else must go out as it did.
	Regroups bool
}

// Prove tries fixes for a finding of a rule at a node. shown is the run that shows the finding, or nil.
// Of two that overlap, only the first is applied.
func (p *Prover) Prove(rule string, at ast.Node, shown *Finding, all ...Fix) (proof Proof) {
	var fixes []analysis.SuggestedFix
	var allowed leeway
	for _, fix := range all {
		fixes, allowed.rules = append(fixes, fix.SuggestedFix), append(allowed.rules, fix.Rule)
		allowed.regroups = allowed.regroups || fix.Regroups
	}
	e := p.result.engine
	places := p.concerned(at, shown, fixes)
	if len(places) == 0 || p.left == 0 || e.ctx.Err() != nil {
		return proof
	}
	p.left--
	source, ok := e.host.Edited(fixes)
	if !ok {
		return proof
	}
	edited := e.on(source)
	if edited == nil {
		return proof
	}
	allowed.private = addedFields(e.pass.TypesInfo, source.Info)
	for _, x := range places {
		before := p.original(x)
		if before == nil {
			continue
		}
		after := edited.repeat(x)
		if after == nil {
			proof.Worse = append(proof.Worse, x.base.witness)
			continue
		}
		proof.Worse = append(proof.Worse, before.harm(after, allowed)...)
		if shown != nil && shown.run.entry == x.entry {
			passes, persists := before.outcome(after, shown)
			proof.Passes, proof.Persists = proof.Passes || passes, persists
		}
		// A witness of another rule may go on failing for a reason of its own.
		if shown == nil || shown.Rule != rule {
			proof.Passes = proof.Passes || before.isMendedBy(after, rule)
		}
	}
	proof.Ran = !edited.exhausted()
	return proof
}

// isInFocus reports whether fn reaches the code that the driver cares about, if it names any.
func (e *engine) isInFocus(fn *ssa.Function) bool {
	focus := e.host.Focus
	if focus == nil {
		return true
	}
	for reached := range e.survey.reach(fn).functions {
		file, syntax := e.pass.Fset.File(reached.Pos()), reached.Syntax()
		if file == nil || syntax == nil || file.Name() != focus.File {
			continue
		}
		if file.Offset(syntax.Pos()) <= focus.End && focus.Start <= file.Offset(syntax.End()) {
			return true
		}
	}
	return false
}

// concerned returns the places whose runs showed the finding, or entered a function that has it or an edit.
func (p *Prover) concerned(at ast.Node, shown *Finding, fixes []analysis.SuggestedFix) (places []*examined) {
	touched := func(fn *ssa.Function) bool {
		syntax := fn.Syntax()
		if syntax == nil || fn.Prog != p.result.engine.survey.pkg.Prog {
			return false
		}
		inside := func(edit analysis.TextEdit) bool { return syntax.Pos() <= edit.Pos && edit.Pos < syntax.End() }
		return inside(analysis.TextEdit{Pos: at.Pos()}) ||
			slices.ContainsFunc(fixes, func(fix analysis.SuggestedFix) bool {
				return slices.ContainsFunc(fix.TextEdits, inside)
			})
	}
	for _, x := range p.result.examined {
		concerned := shown != nil && shown.run.entry == x.entry
		for fn := range x.ran {
			concerned = concerned || touched(fn)
		}
		if concerned && x.calibrated {
			places = append(places, x)
		}
	}
	return places
}

// RunTogether reports whether one place runs the functions of two nodes.
func (p *Prover) RunTogether(a, b ast.Node) bool {
	places := p.concerned(a, nil, nil)
	return slices.ContainsFunc(p.concerned(b, nil, nil), func(x *examined) bool { return slices.Contains(places, x) })
}

func (p *Prover) original(x *examined) *conduct {
	if _, known := p.before[x]; !known {
		e := *p.result.engine
		e.thorough, e.observing, e.spent = true, true, 0
		p.before[x] = e.observe(x.plan)
	}
	return p.before[x]
}

// on returns an engine for an edited copy of the package, or nil.
func (e *engine) on(source runs.Source) *engine {
	pkg := build(source)
	if pkg == nil {
		return nil
	}
	pass := *e.pass
	pass.Fset, pass.Files, pass.Pkg, pass.TypesInfo = source.Fset, source.Files, source.Types, source.Info
	edited := newEngine(&pass, e.host, pkg, true)
	// What has been linked decides how arguments are made up, and must be the same on both sides.
	edited.observing, edited.linked, edited.surveys = true, e.linked, e.surveys
	return edited
}

// repeat runs this package's copy of a place in the way that the original was, or returns nil.
func (e *engine) repeat(x *examined) *conduct {
	old := x.entry
	i := slices.IndexFunc(e.survey.functions, func(fn *ssa.Function) bool { return fn.String() == old.fn.String() })
	if i < 0 {
		return nil
	}
	for _, found := range e.entriesLike(old, e.survey.functions[i]) {
		if found.chunk == old.chunk && found.all == old.all && sameFit(found.fit, old.fit) {
			p := x.plan
			p.entry = found
			return e.observe(p)
		}
	}
	return nil
}

func sameFit(a, b *fit) bool {
	return a == b || a != nil && b != nil && a.kind == b.kind && a.path == b.path
}

// observe runs a plan that is known to work on every witness. It returns nil if no calls come out.
func (e *engine) observe(p plan) *conduct {
	x := &examined{plan: p, calibrated: true}
	if x.base, x.lanes = e.trySimplest(p); len(x.lanes) == 0 && !e.answersYesOrNo(x, x.base) || !e.judge(x) {
		return nil
	}
	for _, witness := range p.entry.input.Probes {
		if x.trial(witness.Base) != nil {
			t := &trial{run: e.execute(p, witness)}
			e.decide(x, t)
			x.trials = append(x.trials, t)
		}
	}
	c := &conduct{examined: x}
	if events := p.entry.input.NoCalls; events != nil {
		c.quiet = e.execute(p, &dialect.Witness{Name: "no-calls", About: "no calls", Events: events})
	}
	return c
}

// harm returns the witnesses that come out worse after a fix, or that were right and have other effects.
func (c *conduct) harm(after *conduct, allowed leeway) (worse []*dialect.Witness) {
	allowed.firstTurn = slices.ContainsFunc(c.trials, func(t *trial) bool {
		return t.witness.Next != nil && !t.isRight()
	})
	for _, old := range c.trials {
		allowed.witness = old.witness
		t := after.trial(old.witness.Name)
		if t == nil || isWorse(old, t) || c.isExact(old) && !allowed.sameEffects(old.run, t.run) {
			worse = append(worse, old.witness)
		}
	}
	if c.quiet != nil {
		if allowed.witness = c.quiet.witness; !allowed.sameEffects(c.quiet, after.quiet) {
			worse = append(worse, c.quiet.witness)
		}
	}
	return worse
}

// isExact reports whether a trial is right, and not merely excused for a call that has no name.
func (c *conduct) isExact(t *trial) bool {
	return t.isRight() && (c.denial != "" || slices.ContainsFunc(t.got, func(got *call) bool { return got.name != "" }))
}

func isWorse(old, t *trial) bool {
	if old.givesText() && !t.givesText() {
		return true
	}
	if old.isRight() {
		return !t.isRight() || slices.ContainsFunc(t.mistakes(), func(what mistake) bool {
			return !slices.Contains(old.mistakes(), what) && !old.hides(what)
		})
	}
	stops := func(t *trial) bool {
		return t.outcome.Ending == interp.Panicked || t.outcome.Ending == interp.Exhausted
	}
	return stops(t) && !stops(old)
}

// givesText reports whether the answer's own text came out, of which a verdict takes no notice.
func (r *run) givesText() bool {
	return slices.ContainsFunc(slices.Concat(r.outputs, r.asides), func(o *output) bool {
		return strings.Contains(o.node.JSON(), dialect.Text)
	})
}

// A mistake is a fault without the numbers that differ from one witness to the next.
type mistake struct {
	text   string
	breach dialect.BreachKind
}

// mistakes says what is wrong in a trial.
func (t *trial) mistakes() (all []mistake) {
	for _, f := range append(slices.Clip(t.flaws), t.fault) {
		if f != nil {
			all = append(all, mistake{strings.Map(withoutDigits, f.describe(t)), f.breach.Kind})
		}
	}
	return all
}

// hides reports whether a trial may have had a mistake unseen. The check of a stream's events ends
// at a block index that is used twice, before it gets to the input and the stop reason, which no index decides.
func (t *trial) hides(what mistake) bool {
	isCutShort := slices.ContainsFunc(t.mistakes(), func(own mistake) bool { return own.breach == dialect.IndexReused })
	return isCutShort && (what.breach == dialect.InputAtStart || what.breach == dialect.WrongStopReason)
}

// outcome tells what became of a finding on its witness. Right calls in events that have a new flaw do not pass.
func (c *conduct) outcome(after *conduct, shown *Finding) (passes, persists bool) {
	t := after.trial(shown.Witness.Name)
	if t == nil {
		return false, false
	}
	text := strings.Map(withoutDigits, shown.What)
	if slices.ContainsFunc(t.mistakes(), func(own mistake) bool { return own.text == text }) {
		return false, true
	}
	// Calls that ran together had no order. That a map gives them none is a mistake of its own, which was there before.
	hadMap := slices.ContainsFunc(c.trials, func(old *trial) bool { return old.ranged })
	if hadMap && t.isRightButForOrder() && shown.Rule != dialect.FlushOrder {
		return true, false
	}
	isNew := func(what mistake) bool {
		return !slices.ContainsFunc(c.trials, func(old *trial) bool {
			return old.isRight() && (slices.Contains(old.mistakes(), what) || old.hides(what))
		})
	}
	return t.isRight() && !slices.ContainsFunc(t.mistakes(), isNew), false
}

// isRightButForOrder reports whether a trial fails only when maps are read backwards, and only in the calls' order.
func (t *trial) isRightButForOrder() bool {
	return t.reverse && t.fault != nil && t.fault.symptom == reordered && len(t.flaws) == 0
}

// isMendedBy reports whether a witness that was wrong has nothing wrong after a fix of a rule.
// A verdict allows for an id of the code's own, so here the source's must have taken its place.
// It allows too for a consumer that goes by ids, so here calls that shared an index must have their own.
func (c *conduct) isMendedBy(after *conduct, rule string) bool {
	hasID := func(t *trial) bool {
		return slices.ContainsFunc(t.got, func(got *call) bool { return marksOf(got.id).has(anyID) })
	}
	return slices.ContainsFunc(c.trials, func(old *trial) bool {
		t := after.trial(old.witness.Name)
		if !t.isRight() {
			return false
		}
		switch {
		case rule == dialect.LostID && !hasID(old) && hasID(t):
			return true
		case rule == dialect.WrongIndex && old.indexes() == 1 && t.indexes() > 1 && !old.witness.Strict:
			return true
		}
		return len(old.mistakes()) > 0 && len(t.flaws) == 0
	})
}

// indexes counts the different numbers with which a trial's calls went out.
func (t *trial) indexes() int {
	numbers := map[string]bool{}
	for _, got := range t.got {
		for _, l := range got.last().leaves {
			if indexKey.MatchString(l.path) && l.node.Is(dialect.Number) {
				numbers[l.node.Text] = true
			}
		}
	}
	return len(numbers)
}

// addedFields returns the names of the unexported fields that an edit declares.
func addedFields(before, after *types.Info) (added []string) {
	counts := map[string]int{}
	for info, step := range map[*types.Info]int{before: -1, after: 1} {
		for name, object := range info.Defs {
			if field, ok := object.(*types.Var); ok && field.IsField() && !field.Exported() {
				counts[name.Name] += step
			}
		}
	}
	for name, count := range counts {
		if count > 0 {
			added = append(added, name)
		}
	}
	return added
}
