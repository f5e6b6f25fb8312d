package witness

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A Scene is what runs know of the code around a finding, for those who would fix it.
type Scene struct {
	// Entry is the function with which the runs began. Resumed says that it is called again and again for one stream.
	Entry   ast.Node
	Resumed bool
	// Pulled says that it is a method which gives a stream's next event.
	Pulled bool

	Format *dialect.Format
	// The input is a stream, a history, or else a whole reply.
	Streams, History bool
	// Witness shows the finding, and What says how. They are zero for a finding of a pattern alone.
	Witness *dialect.Witness
	What    string
	// Breach is the kind of breach that the finding is, if any.
	Breach dialect.BreachKind

	ran []token.Pos // sorted
}

// Ran reports whether some run executed part of node.
func (s Scene) Ran(node ast.Node) bool {
	i, _ := slices.BinarySearch(s.ran, node.Pos())
	return i < len(s.ran) && s.ran[i] < node.End()
}

// Scene returns the scene of a finding at a node, if that code can be run. shown is as for [Prover.Prove].
func (p *Prover) Scene(at ast.Node, shown *Finding) (Scene, bool) {
	places := p.concerned(at, shown, nil)
	i := slices.IndexFunc(places, func(x *examined) bool { return shown == nil || shown.run.entry == x.entry })
	if i < 0 {
		return Scene{}, false
	}
	x, entry := places[i], places[i].entry
	method, _ := entry.fn.Object().(*types.Func)
	pulled := !entry.isHandler() && entry.fn.Signature.Recv() != nil && isPuller(method)
	scene := Scene{
		Entry: entry.fn.Syntax(), Resumed: entry.isHandler() || pulled, Pulled: pulled,
		Format: entry.format, Streams: entry.isStream(), History: entry.input == &entry.format.History,
	}
	if shown != nil {
		scene.Witness, scene.What, scene.Breach = shown.Witness, shown.What, shown.breach
	}
	for _, t := range x.trials {
		for block := range t.blocks {
			for _, instr := range block.Instrs {
				if block.Parent().Prog == entry.fn.Prog {
					scene.ran = append(scene.ran, instr.Pos())
				}
			}
		}
		slices.Sort(scene.ran)
		scene.ran = slices.Compact(scene.ran)
	}
	return scene, true
}
