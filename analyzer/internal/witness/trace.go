package witness

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// A step is something that happened to a marker, or a block that was entered.
// Only a run that must be explained keeps them.
type step struct {
	kind          stepKind
	site          site
	block         *ssa.BasicBlock
	before, after marks
	text          string // that was stored, joined or returned
	isLeaf        bool   // the value is text, and not something that holds it
	fed           int
}

type stepKind int

const (
	entered stepKind = iota
	loaded
	stored
	joined
	keyed
	ranged
	returned
	emitted
	refused // the code made an error of its own
)

var stepKinds = map[interp.EffectKind]stepKind{
	interp.Loaded: loaded, interp.Stored: stored, interp.Joined: joined,
	interp.Keyed: keyed, interp.Ranged: ranged, interp.Returned: returned,
}

const maxSteps = 50_000

// Watch implements [interp.World].
func (w *world) Watch(e interp.Effect) {
	switch e.Kind {
	case interp.Entered:
		if w.m.Steps > maxIdleSteps && w.fed == 0 && !w.isFitting {
			w.m.Exhaust("more than %d steps before it looks at its input", maxIdleSteps)
		}
		block := e.New.(*ssa.BasicBlock)
		if w.fed == 0 && givesUp(block) {
			w.gaveUp = append(w.gaveUp, block)
		}
		if w.blocks[block] = true; w.tracing && w.fed > 0 {
			callers := slices.DeleteFunc(w.m.Stack(), func(instr ssa.Instruction) bool {
				return instr.Parent() == block.Parent()
			})
			w.steps = append(w.steps, step{block: block, site: callers, fed: w.fed})
		}
		return
	case interp.Ranged:
		w.ranged = w.ranged || w.fed > 0 && e.New.(*interp.Map).Len() > 1
	case interp.Loaded, interp.Returned:
		value := e.New
		if held, ok := value.(interp.Iface); ok {
			value = held.Value
		}
		if text, ok := value.(string); ok && !w.touched {
			w.touched = marksOf(text).has(anyCall) && !isEventText(text)
		}
		if e.Kind == interp.Returned && w.fed > 0 && w.refuses(e) {
			if w.refusals++; w.tracing {
				w.trace(step{kind: refused})
			}
		}
	case interp.Stored:
		if text, ok := e.New.(string); ok && w.witness.Calls != nil && w.witness.Calls[0].Signature != "" &&
			!isEventText(text) {
			w.stored |= marksOf(text)
		}
	}
	if w.tracing && w.fed > 0 {
		w.traceEffect(e)
	}
}

func (w *world) traceEffect(e interp.Effect) {
	s := step{kind: stepKinds[e.Kind], after: partMarks(e.New)}
	switch v := e.New.(type) {
	case string:
		s.text, s.isLeaf = v, true
	case []byte:
		s.text, s.isLeaf = string(v[:min(len(v), maxShown)]), true
	case interp.Iface:
		s.text, s.isLeaf = v.Value.(string)
	}
	if s.kind == ranged {
		s.after = deepMarks(e.New) // the table may hold calls as JSON
	}
	if s.kind != keyed {
		s.before = partMarks(e.Old)
	}
	if left, ok := e.Old.(string); ok && s.kind == joined && len(left) < maxShown {
		s.text = left + s.text
	}
	makesShortText := s.kind != loaded && s.text != "" && len(s.text) < maxShown
	if s.before|s.after != 0 || makesShortText || s.kind == keyed {
		w.trace(s)
	}
}

func (w *world) trace(s step) {
	if len(w.steps) < maxSteps {
		s.site, s.fed = w.m.Stack(), w.fed
		w.steps = append(w.steps, s)
	}
}

// storesPart reports whether a step puts text with only these markers into a variable, field or map.
func (s step) storesPart(some marks) bool {
	return s.kind == stored && s.isLeaf && s.after.only(some) && !isVariadic(s.site[0])
}
