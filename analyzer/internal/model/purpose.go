package model

import (
	"go/ast"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

func (b *Build) anyAlias(test func(*Value) bool) bool { return b.Trace.anyAlias(b.Value, test) }

// under reports whether the value ends up below a field with one of the folded names.
func (b *Build) under(names ...string) bool {
	return b.anyAlias(func(alias *Value) bool { return under(alias, names...) != nil })
}

// anyNearby reports whether some write to the value, or to what it travels in, passes test.
func (b *Build) anyNearby(test func(member *Value, store *Store) bool) bool {
	for _, holder := range b.around {
		for _, member := range holder.Members() {
			if slices.ContainsFunc(member.Stores, func(store *Store) bool { return test(member, store) }) {
				return true
			}
		}
	}
	return false
}

// tagged reports whether a constant with one of the folded words, in its text or its name, is set nearby:
// Event{Type: ToolUse, Call: call}.
func (b *Build) tagged(words ...string) bool {
	return b.anyNearby(func(_ *Value, store *Store) bool {
		name, _ := store.Expr.(*ast.Ident)
		if qualified, ok := store.Expr.(*ast.SelectorExpr); ok {
			name = qualified.Sel
		}
		text := store.Value.Text()
		if name != nil {
			text += " " + name.Name
		}
		return store.Value.Kind == flow.Const && hasWord(gotype.Fold(text), words...)
	})
}

// Kinds returns the constants that say what kind of event the value, or its envelope, is.
func (b *Build) Kinds() (kinds []string) {
	b.anyNearby(func(member *Value, store *Store) bool {
		isKind := named(member, dialect.KindFields...) && !slices.Contains(dialect.FunctionLabel, store.Value.Text())
		if isKind && store.Value.Const != nil {
			kinds = append(kinds, store.Value.Const.ExactString())
		}
		return false
	})
	return kinds
}

// In reports whether the value is v, or travels in it.
func (b *Build) In(v *Value) bool { return slices.Contains(b.around, v.Bare()) }

// UnderDelta reports whether the value is put in a field named delta.
func (b *Build) UnderDelta() bool { return b.under(dialect.DeltaField) }

// InChunk reports whether the value is put in the delta of a chat-completions choice.
func (b *Build) InChunk() bool { return b.UnderDelta() && b.under(dialect.ChoicesField) }

// IsFragment reports whether the value goes out as a fragment, by where it is put or by its type.
func (b *Build) IsFragment() bool {
	byType := typeSays(b.Type, dialect.FragmentWords...) && FieldFor(b.Type, Index) >= 0
	return byType || b.anyAlias(func(alias *Value) bool {
		return isDeltaList(under(alias, dialect.ToolCallsField)) || named(alias.Bare(), dialect.ToolCallDeltaField)
	})
}

// OnWire reports whether the value is a fragment whose index a client will look for.
func (b *Build) OnWire() bool {
	name, _ := IndexTag(b.Type)
	return b.IsFragment() && b.under(dialect.ToolCallsField) && name == dialect.IndexField
}

// IsWrapper reports whether the value is only the function of a call, which has an index of its own.
func (b *Build) IsWrapper() bool {
	return b.under(dialect.ToolCallsField) && b.anyAlias(func(alias *Value) bool {
		return FieldFor(alias.Owner, Index) >= 0
	})
}

// IsPartial reports whether the names around the value say that it is less than a call.
func (b *Build) IsPartial() bool {
	isPiece := func(given Given) bool { return hasWord(given.Place.Name, dialect.PieceLabel...) }
	return b.IsFragment() || IsPieceType(b.Type) || b.tagged(dialect.PieceLabel...) ||
		slices.ContainsFunc(b.Given[Args], isPiece)
}

// IsListed reports whether the value is put in a list, or in a field that is named for a call.
func (b *Build) IsListed() bool {
	return b.under(dialect.CallFields...) || b.anyAlias(func(alias *Value) bool { return CellOf(alias).Depth() > 0 })
}

// Stream returns the streamed call for whose chunk the value is made, or nil. That is its source or, for a fragment
// that is made from a slot when a block ends, the event.
func (b *Build) Stream() *Call {
	p := b.First().Point
	endsBlock := b.Source == nil && b.Origin.Slot != nil && b.InChunk() && AtBlockEnd(p)
	calls := b.Trace.ToolCalls
	if b.Source != nil {
		calls = []*Call{b.Source}
	} else if !endsBlock {
		return nil
	}
	for _, call := range calls {
		if call.Is(Streamed) && call.Chunk.Contains(p) && (!endsBlock || call.Format.HasEvents()) {
			return call
		}
	}
	return nil
}

// IsSlot reports whether the value is where the arguments of its source are joined.
func (b *Build) IsSlot() bool {
	joinsHere := func(move *Move) bool { return move.Appends() && move.Kept && b.Trace.Covers(b.Value, move.At.Cell) }
	return slices.ContainsFunc(b.Given[Args], Given.Appends) ||
		b.Source != nil && (b.Trace.Outlives(b.Value, b.Source) || b.Source.Moved(joinsHere))
}

// IsCall reports whether the value is a model's call, as opposed to a record of one or a tool's parameters.
func (b *Build) IsCall() bool {
	t := b.Type
	switch {
	case t == nil:
		return b.under(dialect.ToolCallsField) || b.tagged(dialect.ToolUseLabel...)
	case has(t, dialect.RoleField) && has(t, dialect.FunctionCallField), // a message with the legacy function_call
		typeSays(t, dialect.RecordWords...) && !has(t, dialect.ArgumentsField),
		has(t, dialect.OutcomeFields...) && !has(t, dialect.KindFields...), b.isPrivateRow():
		return false
	case b.Trace.Model.IsCallType(t), has(t, dialect.CallIDField), has(t, dialect.CallIDFields...),
		b.Source == nil && IsBareCall(t), b.Source != nil && typeSays(t, dialect.FunctionCallLabel...):
		return true
	}
	return b.under(dialect.ToolCallsField) || b.under(dialect.CallFields...) || b.tagged(dialect.CallEventLabel...)
}

// isPrivateRow reports whether the value is a finished call put in a private struct that serves for things of many
// kinds, such as a row on a screen. That goes to no provider.
func (b *Build) isPrivateRow() bool {
	id := VarFor(b.Type, ID)
	isFinished := b.Source != nil && !b.Source.Is(Streamed)
	return id != nil && !id.Exported() && has(b.Type, dialect.KindFields...) && isFinished
}

// NeedsID reports whether the value is a call with a place for an id. A Gemini or Ollama request may leave it out,
// but a copy of Gemini's own call may not, in a package where other calls or results have theirs.
func (b *Build) NeedsID() bool {
	isCopy := b.Origin.Call != nil && b.Origin.Call.Format == Gemini && isGemini(b.Type)
	if isCopy && b.Trace.Model.OptionalIDs == Quoted {
		return has(b.Type, dialect.IDField)
	}
	if !b.IsCall() || b.idIsOptional() {
		return false
	}
	return FieldFor(b.Type, ID) >= 0 ||
		b.Type == nil && (b.tagged(dialect.FunctionLabel...) || b.tagged(dialect.ToolUseLabel...))
}

func (b *Build) idIsOptional() bool {
	return isGemini(b.Type) || hasWholeArgs(b.Type) || b.under(dialect.FunctionCallField)
}

// noteOptionalID records whether b, if it is one of Gemini's or Ollama's calls or results, is given an id.
func (m *Model) noteOptionalID(b *Build) {
	isResult := b.under(dialect.FunctionResponseField) || typeSays(b.Type, dialect.FunctionResponseField)
	switch {
	case b.Gets(ID) && (isResult || b.idIsOptional()):
		m.OptionalIDs = Quoted
	case b.idIsOptional():
		m.OptionalIDs = max(m.OptionalIDs, Dropped)
	}
}

// An IDHabit says what a package does with the optional ids of Gemini's and Ollama's calls when it writes those.
type IDHabit uint8

// The habits.
const (
	Unwritten IDHabit = iota // it writes no such call
	Dropped                  // it writes them, and never with an id
	Quoted                   // it gives some call or result an id
)
