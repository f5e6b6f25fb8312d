package interp

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// isTextCast reports whether fn turns a string into bytes, or bytes into a string, with package unsafe
// and nothing else. The machine has no unsafe pointers, and makes a copy instead.
//
//	func toString(b []byte) string { return *(*string)(unsafe.Pointer(&b)) }
func isTextCast(fn *ssa.Function) bool {
	if len(fn.Params) != 1 || fn.Signature.Results().Len() != 1 {
		return false
	}
	from, to := fn.Params[0].Type(), fn.Signature.Results().At(0).Type()
	if !isStringAndBytes(from, to) && !isStringAndBytes(to, from) {
		return false
	}
	usesUnsafe := false
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			if !onlyMovesHeaders(instr) {
				return false
			}
			usesUnsafe = usesUnsafe || isUnsafe(instr)
		}
	}
	return usesUnsafe
}

func isStringAndBytes(a, b types.Type) bool {
	slice, ok := b.Underlying().(*types.Slice)
	return ok && gotype.IsString(a) && IsByte(slice.Elem())
}

// onlyMovesHeaders reports whether instr neither computes a length nor stores one of its own choosing.
func onlyMovesHeaders(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Alloc, *ssa.Convert, *ssa.ChangeType, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.If, *ssa.Return:
		return true
	case *ssa.Store:
		return !isConstant(instr.Val)
	case *ssa.UnOp:
		return instr.Op == token.MUL
	case *ssa.BinOp:
		return instr.Op == token.EQL || instr.Op == token.NEQ
	case *ssa.Call:
		_, isBuiltin := instr.Call.Value.(*ssa.Builtin)
		return isBuiltin && len(instr.Call.Args) > 0 && !isConstant(instr.Call.Args[len(instr.Call.Args)-1])
	}
	return false
}

func isConstant(v ssa.Value) bool {
	_, ok := v.(*ssa.Const)
	return ok
}

func isUnsafe(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Convert:
		return instr.Type() == types.Typ[types.UnsafePointer]
	case *ssa.Call:
		return types.Unsafe.Scope().Lookup(instr.Call.Value.Name()) != nil
	}
	return false
}

func castText(c *Call) Value { return c.Convert(c.Args[0], c.ArgType(0), c.ResultType(0)) }
