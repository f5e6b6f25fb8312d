package report

import (
	"encoding/json"
	"io"

	"github.com/toolcallvet/toolcallvet/internal/lint"
)

// The shapes of "go vet -json".
type (
	vetDiagnostic struct {
		Category string   `json:"category"`
		Posn     string   `json:"posn"`
		End      string   `json:"end"`
		Message  string   `json:"message"`
		Fixes    []vetFix `json:"suggested_fixes,omitempty"`
	}
	vetFix struct {
		Message string    `json:"message"`
		Edits   []vetEdit `json:"edits"`
	}
	vetEdit struct {
		Filename string `json:"filename"`
		Start    int    `json:"start"`
		End      int    `json:"end"`
		New      string `json:"new"`
	}
)

// A vetResult is a pass's list of diagnostics, or else an object with its error.
type vetResult struct {
	diagnostics []vetDiagnostic
	err         error
}

func (v vetResult) MarshalJSON() ([]byte, error) {
	if v.err != nil {
		return json.Marshal(map[string]string{"error": v.err.Error()})
	}
	return json.Marshal(v.diagnostics)
}

// WriteJSON writes go vet's tree: package, then rule, then diagnostics.
func (r *Report) WriteJSON(w io.Writer) error {
	tree := map[string]map[string]vetResult{}
	for _, pkg := range r.Packages {
		rules := map[string]vetResult{}
		for _, f := range pkg.Findings {
			rules[f.Rule] = vetResult{diagnostics: append(rules[f.Rule].diagnostics, newVetDiagnostic(f))}
		}
		if pkg.Failure != nil {
			rules[pkg.Failure.Pass] = vetResult{err: pkg.Failure.Err}
		}
		if len(rules) > 0 {
			tree[pkg.ID] = rules
		}
	}
	return newEncoder(w).Encode(tree)
}

func newVetDiagnostic(f lint.Finding) vetDiagnostic {
	d := vetDiagnostic{Category: f.Rule, Posn: f.Start.String(), End: f.End.String(), Message: f.Message}
	if len(f.Edits) > 0 {
		fix := vetFix{Message: f.FixTitle}
		for _, edit := range f.Edits {
			fix.Edits = append(fix.Edits, vetEdit{f.Start.Filename, edit.Start, edit.End, edit.New})
		}
		d.Fixes = []vetFix{fix}
	}
	return d
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	return encoder
}
