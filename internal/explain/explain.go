// Package explain shows what runs checked, and what they could not.
package explain

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/load"
	"github.com/toolcallvet/toolcallvet/internal/report"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// An Explanation is the outcome of "toolcallvet explain".
type Explanation struct {
	// Report gives the directory that paths start from, and the problems.
	Report *report.Report
	Places []Place
	// Capture is the user's own stream, or nil.
	Capture *Capture
}

// A Function is a declaration. Start is at its name.
type Function struct {
	Name       string
	Start, End token.Position
}

// A Place is a [runs.Place] that no longer needs its package's syntax or types.
type Place struct {
	Function
	Package string
	Format  *dialect.Format // nil if it is not known
	Input   string
	Via     string
	Gives   string
	Through []Function

	// Verdicts is empty if it could not be checked. Reason and LostAt then say why, and where.
	Verdicts []Verdict
	Reason   string
	LostAt   token.Position
	// Capture is the verdict on the user's own stream, or nil.
	Capture *Verdict
}

// A Verdict is a [runs.Verdict] with its position.
type Verdict struct {
	*runs.Verdict
	At token.Position
}

// Checked reports whether the place has verdicts.
func (p Place) Checked() bool { return len(p.Verdicts) > 0 }

func (p Place) readsStream() bool { return p.Input == "stream" || p.Input == "chunks" }

// Places returns those of pkg's report that a person should see, in the order of the source.
func Places(pkg *load.Package, ran *runs.Report, capture *runs.Capture) (places []Place) {
	position := func(pos token.Pos) token.Position { return pkg.Fset.PositionFor(pos, false) }
	functions := map[token.Pos]Function{}
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				start := decl.Name.Pos()
				functions[start] = Function{runs.FuncName(decl), position(start), position(decl.End())}
			}
		}
	}
	for _, from := range ran.Places {
		function, declared := functions[from.Pos]
		if from.Folded || !declared {
			continue
		}
		place := Place{
			Function: function, Package: pkg.ID, Format: from.Format, Input: from.Input, Gives: from.Gives,
			Via: from.Via, Reason: from.Reason, LostAt: position(from.LostAt),
		}
		for _, pos := range from.Through {
			if function, declared := functions[pos]; declared {
				place.Through = append(place.Through, function)
			}
		}
		for _, verdict := range from.Verdicts {
			placed := Verdict{verdict, position(verdict.Pos)}
			if capture != nil && verdict.Witness == capture.Witness {
				place.Capture = &placed
			} else {
				place.Verdicts = append(place.Verdicts, placed)
			}
		}
		places = append(places, place)
	}
	slices.SortStableFunc(places, func(a, b Place) int {
		return cmp.Or(cmp.Compare(a.Start.Filename, b.Start.Filename), cmp.Compare(a.Start.Offset, b.Start.Offset))
	})
	return places
}

// Tally returns how many of places were checked, and how many could not be.
func Tally(places []Place) (checked, unchecked int) {
	for _, place := range places {
		if place.Checked() {
			checked++
		}
	}
	return checked, len(places) - checked
}
