package witness

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func (t *traits) take(event types.Type, pulled bool) {
	t.takes, t.pulls = append(t.takes, event), t.pulls || pulled
	t.words |= anyOf(ownEventWord)
}

// noteTaken adds the own events that a function is given as parameters. A
// literal is given them by code that reads a stream.
func (s *survey) noteTaken(t *traits, fn *ssa.Function) {
	for _, param := range fn.Params {
		event := itemOf(param.Type())
		if ownEventName.MatchString(gotype.TypeName(event)) && s.isOwnEvent(event) {
			t.take(event, fn.Parent() != nil)
		}
	}
}

// notePulled adds the own events that an instruction takes from a stream.
func (s *survey) notePulled(t *traits, instr ssa.Instruction) {
	pull := func(event types.Type) {
		if s.isOwnEvent(event) {
			t.take(event, true)
		}
	}
	switch instr := instr.(type) {
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			pull(interp.Elem(instr.X.Type()))
		}
	case *ssa.Select:
		for _, state := range instr.States {
			if state.Dir == types.RecvOnly {
				pull(interp.Elem(state.Chan.Type()))
			}
		}
	case *ssa.Call:
		signature := instr.Call.Signature()
		if yields := yielded(signature); yields != nil {
			pull(yields.At(0).Type())
		} else if method := methodCalled(instr.Common()); method != nil && givesNext(method) {
			pull(signature.Results().At(0).Type())
		} else if event := decodedBy(signature); instr.Call.IsInvoke() && s.isOwnEvent(event) {
			t.take(event, false)
			t.decoders = append(t.decoders, method.Name())
		}
	}
}

// decodedBy returns what a method makes of the text of a chunk, if that is named as an event. Otherwise it returns nil.
func decodedBy(signature *types.Signature) types.Type {
	if signature.Results().Len() == 0 {
		return nil
	}
	event := itemOf(signature.Results().At(0).Type())
	for param := range signature.Params().Variables() {
		if gotype.IsText(param.Type()) && ownEventName.MatchString(gotype.TypeName(event)) {
			return event
		}
	}
	return nil
}

func methodCalled(call *ssa.CallCommon) *types.Func {
	if static := call.StaticCallee(); static != nil && static.Signature.Recv() != nil {
		method, _ := static.Object().(*types.Func)
		return method
	}
	return call.Method
}

// givesNext reports whether a method is one such as Recv or Current.
func givesNext(method *types.Func) bool {
	signature := method.Signature()
	if signature.Results().Len() == 0 || signature.Params().Len() > 1 || !needsNothing(method) {
		return false
	}
	return pullsName.MatchString(method.Name()) || currentName.MatchString(method.Name())
}

// isOwnEvent reports whether t is a type of the module that can hold part of a call.
func (s *survey) isOwnEvent(t types.Type) bool {
	name := gotype.Declaration(t)
	if name == nil || !s.inModule(name.Pkg()) {
		return false
	}
	if _, known := s.ownEvents[name]; !known {
		s.ownEvents[name] = mayHoldCall(t, ownEventName.MatchString(name.Name()), 0)
	}
	return s.ownEvents[name]
}

// mayHoldCall goes by the names of fields. In a type that is named as an event, any interface may hold one.
func mayHoldCall(t types.Type, isEvent bool, depth int) bool {
	if types.IsInterface(t) {
		return isEvent && depth < 2 && !gotype.IsError(t)
	}
	t = itemOf(t)
	fields := gotype.StructOf(t)
	if fields == nil || depth > 2 || isStandardType(t) {
		return false
	}
	for field := range fields.Fields() {
		isCall := namesCall(field.Name()) || namesCall(gotype.TypeName(field.Type()))
		if isCall || argumentsName.MatchString(field.Name()) || mayHoldCall(field.Type(), isEvent, depth+1) {
			return true
		}
	}
	return false
}
