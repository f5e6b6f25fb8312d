package rule

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/mend"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/witness"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A workshop proves the fixes of one package. Only the project's own drivers have one, and they run passes in turn.
// go vet and golangci-lint apply whatever is attached, so they get the patterns' fixes alone.
type workshop struct {
	*witness.Prover
	pass     *analysis.Pass
	editor   *edit.Editor
	all      []*mistake
	attempts map[*mistake][]attempt
}

// newWorkshop returns nil if the driver asks for no proofs.
func newWorkshop(m *model.Model, shown *witness.Result, all []*mistake) *workshop {
	prover := shown.Prover()
	if prover == nil {
		return nil
	}
	return &workshop{prover, m.Pass, edit.NewEditor(m.Pass, m.Syntax), all, map[*mistake][]attempt{}}
}

// An attempt is a fix that does no harm, as far as runs can tell.
type attempt struct {
	witness.Fix
	witness.Proof
	// stands says that it is a pattern's fix, and that no run speaks against it.
	stands bool
}

// fixes returns what to attach to a finding: its pattern's fix unless runs speak against it, or a proven candidate.
func (w *workshop) fixes(found *mistake) []analysis.SuggestedFix {
	if w == nil {
		return found.fixes
	}
	for _, a := range w.attemptsAt(found) {
		if a.Ran && a.Passes {
			return []analysis.SuggestedFix{proven(a.SuggestedFix, a.Proof, "")}
		} else if a.stands {
			return []analysis.SuggestedFix{a.SuggestedFix}
		}
	}
	if fixes := w.jointFix(found); len(fixes) > 0 {
		return fixes
	}
	return w.fixBesideOthers(found)
}

// fixBesideOthers returns a fix that clears its own mistake from its witness, and so uncovers that of another finding,
// as when calls that get indexes of their own turn out to leave a map in any order. They must pass together.
func (w *workshop) fixBesideOthers(found *mistake) []analysis.SuggestedFix {
	tried := slices.DeleteFunc(slices.Clone(w.attemptsAt(found)), func(a attempt) bool { return a.Persists })
	if len(tried) == 0 {
		return nil
	}
	var others []witness.Fix
	for _, other := range w.all {
		if other == found || other.strict || !w.RunTogether(found.node, other.node) {
			continue
		}
		if theirs := w.attemptsAt(other); len(theirs) > 0 && !theirs[len(theirs)-1].Persists {
			others = append(others, theirs[len(theirs)-1].Fix)
		}
	}
	if len(others) == 0 || w.Prove(found.rule, found.node, found.shown, others...).Passes {
		return nil // a proof would say nothing of this fix
	}
	return w.together(found, tried, others)
}

// together returns the last of a finding's attempts that passes along with other fixes.
func (w *workshop) together(found *mistake, tried []attempt, others []witness.Fix) []analysis.SuggestedFix {
	if len(others) == 0 {
		return nil
	}
	for _, a := range slices.Backward(tried) {
		proof := w.Prove(found.rule, found.node, found.shown, slices.Insert(slices.Clone(others), 0, a.Fix)...)
		if proof.Ran && proof.Passes && isHarmless(found, proof) {
			return []analysis.SuggestedFix{proven(a.SuggestedFix, proof, ", with the other fixes")}
		}
	}
	return nil
}

// attemptsAt tries one fix after another, until one will do.
func (w *workshop) attemptsAt(found *mistake) (tried []attempt) {
	if tried, ok := w.attempts[found]; ok {
		return tried
	}
	defer func() { w.attempts[found] = tried }()
	for _, suggested := range found.fixes {
		fix := witness.Fix{SuggestedFix: suggested, Rule: found.rule}
		proof := w.Prove(found.rule, found.node, found.shown, fix)
		if proof.Ran && !isHarmless(found, proof) {
			continue
		}
		// A witness of another rule may be failing for a reason of its own.
		stands := !proof.Ran || !proof.Persists || found.shown.Rule != found.rule
		if tried = append(tried, attempt{fix, proof, stands}); stands {
			return tried
		}
	}
	scene, ok := w.Scene(found.node, found.shown)
	if !ok {
		return tried
	}
	about := mend.Finding{Scene: scene, Rule: found.rule, Node: found.node, ByPattern: found.byPattern}
	for fix := range mend.Candidates(w.pass, w.editor, about) {
		if proof := w.Prove(found.rule, found.node, found.shown, fix); proof.Ran && isHarmless(found, proof) {
			if tried = append(tried, attempt{fix, proof, false}); proof.Passes {
				break
			}
		}
	}
	return tried
}

// jointFix returns a fix that mends its witness together with those of the other findings that it shows,
// as when both the id and the name are overwritten.
func (w *workshop) jointFix(found *mistake) []analysis.SuggestedFix {
	var others []witness.Fix
	for _, other := range w.all {
		if other == found || other.strict || found.shown == nil || other.shown != found.shown {
			continue
		}
		tried := w.attemptsAt(other)
		if slices.ContainsFunc(tried, func(a attempt) bool { return a.Passes }) {
			// The witness is the other finding's, and says nothing of this one.
			return slices.DeleteFunc(slices.Clone(found.fixes), func(fix analysis.SuggestedFix) bool {
				return !slices.ContainsFunc(w.attemptsAt(found), func(a attempt) bool {
					return a.Message == fix.Message
				})
			})
		}
		if len(tried) > 0 {
			others = append(others, tried[len(tried)-1].Fix)
		}
	}
	return w.together(found, w.attemptsAt(found), others)
}

// isHarmless allows one loss. A plain int cannot tell index 0 from none, so a fix that goes by
// the index merges the calls of a server that sends none. The position merges everyone else's.
func isHarmless(found *mistake, proof witness.Proof) bool {
	return !slices.ContainsFunc(proof.Worse, func(w *dialect.Witness) bool {
		return found.rule != dialect.WrongIndex || w.Name != "no-index"
	})
}

func proven(fix analysis.SuggestedFix, proof witness.Proof, how string) analysis.SuggestedFix {
	if len(proof.Worse) > 0 {
		how += ", for servers that send an index"
	}
	fix.Message += " (proven by a run" + how + ")"
	return fix
}
