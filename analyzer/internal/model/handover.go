package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// A Handover gives a value to code that was not followed: in a call, a send or a return. Logging is none.
type Handover struct {
	*flow.Call
	Operand *Value
	cell    Cell
	shared  bool // the receiver can change something that the operand holds
	lent    bool // it gets the operand itself, as a pointer or a slice, and not a copy
}

// Forwards reports whether the value is sent, yielded or given to a callback.
func (h Handover) Forwards() bool { return h.Func == nil && !h.Returns() }

// Inspects reports whether the receiver is known to do no more than look at the value.
func (h Handover) Inspects() bool { return !h.Does.MayWrite() && !h.Returns() }

// mayKeep reports whether the receiver is a declared function of which nothing is known, and has a place to write to.
func (h Handover) mayKeep() bool {
	return h.Func != nil && h.Does == libcall.Unknown && slices.ContainsFunc(h.Operands(), isShared)
}

func isShared(v *Value) bool { return v.Kind == flow.Address || gotype.Shares(v.Type) }

func (h Handover) mayChange(cell Cell) bool {
	// An SDK's accumulator has no method that empties it.
	isOwn := h.Operand.Pointer == h.Recv || h.Operand == h.Recv
	if known := accumulatorOf(h.Operand.Type); isOwn && known != nil && !known.Resets {
		return false
	}
	return h.shared && h.Does.MayWrite() && h.Does != libcall.Sorts && h.cell.Covers(cell)
}

func (t *Trace) indexHandovers() {
	t.handovers = map[*Value][]Handover{}
	for _, c := range t.Calls {
		operands := c.Operands()
		if c.Sends() {
			operands = c.Args
		}
		for i := 0; i < len(operands) && c.Does != libcall.Logs; i++ {
			given := operands[i]
			lent := given.Kind == flow.Address || gotype.Is[*types.Pointer](given.Type) ||
				gotype.Is[*types.Slice](given.Type)
			for _, v := range standsFor(given) {
				t.addHandover(Handover{c, v.Bare(), CellOf(v), isShared(v), lent}, v)
			}
		}
	}
}

func (t *Trace) addHandover(h Handover, operand *Value) {
	t.handovers[h.cell.Root] = append(t.handovers[h.cell.Root], h)
	// A local value that is filed, now or later, is a part of the state.
	if operand.Kind == flow.Address && h.Does.MayWrite() {
		for _, alias := range t.Aliases(operand.Base)[1:] {
			h.cell = CellOf(alias.Value)
			t.handovers[h.cell.Root] = append(t.handovers[h.cell.Root], h)
		}
	}
}

// standsFor returns the values that whoever is given v gets: those that it may be, points to, or is a slice of.
func standsFor(v *Value) []*Value {
	found := []*Value{v}
	for i := 0; i < len(found); i++ {
		var next []*Value
		switch v := found[i]; {
		case v.Is(flow.Choice, flow.Unknown) || v.Op == token.COLON || v.Does == libcall.Tidies:
			next = v.Args
		case v.Kind == flow.Address && v.Base.Kind == flow.Variable && len(v.Base.Stores) > 0:
			next = []*Value{v.Base.Stores[0].Value}
		case v.Kind == flow.Elem && v.Base.IsLocal():
			// An element of a list that was made here is one of the pointers that were put in it.
			for _, item := range v.Base.Items() {
				if item.Value.Kind == flow.Address || gotype.Is[*types.Pointer](item.Value.Type) {
					next = append(next, item.Value)
				}
			}
		}
		for _, v := range next {
			if !slices.Contains(found, v) {
				found = append(found, v)
			}
		}
	}
	return slices.DeleteFunc(found, func(v *Value) bool { return v.Is(flow.Const, flow.Choice) })
}

// Handovers returns where v, or something that holds it, leaves the code that was walked.
func (t *Trace) Handovers(v *Value) (found []Handover) {
	for _, alias := range t.Aliases(v) {
		cell := CellOf(alias.Value)
		for _, h := range t.handovers[cell.Root] {
			if h.cell.Covers(cell) {
				found = append(found, h)
			}
		}
	}
	return found
}

// Handed reports whether one of v's Handovers passes test.
func (t *Trace) Handed(v *Value, test func(Handover) bool) bool {
	return slices.ContainsFunc(t.Handovers(v), test)
}

// Escapes reports whether v, or something that holds it, goes where the walk cannot follow.
func (t *Trace) Escapes(v *Value) bool {
	return t.isUntracked(v) || t.Handed(v, func(h Handover) bool { return h.Does != libcall.Decodes })
}

// Reworked reports whether, after p, unknown code is given v or the list that holds it, and the result is used:
//
//	calls = tidy(calls)
//	tidy(calls); return calls
func (t *Trace) Reworked(v *Value, p Point) bool {
	return t.isUntracked(v) || t.Handed(v, func(h Handover) bool {
		typ := h.Operand.Type
		isIt := gotype.Is[*types.Slice](typ) && identical(gotype.ElemOf(typ), v.Type) || identical(typ, v.Type)
		if h.Seq < p.Seq || !isIt || h.Does != libcall.Unknown || h.Sends() {
			return false
		}
		if h.Result != nil && !gotype.IsError(h.Result.Type) {
			return identical(h.Result.Type, typ)
		}
		isDeclared := h.Func != nil && (h.Recv == nil || h.Recv.Bare() == h.Operand)
		return h.lent && isDeclared && t.UsedBetween(h.Operand, h.Seq+1, t.Scope.End)
	})
}

// Prepared reports whether, before p, call went to an unknown function that can do nothing but change it, and so
// may have filled in what a provider left out: wire.Normalize(&chunk).
func (t *Trace) Prepared(call *Call, p Point) bool {
	return t.Handed(call.Value, func(h Handover) bool {
		returnsNothing := h.Result == nil || gotype.IsError(h.Result.Type)
		return h.Seq < p.Seq && h.mayKeep() && returnsNothing && h.lent
	})
}

func identical(a, b types.Type) bool {
	return a != nil && b != nil && types.Identical(gotype.Pointee(a), gotype.Pointee(b))
}

// UsedBetween reports whether v is passed on, stored or ranged over from one Seq until another.
func (t *Trace) UsedBetween(v *Value, from, until int) bool {
	return len(flow.Between(v.StoredBy, from, until)) > 0 ||
		t.Handed(v, func(h Handover) bool { return from <= h.Seq && h.Seq < until && !h.Inspects() }) ||
		slices.ContainsFunc(t.Loops, func(loop *Scope) bool {
			return loop.Over == v && from <= loop.Start.Seq && loop.Start.Seq < until
		})
}

// LeavesWith returns where v is handed to unknown code together with part, as another argument of one call or in
// another field of one value; or nil.
func (t *Trace) LeavesWith(part, v *Value) ast.Node {
	isUnknown := func(h Handover) bool { return h.Does == libcall.Unknown }
	for _, h := range t.Handovers(part) {
		if isUnknown(h) && slices.Contains(h.Args, v) {
			return h.Node
		}
	}
	for _, beside := range v.StoredBy {
		holder := beside.Place.Parent()
		inHolder := func(store *Store) bool { return store.Place.Parent() == holder }
		if holder.Is(flow.Object) && slices.ContainsFunc(part.StoredBy, inHolder) && t.Handed(holder, isUnknown) {
			return beside.Node
		}
	}
	return nil
}

// Parsed returns where part, which is one piece of the arguments, is parsed as JSON; or nil.
func (t *Trace) Parsed(part Part) ast.Node {
	v := part.Value
	for _, h := range t.handovers[v.Root()] {
		// Decoding into a string only takes the quotes off.
		parses := h.Does == libcall.Decodes && len(h.Args) > 1 && !gotype.IsString(h.Args[1].Bare().Type)
		if parses && t.Exactly(h.Args[0]) == part && part.IsPiece(h.Point) && len(t.Carried(v, h.Point)) > 0 {
			return h.Node
		}
	}
	// Text has members only once gjson has parsed it.
	selected := slices.ContainsFunc(v.Members(), func(m *Value) bool {
		return m.IsField() || gotype.IsDocument(m.Type)
	})
	if selected && gotype.IsString(v.Type) && len(v.Uses) > 0 && part.IsPiece(v.Uses[0].Point) {
		return v.Uses[0].Node
	}
	return nil
}

// Encoded returns the types of the values that are written as JSON for more than a log.
func (t *Trace) Encoded() (encoded []types.Type) {
	for _, c := range t.Calls {
		if c.Does != libcall.Encodes || len(c.Args) == 0 {
			continue
		}
		text := c.Result
		if onlyLogged := t.idle[text] > 0 && gotype.IsBytes(text.Type) && len(t.handovers[text]) == 0; !onlyLogged {
			encoded = append(encoded, c.Args[0].Bare().Type)
		}
	}
	return encoded
}
