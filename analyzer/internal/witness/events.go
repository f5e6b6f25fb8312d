package witness

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func (t *traits) take(event types.Type, pulled bool) {
	t.takes, t.pulls = append(t.takes, event), t.pulls || pulled
	t.words |= anyOf(ownEventWord)
}

// noteTaken adds the own events that a function is given as parameters. A literal is given them by code that reads a stream.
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
		} else if instr.Call.IsInvoke() && isDecoder(signature) && s.isOwnEvent(itemOf(signature.Results().At(0).Type())) {
			t.take(itemOf(signature.Results().At(0).Type()), false)
			t.decoders = append(t.decoders, method.Name())
		}
	}
}

// isDecoder reports whether a method takes the text of a chunk, and returns something that is named as an event.
func isDecoder(signature *types.Signature) bool {
	results := signature.Results()
	return results.Len() > 0 && ownEventName.MatchString(gotype.TypeName(itemOf(results.At(0).Type()))) &&
		slices.ContainsFunc(slices.Collect(signature.Params().Variables()), func(param *types.Var) bool {
			return gotype.IsText(param.Type())
		})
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
		isNamed := namesCall(field.Name()) || namesCall(gotype.TypeName(field.Type())) || argumentsName.MatchString(field.Name())
		if isNamed || mayHoldCall(field.Type(), isEvent, depth+1) {
			return true
		}
	}
	return false
}
