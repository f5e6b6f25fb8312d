package witness

import (
	"go/types"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// An observer is a world that also keeps what a verdict has no use for: every
// call of unknown code, and what is printed or logged.
type observer struct{ *world }

// outside returns what the machine of w talks to.
func (w *world) outside() interp.World {
	if w.observing {
		return observer{w}
	}
	return w
}

// Call implements [interp.World].
func (o observer) Call(c *interp.Call) interp.Value {
	// What a reader is given is only room for the stream.
	if c.Signature != nil && c.Method != readMethod {
		o.note(c.Name, c.Args, c.Signature.Params())
	}
	return o.world.Call(c)
}

// Watch implements [interp.World].
func (o observer) Watch(e interp.Effect) {
	o.world.Watch(e)
	if args, ok := e.Old.(interp.Tuple); ok && e.Kind == interp.Returned {
		if callee := o.callee(); callee != nil && library.Logs(callee) {
			o.note(callee.FullName(), args, callee.Signature().Params())
		}
	}
}

// callee returns the function or method that the current instruction calls by name, or nil.
func (o observer) callee() (fn *types.Func) {
	for instr := range o.m.Frames() {
		if call, ok := instr.(ssa.CallInstruction); ok {
			if fn = call.Common().Method; call.Common().StaticCallee() != nil {
				fn, _ = call.Common().StaticCallee().Object().(*types.Func)
			}
		}
		break
	}
	return fn
}

func (o observer) note(name string, args []interp.Value, params *types.Tuple) {
	node := &dialect.Node{Kind: dialect.Object}
	for i, v := range args[max(len(args)-params.Len(), 0):] {
		add(node, strconv.Itoa(i)+params.At(i).Name(), picture(o.m, v, params.At(i).Type()))
	}
	o.asides = append(o.asides, &output{sink: name, node: node, fed: o.fed})
}

// A leeway is what a fix may change on a stream that was right.
type leeway struct {
	rules   []string
	witness *dialect.Witness
	// private holds the names of the unexported fields that the fix adds.
	private []string
	// firstTurn says that calls leaked into later turns, so that only the first was right.
	firstTurn bool
	// regroups is [Fix.Regroups].
	regroups bool
	inState  bool
}

// sameEffects reports whether two runs did the same, at the same points of the stream.
func (l leeway) sameEffects(before, after *run) bool {
	if before.outcome.Ending != after.outcome.Ending || before.failed != after.failed {
		return false
	}
	// State that a run never looked at has no picture.
	hasState := slices.ContainsFunc(before.outputs, func(o *output) bool { return o.sink == stateSink })
	isLeftOut := func(o *output) bool {
		isLate := l.firstTurn && o.fed > len(before.witness.Events)+1
		return o.sink == stateSink && !hasState || isLate || l.regroups && marksIn(o.node).has(anyCall)
	}
	same := func(old, now []*output) bool {
		old, now = slices.DeleteFunc(slices.Clone(old), isLeftOut), slices.DeleteFunc(slices.Clone(now), isLeftOut)
		// Code that goes on for ever is stopped after so many steps, of which a fix may take some.
		if before.outcome.Ending == interp.Exhausted {
			old, now = old[:min(len(old), len(now))], now[:min(len(old), len(now))]
		}
		return slices.EqualFunc(old, now, func(a, b *output) bool {
			l.inState = a.sink == stateSink
			return a.sink == b.sink && (a.fed == b.fed || l.regroups) && l.same("", a.node, b.node)
		})
	}
	return same(before.outputs, after.outputs) && same(before.asides, after.asides)
}

// same compares the values of one member. Either is nil if it is absent.
func (l leeway) same(key string, a, b *dialect.Node) bool {
	switch {
	case a.Is(dialect.Object) && b.Is(dialect.Object):
		// Comparing a key once for each side would double the work at every level.
		keys := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Keys, b.Keys))))
		return !slices.ContainsFunc(keys, func(key string) bool {
			return !slices.EqualFunc(members(a, key), members(b, key), func(a, b *dialect.Node) bool {
				return l.same(key, a, b)
			})
		})
	case a.Is(dialect.List) && b.Is(dialect.List):
		return slices.EqualFunc(a.Items, b.Items, func(a, b *dialect.Node) bool { return l.same(key, a, b) })
	case a == nil && slices.Contains(l.private, key):
		return true
	case l.inState && a != nil && b != nil && a.IsSet() != b.IsSet():
		return true // a made-up field has a picture only once the code has looked at it
	}
	return (a == nil) == (b == nil) && canonical(a) == canonical(b) ||
		slices.ContainsFunc(l.rules, func(rule string) bool { return l.isMeant(rule, key, a, b) })
}

// members returns the values under a key, which embedded structs may repeat, or one nil.
func members(object *dialect.Node, key string) (found []*dialect.Node) {
	for i, own := range object.Keys {
		if own == key {
			found = append(found, object.Items[i])
		}
	}
	if found == nil {
		return []*dialect.Node{nil}
	}
	return found
}

var madeUpText = regexp.MustCompile(unknownText + `\d*`)

// canonical hides the serial numbers of made-up values, which depend on the order in which code asks for them.
func canonical(node *dialect.Node) string {
	if node.Is(dialect.Number) && len(node.Text) == len(strconv.Itoa(unknownNumber)) && isMadeUp(node.Text) {
		return unknownText
	}
	return madeUpText.ReplaceAllString(node.JSON(), unknownText)
}

// isMeant reports whether a value changed in the way that a fix of a rule is there for.
func (l leeway) isMeant(rule, key string, a, b *dialect.Node) bool {
	if rule == dialect.EmptyArgs && key == dialect.InputField && slices.Contains(l.witness.Shows, rule) {
		return a.JSON() == "null" && b.JSON() == "{}"
	}
	if a.Is(dialect.Object) || a.Is(dialect.List) || b.Is(dialect.Object) || b.Is(dialect.List) {
		return false
	}
	switch rule {
	case dialect.LostID:
		return !marksOf(a.String()).has(anyID) && (marksOf(b.String()).has(anyID) || idKey.MatchString(key))
	case dialect.SameID:
		return idKey.MatchString(key) && !marksOf(a.String()).has(anyID)
	case dialect.WrongIndex, dialect.UnsafeIndex, dialect.SparseFlush:
		hasOddIndexes := slices.Contains(l.witness.Shows, dialect.UnsafeIndex)
		return indexKey.MatchString(key) || hasOddIndexes && a.Is(dialect.Number) && b.Is(dialect.Number)
	case dialect.Protocol:
		return indexKey.MatchString(key) || len(l.witness.Calls) > 0 && saysCalls(b) && !saysCalls(a)
	}
	return false
}

func saysCalls(reason *dialect.Node) bool {
	return reason.String() == dialect.Chat.Ending.WithCalls || reason.String() == dialect.Anthropic.Ending.WithCalls
}
