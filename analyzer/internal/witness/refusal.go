package witness

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// refuses reports whether the call that has just returned made an error of the code's own, and did not wrap one.
func (w *world) refuses(e interp.Effect) bool {
	for instr := range w.m.Frames() {
		fn := callee(instr)
		return fn != nil && makesError(fn) && !w.holdsError(e.Old.(interp.Tuple))
	}
	return false
}

// makesError reports whether a function is errors.New, fmt.Errorf, or a constructor like them:
//
//	func protocolError(text string) error { return &Error{Text: text} }
func makesError(fn *ssa.Function) bool {
	results := fn.Signature.Results()
	if results.Len() != 1 || !types.Implements(results.At(0).Type(), errorInterface) {
		return false
	}
	if fn.Blocks == nil {
		return gotype.IsError(results.At(0).Type()) && errorMakerName.MatchString(fn.Name())
	}
	return !slices.ContainsFunc(fn.Blocks, func(block *ssa.BasicBlock) bool {
		end, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
		return ok && !isNewValue(end.Results[0])
	})
}

var errorInterface = types.Universe.Lookup(errorType).Type().Underlying().(*types.Interface)

func isNewValue(v ssa.Value) bool {
	switch v.(type) {
	case *ssa.MakeInterface, *ssa.Alloc:
		return true
	}
	return false
}

// holdsError reports whether there is an error among a call's arguments, the variadic ones too.
func (w *world) holdsError(args []interp.Value) bool {
	return slices.ContainsFunc(args, func(arg interp.Value) bool {
		switch arg := arg.(type) {
		case interp.Slice:
			return w.holdsError(arg)
		case interp.Iface:
			return arg.Type != nil && w.m.HasMethod(arg, errorMethod)
		}
		return false
	})
}
