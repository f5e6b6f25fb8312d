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
	pass   *analysis.Pass
	editor *edit.Editor
	all    []*mistake
}

// newWorkshop returns nil if the driver asks for no proofs.
func newWorkshop(m *model.Model, shown *witness.Result, all []*mistake) *workshop {
	prover := shown.Prover()
	if prover == nil || len(m.Pass.TypeErrors) > 0 {
		return nil
	}
	return &workshop{prover, m.Pass, edit.NewEditor(m.Pass, m.Syntax), all}
}

// fixes returns what to attach to a finding: its pattern's fix unless runs speak against it, or else a proven candidate.
func (w *workshop) fixes(found *mistake) []analysis.SuggestedFix {
	if w == nil {
		return found.fixes
	}
	for _, fix := range found.fixes {
		if fix, ok := w.vet(found, fix); ok {
			return []analysis.SuggestedFix{fix}
		}
	}
	scene, ok := w.Scene(found.node, found.shown)
	if !ok {
		return nil
	}
	for fix := range mend.Candidates(w.pass, w.editor, mend.Finding{Scene: scene, Rule: found.rule, Node: found.node, ByPattern: found.byPattern}) {
		if proof := w.Prove(found.rule, found.node, found.shown, fix); proof.Ran && proof.Passes && isHarmless(found, proof) {
			return []analysis.SuggestedFix{proven(fix, proof, "")}
		}
	}
	return nil
}

// vet runs a pattern's fix. One that cannot be run, or that no witness needs, stays as it is.
func (w *workshop) vet(found *mistake, fix analysis.SuggestedFix) (_ analysis.SuggestedFix, keep bool) {
	proof := w.Prove(found.rule, found.node, found.shown, fix)
	switch {
	case !proof.Ran:
		return fix, true
	case !isHarmless(found, proof):
		return fix, false
	case proof.Passes:
		return proven(fix, proof, ""), true
	case !proof.Persists:
		return fix, true // if it has a witness, that now shows another mistake
	}
	// One witness may need two fixes, as when both the id and the name are overwritten.
	together := []analysis.SuggestedFix{fix}
	for _, other := range w.all {
		if other != found && !other.strict && other.shown == found.shown {
			together = append(together, other.fixes...)
		}
	}
	if len(together) == 1 {
		return fix, false
	}
	proof = w.Prove(found.rule, found.node, found.shown, together...)
	if proof.Ran && proof.Passes && isHarmless(found, proof) {
		return proven(fix, proof, ", with the other fixes"), true
	}
	return fix, !proof.Persists && isHarmless(found, proof)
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
