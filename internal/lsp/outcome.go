package lsp

import (
	"bytes"
	"slices"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/lint"
)

// An outcome is what the last runs changed about the patterns' findings. It stands
// in for them after an edit, until they have run again.
type outcome struct {
	patterns []lint.Finding // without the runs
	findings []lint.Finding // with them
	errors   int            // that the package had
}

// amend returns the findings that the runs would give beside patterns, if the edits since have not changed their minds.
func (o *outcome) amend(patterns []lint.Finding) (all []lint.Finding) {
	for _, found := range patterns {
		if i := indexOf(o.findings, found); i >= 0 {
			found.Evidence = o.findings[i].Evidence
		} else if indexOf(o.patterns, found) >= 0 {
			continue // the runs overruled it
		}
		all = append(all, found)
	}
	for _, found := range o.findings {
		if indexOf(o.patterns, found) < 0 && indexOf(patterns, found) < 0 {
			all = append(all, found)
		}
	}
	slices.SortFunc(all, lint.Compare)
	return all
}

func indexOf(findings []lint.Finding, like lint.Finding) int {
	return slices.IndexFunc(findings, func(f lint.Finding) bool {
		return f.Rule == like.Rule && f.Start.Filename == like.Start.Filename && f.Start.Offset == like.Start.Offset
	})
}

func (o *outcome) leaveOut(rules []string) {
	o.findings = slices.DeleteFunc(slices.Clone(o.findings), func(f lint.Finding) bool {
		return slices.Contains(rules, f.Rule)
	})
}

// moveTo makes the findings follow their code into source, and drops those whose own code was edited.
func (o *outcome) moveTo(source map[string][]byte) {
	changes := map[string][]fix.Edit{} // all findings in a file have the same text of it
	move := func(findings []lint.Finding) (moved []lint.Finding) {
		for _, f := range findings {
			name := f.Start.Filename
			if changes[name] == nil && !bytes.Equal(f.Source, source[name]) {
				changes[name] = narrow(f.Source, difference(f.Source, source[name]))
			}
			if shift, intact := shiftOf(f.Start.Offset, f.End.Offset, changes[name]); intact {
				// The server reads offsets alone. A fix is sound only for the text that it was made for.
				f.Start.Offset, f.End.Offset, f.Source = f.Start.Offset+shift, f.End.Offset+shift, source[name]
				f.FixTitle, f.Edits = "", nil
				moved = append(moved, f)
			}
		}
		return moved
	}
	o.patterns, o.findings = move(o.patterns), move(o.findings)
}

// narrow takes from each edit what it leaves as it was at either end.
func narrow(before []byte, edits []fix.Edit) []fix.Edit {
	for i := range edits {
		e := &edits[i]
		for e.Start < e.End && e.New != "" && before[e.End-1] == e.New[len(e.New)-1] {
			e.End, e.New = e.End-1, e.New[:len(e.New)-1]
		}
		for e.Start < e.End && e.New != "" && before[e.Start] == e.New[0] {
			e.Start, e.New = e.Start+1, e.New[1:]
		}
	}
	return edits
}

// shiftOf returns how far edits move the text from start to end, if they leave it intact.
func shiftOf(start, end int, edits []fix.Edit) (shift int, intact bool) {
	for _, e := range edits {
		switch {
		case e.End <= start:
			shift += len(e.New) - (e.End - e.Start)
		case e.Start < end:
			return 0, false
		}
	}
	return shift, true
}
