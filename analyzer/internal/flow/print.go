package flow

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// String lists what the walk did, in order: a line for each loop, write and call that was not followed.
// A line is indented by the loops and branches around it, and follows the conditions that have come to hold.
func (t *Trace) String() string {
	type line struct {
		Point
		text string
	}
	var lines []line
	for _, loop := range t.Loops {
		outside := Point{loop.Parent, loop.Start.Seq, loop.Start.facts}
		if loop.Over == nil {
			lines = append(lines, line{outside, "repeat"})
		} else {
			lines = append(lines, line{outside, fmt.Sprintf("for %s over %s", loop.Position, loop.Over)})
		}
	}
	for _, store := range t.Stores {
		lines = append(lines, line{store.Point, fmt.Sprintf(storeFormats[store.Op], store.Place, store.Value)})
	}
	for _, call := range t.Calls {
		operands := list(call.Operands(), ", ", shown)
		lines = append(lines, line{call.Point, cmp.Or(call.Name, "call") + "(" + operands + ")"})
	}
	slices.SortFunc(lines, func(a, b line) int { return a.Seq - b.Seq })
	var text strings.Builder
	var previous Point
	for _, line := range lines {
		depth := 0
		for s := line.Scope; s != nil; s = s.Parent {
			if s.Repeats() || s.Kind == Branch {
				depth++
			}
		}
		indent := strings.Repeat("  ", depth)
		for _, fact := range slices.Backward(line.FactsBeyond(previous)) {
			fmt.Fprintf(&text, "%s// %s is %t\n", indent, fact.Cond, fact.Holds)
		}
		previous = line.Point
		text.WriteString(indent + line.text + "\n")
	}
	return text.String()
}

var storeFormats = [...]string{
	Set: "%s = %s", Append: "%s += %s", Push: "%s = %s", Spread: "%s = %s...",
	Step: "step %[1]s", Delete: "delete %[1]s", Clobber: "clobber %[1]s",
}

// shown is how deep String goes into operands.
const shown = 3

// String spells v as a path or an expression.
func (v *Value) String() string { return v.spell(shown) }

func (v *Value) spell(depth int) string {
	switch {
	case v.Kind == Unknown:
		return "?"
	case v.IsNil():
		return "nil"
	case v.Kind == Const:
		return v.Const.String()
	case v.Kind == Field:
		return v.Base.Bare().spell(depth) + "." + v.Name
	case v.Kind == Elem && v.Key.Kind == Length:
		return v.Base.spell(depth) + "[end]"
	case v.Kind == Elem:
		return v.Base.spell(depth) + "[" + list([]*Value{v.Key}, "", depth) + "]"
	case v.Is(Deref, Address, Length, Present):
		formats := map[Kind]string{Deref: "*%s", Address: "&%s", Length: "len(%s)", Present: "ok(%s)"}
		return fmt.Sprintf(formats[v.Kind], v.Base.spell(depth))
	case v.Kind == Choice:
		return "(" + list(v.Args, " or ", depth) + ")"
	case v.Kind == Operation && v.Name == "" && len(v.Args) == 2:
		return "(" + list(v.Args, " "+v.Op.String()+" ", depth) + ")"
	case v.Kind == Result && len(v.Names) > 0:
		return v.Names[0].Name()
	case v.Does == libcall.Decodes && len(v.StoredBy) > 0:
		return v.StoredBy[0].Place.spell(depth)
	case v.Is(Operation, Result):
		return cmp.Or(v.Name, v.Op.String()) + "(" + list(v.Args, ", ", depth) + ")"
	case v.Var != nil:
		return v.Var.Name()
	case len(v.Names) > 0:
		return v.Names[0].Name()
	case v.Kind == Object:
		return "new " + types.TypeString(v.Type, func(*types.Package) string { return "" })
	}
	if name, ok := v.Node.(*ast.Ident); ok {
		return name.Name
	}
	return "_"
}

func list(values []*Value, separator string, depth int) string {
	if depth == 0 {
		return "…"
	}
	var texts []string
	for _, v := range values {
		texts = append(texts, v.spell(depth-1))
	}
	return strings.Join(texts, separator)
}
